package dev.successor.junit;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.CallFailure;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.internal.Sha256;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SuccessorExtension.class)
class RecordingTest {
  private static final String GOAL = "Type a note.";
  private static final ScriptedSupplier MODEL =
      ScriptedSupplier.of(
          Advice.act(List.of(Action.keypress("F5"))),
          Advice.act(List.of(Action.type("marée\u2028haute\n"))),
          Advice.done("Typed."));

  private Path file;

  @BeforeEach
  void recordOnce(TestHost host, @TempDir Path folder) {
    file = folder.resolve("note.jsonl");
    assertThat(host.run(GOAL, Replay.recording(MODEL, file))).isCompleted();
  }

  @Test
  void holdsOnlyWhatRan(TestHost host) {
    assertThat(file).content().doesNotContain("F5");
    assertThat(host.run(GOAL, Replay.of(file))).shows("marée").reservedActions(1);
  }

  @Test
  void holdsARetriedTurnOnceAndOnlyTheResultThatFitted(TestHost host) {
    Path typed = file.resolveSibling("typed.jsonl");
    ScriptedSupplier model =
        ScriptedSupplier.of(
            Advice.act(List.of(Action.type("once"))),
            Advice.failed("busy", CallFailure.temporary().withRetryAfter(Duration.ZERO)),
            Advice.done("Seven, and this is the longer answer."),
            Advice.done("7"));
    Task task = host.task(GOAL).build();

    host.run(task, host.options().retries(1).resultSchema("{}"), Replay.recording(model, typed));
    Outcome replayed = host.run(task, host.options().resultSchema("{}"), Replay.of(typed));

    assertThat(replayed).reservedActions(1);
    assertThat(replayed.result()).contains("7");
  }

  @Test
  void isTheSameOnceAnEditorHasSavedIt() throws IOException {
    Replay before = Replay.of(file);

    Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n") + "\r\n");

    assertThat(Replay.of(file).identity().settings()).isEqualTo(before.identity().settings());
  }

  @Test
  void oneFromTheFirstReleaseReplaysOrSaysWhyItMayNot(TestHost host) throws IOException {
    String current = Files.readString(file);
    String first = current.replaceFirst("\"clock\":\"real\",|,\"clock\":\"real\"", "");
    assertThat(first).isNotEqualTo(current);

    Files.writeString(file, first);
    assertThat(host.run(GOAL, Replay.of(file))).isCompleted();
    assertThat(Replay.of(file).identity().settings().string("recording_sha256"))
        .isEqualTo(Sha256.of(first));

    Files.writeString(file, first.replaceFirst("\"url\":\"", "\"url\":\"x"));
    assertThat(host.run(GOAL, Replay.of(file)))
        .failedWith(ErrorCode.PROVIDER_FAILED, "drifted", "An earlier release", "record it again");
  }

  @Test
  void isNeverOverwrittenAndFitsOnlyItsGoal(TestHost host) {
    assertThatThrownBy(() -> host.run(GOAL, Replay.recording(MODEL, file)))
        .hasMessageContaining("exists; replay it");
    assertThatThrownBy(() -> host.run("Pay.", Replay.of(file))).hasMessageContaining(GOAL);
  }

  @Test
  void damageIsNamed() throws IOException {
    List<String> lines = Files.readAllLines(file);

    Files.write(file, lines.subList(0, 2));
    assertThatThrownBy(() -> Replay.of(file)).hasMessageContainingAll("note.jsonl", "cut short");
    Files.write(file, List.of(lines.get(0), "<<<<<<< HEAD"));
    assertThatThrownBy(() -> Replay.of(file)).hasMessageContaining("line 2");
    Files.write(file, lines, UTF_16);
    assertThatThrownBy(() -> Replay.of(file)).hasMessageContaining("not UTF-8");
    Files.delete(file);
    assertThatThrownBy(() -> Replay.of(file)).hasMessageContaining("Replay.recording writes one");
  }
}
