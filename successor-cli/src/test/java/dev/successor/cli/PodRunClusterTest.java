package dev.successor.cli;

import static dev.successor.api.InputRights.SYNTHETIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.cli.Operator.Result;
import dev.successor.kubernetes.ApiRelay;
import dev.successor.kubernetes.KubernetesBrowser;
import dev.successor.kubernetes.LocalCluster;
import dev.successor.kubernetes.NeedsCluster;
import dev.successor.testkit.ScriptedProvider;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs in real pods, with a real supplier. Only the model is scripted. */
@Tag("long")
@NeedsCluster
class PodRunClusterTest {
  private static final Path DEMO_TASK = Path.of("../examples/tasks/report-editor.json");
  // The node's own loopback, where no registry listens.
  private static final String ABSENT_IMAGE = "127.0.0.1:1/absent@sha256:" + "0".repeat(64);

  @TempDir Path folder;
  private Operator operator;
  private Path output;

  @BeforeEach
  void setUp() {
    operator =
        new Operator(folder.resolve("home"))
            .withVariable("SUCCESSOR_POD_IMAGE", LocalCluster.IMAGE);
    output = folder.resolve("output");
  }

  @Test
  void demosTaskIsDoneInAPodAndVerifies() {
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.click(700, 175), Action.type("Third-quarter ferry traffic"))
            .act(Action.click(700, 300), Action.type("August, with 21,905 passengers."))
            .act(Action.click(530, 411))
            .done("The report is saved.")
            .start()) {
      Result result = run(provider, "--memory", "768m", "--pod-label", "team=ferries");

      assertThat(result.exitCode()).as(result.stderr()).isZero();
      assertThat(output.resolve("visible-text.txt"))
          .content(UTF_8)
          .contains("Saved: Third-quarter ferry traffic", "21,905 passengers.");
      String key = operator.type("public-key").text("public_key");
      Result verified = operator.type("verify", output, "--source-key", key);
      assertThat(verified.exitCode()).as(verified.stderr()).isZero();
      JsonNode record = operator.type("show", result.text("run_id")).json();
      assertThat(record.path("isolation").asText()).isEqualTo("pod");
      assertThat(record.path("cleanup").asText()).isEqualTo("VERIFIED");
      assertThat(LocalCluster.pod(record.at("/environment/container").asText())).isEmpty();
      assertThat(output.resolve("manifest.json")).content(UTF_8).contains("768Mi", "ferries");
      assertThat(output.resolve("report.html")).content(UTF_8).contains("Isolated in a pod");
    }
  }

  @Test
  void nothingIsBilledForAPodThatCannotStart() {
    try (ScriptedProvider provider = ScriptedProvider.builder().done("Never asked.").start()) {
      Result refused = run(provider, "--runtime", "absent");
      assertThat(refused.exitCode()).isEqualTo(2);
      assertThat(refused.stderr()).contains("RuntimeClass \"absent\" not found");
      assertThat(operator.type("list").json().path("runs"))
          .as("the permit is still open")
          .isEmpty();

      Result failed = run(provider, "--image", ABSENT_IMAGE);
      assertThat(failed.text("error")).isEqualTo("image_missing");
      assertThat(failed.text("error_message")).contains("could not pull the image");
      assertThat(provider.requests()).isEmpty();
    }
  }

  @Test
  void streamThatDropsDuringAClickEndsTheRunWithTheClickUnknown() throws IOException {
    try (var relay = new ApiRelay();
        var witnesses = new Witnesses();
        var successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(
                    KubernetesBrowser.of(LocalCluster.NAMESPACE, LocalCluster.IMAGE)
                        .withKubeconfig(relay.kubeconfig()))
                .build()) {
      witnesses.onClick = relay::cut;

      Task task = Task.web("Save.", "https://app.test/").rights(SYNTHETIC, "Ours").build();
      RunOptions options =
          RunOptions.builder()
              .supplier(ScriptedSupplier.builder().act(Action.click(100, 50)).done("Saved."))
              .site(Site.server("https://app.test", URI.create(witnesses.siteUrl())))
              .build();

      Outcome outcome = successor.runUnattended(successor.prepare(task, options), output);

      assertThat(outcome.state()).isEqualTo(RunState.INTERRUPTED);
      assertThat(outcome.error()).contains(ErrorCode.COMPUTER_FAILED);
      assertThat(successor.show(outcome.runId()).unknownEffects())
          .singleElement()
          .asString()
          .contains("click");
      assertThat(witnesses.clicks).hasValue(1);
      assertThat(witnesses.saves).hasValue(0);
    }
  }

  @Test
  void doctorPassesTheClusterAndSaysHowToMendAPod() {
    Result healthy = operator.type("doctor", "--kubernetes", LocalCluster.NAMESPACE);
    Result missing =
        operator.type("doctor", "--kubernetes", LocalCluster.NAMESPACE, "--image", ABSENT_IMAGE);

    assertThat(healthy.json().findValuesAsText("status")).hasSize(7).containsOnly("passed");
    assertThat(missing.json().findValuesAsText("status"))
        .startsWith("passed", "failed", "not_checked")
        .endsWith("passed");
    assertThat(missing.stderr()).contains("Push the image").doesNotContain("Docker");
  }

  private Result run(ScriptedProvider provider, String... more) {
    List<Object> task = List.of(DEMO_TASK, "--kubernetes", LocalCluster.NAMESPACE);
    List<Object> model = List.of("--model", "scripted", "--base-url", provider.baseUrl());
    String permit = operator.type("prepare", task, model, List.of(more)).text("commitment");
    return operator.type("run", task, model, List.of(more), "--permit", permit, "--output", output);
  }
}
