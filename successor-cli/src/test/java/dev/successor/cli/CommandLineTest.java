package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.api.Outcome;
import dev.successor.cli.Operator.Result;
import dev.successor.testkit.FakeActuator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that need no container. */
class CommandLineTest {
  private static final String IMAGE = "sha256:" + "1".repeat(64);
  private static final String TASK =
      """
      {"goal": "Fill the box.", "html": "<input>",
       "input_rights": "synthetic", "license": "Made for tests"}
      """;

  @TempDir Path folder;
  private Path task;
  private Operator operator;
  private List<Object> taskArguments;

  @BeforeEach
  void writeTask() throws IOException {
    task = Files.writeString(folder.resolve("task.json"), TASK);
    operator = new Operator(folder.resolve("home"));
    taskArguments = List.of(task, "--image", IMAGE, "--model", "heron-1");
  }

  @Test
  void prepareShowsAllThatThePermitBindsAndNeedsNoKeyEngineOrHome() {
    Result prepared = operator.type("prepare", taskArguments);

    assertThat(prepared.exitCode()).isZero();
    assertThat(prepared.json().fieldNames())
        .toIterable()
        .contains(
            "commitment",
            "task",
            "provider",
            "image",
            "bounds",
            "authority",
            "billing",
            "manifest");
    assertThat(prepared.json().at("/provider/endpoint").asText())
        .isEqualTo("https://api.openai.com/v1");
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @Test
  void permitSurvivesAnEditorButNoChangeOfMeaning() throws IOException {
    String permit = operator.type("prepare", taskArguments).text("commitment");
    Files.writeString(task, "\uFEFF" + TASK.replace("\n", "\r\n\t"));

    assertThat(operator.type("prepare", taskArguments, "--key-env", "OTHER").text("commitment"))
        .isEqualTo(permit);
    for (List<String> change :
        List.of(
            List.of("--attempt", "2"),
            List.of("--policy", "strict"),
            List.of("--provider", "vision-json"),
            List.of("--runtime", "runsc"))) {
      assertThat(operator.type("prepare", taskArguments, change).text("commitment"))
          .isNotEqualTo(permit);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --provider claude                  | --provider must be one of responses, vision-json
          --base-url http://models.test/v1   | HTTPS
          --coordinates thousandths          | need --provider vision-json
          --site https://app.test            | ORIGIN=DIR or ORIGIN=URL
          --site https://app.test=nowhere    | neither a folder nor
          --read-origin https://docs.test    | only for tasks of kind successor-web
          --secret pw@https://a.test=hunter2 | never the value
          --frobnicate                       | see successor prepare --help
          """)
  void badFlagExitsTwoAndSaysWhy(String flags, String message) {
    Result refused = operator.type("prepare", taskArguments, List.of(flags.split(" ", -1)));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.stderr())
        .containsIgnoringCase(message)
        .doesNotContain("hunter2")
        .hasLineCount(1);
    assertThat(refused.text("error")).isEqualTo("invalid_input");
  }

  @Test
  void wrongTaskExitsTwoNamingTheFieldAndTheRule() throws IOException {
    Files.writeString(task, TASK.replace("{", "{\"max_turns\": 31,"));

    Result refused = operator.type("prepare", taskArguments);

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.stderr()).contains("task.json: max_turns must be from 1 to 30, but is 31");
  }

  @Test
  void wrongPermitOrMissingKeyStartsNothing() {
    List<Object> arguments =
        List.of(task, "--image", IMAGE, "--model", "m", "--key-env", "SUCCESSOR_TEST_NO_KEY");
    String permit = operator.type("prepare", arguments).text("commitment");
    Path output = folder.resolve("output");

    Result wrong = operator.type("run", arguments, "--permit", "0".repeat(64), "--output", output);
    Result keyless = operator.type("run", arguments, "--permit", permit, "--output", output);

    assertThat(List.of(wrong.exitCode(), keyless.exitCode())).containsOnly(2);
    assertThat(wrong.text("error")).isEqualTo("permit_mismatch");
    assertThat(keyless.stderr()).contains("SUCCESSOR_TEST_NO_KEY");
    assertThat(output).doesNotExist();
  }

  @Test
  void operatorListsShowsAndReconcilesARun() {
    Outcome outcome = hostedRun("done");

    assertThat(operator.type("list").json().at("/runs/0/run_id").asText())
        .isEqualTo(outcome.runId());
    assertThat(operator.type("stop", outcome.runId()).text("state")).isEqualTo("review");
    String digest = operator.type("show", outcome.runId()).text("digest");
    List<String> reconcile =
        List.of("reconcile", outcome.runId(), "--record-digest", digest, "--note", "@looked");
    assertThat(operator.type(reconcile).text("note")).isEqualTo("@looked");
    assertThat(operator.type(reconcile).exitCode()).isEqualTo(2);
    assertThat(operator.type("show", "0".repeat(8) + outcome.runId().substring(8)).text("error"))
        .isEqualTo("not_found");
  }

  @Test
  void pauseHoldsUntilUnpause() {
    operator.type("pause");
    assertThat(operator.type("list").text("paused")).isEqualTo("true");

    operator.type("unpause");
    assertThat(operator.type("list").text("paused")).isEqualTo("false");
  }

  @Test
  void receiptVerifiesOnlyUnchangedAndUnderItsOwnKey() throws IOException {
    Path receipt = hostedRun("done").folder().resolve("signed-receipt.json");
    String key = operator.type("public-key").text("public_key");
    String stranger =
        new Operator(folder.resolve("stranger")).type("public-key").text("public_key");

    assertThat(
            operator
                .type("verify-receipt", receipt, "--source-key", key)
                .text("authenticated_local_source"))
        .isEqualTo("true");
    assertThat(operator.type("verify-receipt", receipt, "--source-key", stranger).exitCode())
        .isEqualTo(5);
    Files.writeString(receipt, Files.readString(receipt).replace("\"done\"", "\"none\""));
    assertThat(operator.type("verify-receipt", receipt, "--source-key", key).stderr())
        .contains("does not match");
  }

  @Test
  void modelsWordsCannotSteerTheTerminal() {
    String claim = "\u001b[2J\u009b\u202e é";

    Result shown = operator.type("show", hostedRun(claim).runId());

    assertThat(shown.stdout()).doesNotContain("\u001b", "\u009b", "\u202e");
    assertThat(shown.text("completion_claim")).isEqualTo(claim);
  }

  @Test
  void helpListsEveryCommandAndNoCommandIsAnError() {
    assertThat(operator.type("--help").stdout())
        .contains("prepare", "verify-receipt", "doctor", "Exit codes");
    assertThat(operator.type("run", "--help").stdout()).contains("--permit");
    assertThat(operator.type().exitCode()).isEqualTo(2);
  }

  private Outcome hostedRun(String claim) {
    try (var successor =
        Successor.builder().home(folder.resolve("home")).actuator(FakeActuator.create()).build()) {
      return successor
          .openUnattended(successor.prepare(TaskFile.read(task).task()), folder.resolve("hosted"))
          .complete(claim);
    }
  }
}
