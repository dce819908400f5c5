package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.api.Action;
import dev.successor.cli.Operator.Result;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A handoff from the command line, in the real container. Only the model is scripted. */
@Timeout(180)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_VECTORS",
    matches = ".+",
    disabledReason = "SUCCESSOR_VECTORS does not name the folder of compatibility vectors")
@NeedsContainer
class HandoffCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;
  private Operator operator;
  private Path handoff;
  private Path output;

  @BeforeEach
  void setUp() {
    operator =
        new Operator(folder.resolve("home"))
            .withVariable("SUCCESSOR_COMPUTER_IMAGE", System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
    handoff = Path.of(System.getenv("SUCCESSOR_VECTORS"), "handoffs", "valid-baseline.json");
    output = folder.resolve("output");
  }

  @Test
  void aCompletedRunIsReturnedWithThePagesText() throws IOException {
    JsonNode answer = run(ScriptedProvider.builder().act(Action.click(50, 60)).done("13:15"), 0);

    assertThat(answer.at("/receipt/state").asText()).isEqualTo("review");
    assertThat(answer.get("observedText").asText()).contains("Ferries leave");
  }

  @Test
  void anActionOutsideTheStrictPolicyEndsTheRunWhichIsStillReturned() throws IOException {
    JsonNode answer = run(ScriptedProvider.builder().act(Action.keypress("CTRL", "Z")), 4);

    assertThat(answer.at("/receipt/state").asText()).isEqualTo("interrupted");
    assertThat(answer.at("/receipt/events")).isEmpty();
    assertThat(answer.get("observedText").isNull()).isTrue();
  }

  @Test
  void aHandoffThatAnEditorSavedHasTheSamePermit() throws IOException {
    String pretty = JSON.readTree(handoff.toFile()).toPrettyString().replace("\n", "\r\n");
    Path saved = Files.writeString(folder.resolve("saved.json"), "\ufeff" + pretty, UTF_8);

    assertThat(operator.type("prepare", saved, "--model", "m").text("commitment"))
        .isEqualTo(operator.type("prepare", handoff, "--model", "m").text("commitment"));
  }

  private JsonNode run(ScriptedProvider.Builder script, int exitCode) throws IOException {
    try (ScriptedProvider provider = script.start()) {
      List<Object> terms =
          List.of(handoff, "--model", "scripted", "--base-url", provider.baseUrl());
      Result prepared = operator.type("prepare", terms);
      String permit = prepared.text("commitment");

      Result result = operator.type("run", terms, "--permit", permit, "--output", output);

      assertThat(result.exitCode()).as(result.stderr()).isEqualTo(exitCode);
      JsonNode answer = JSON.readTree(output.resolve("computer-return.json").toFile());
      assertThat(answer.get("taskCommitment").asText()).isEqualTo(permit);
      assertThat(List.of("handoffSha256", "executionContext", "projectSha256", "sourceHash"))
          .allSatisfy(
              name ->
                  assertThat(answer.required(name))
                      .isEqualTo(prepared.json().at("/handoff/" + name)));
      String key = operator.type("public-key").text("public_key");
      Result verified = operator.type("verify", output, "--source-key", key);
      assertThat(verified.stdout()).contains("the return that answers it");
      assertThat(verified.stderr()).isEmpty();
      return answer;
    }
  }
}
