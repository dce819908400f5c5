package dev.successor.junit;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsContainer
class ReplayTest {
  private static final String GOAL = "Unlock the log.";
  private static final String PAGE =
      """
      <!doctype html><body style="margin: 0">
      <input id="code" type="password" aria-label="Code" style="position: absolute; top: 0; height: 30px">
      <button style="position: absolute; top: 50px; height: 30px"
        onclick="log.textContent = code.value === 'north-star' ? 'Unlocked' : 'Locked'">Unlock</button>
      <p id="log" style="position: absolute; top: 200px">Printed at 09:15</p>
      """;

  @RegisterExtension final SuccessorExtension extension;
  private final Path app;
  private final Path recording;

  ReplayTest(@TempDir Path app, @TempDir Path folder) {
    this.app = app;
    recording = folder.resolve("recordings/unlock.jsonl");
    extension = SuccessorExtension.inContainer().withApp(app).withSecret("code", "north-star");
  }

  @BeforeEach
  void serve() throws IOException {
    Files.writeString(app.resolve("index.html"), PAGE);
  }

  private static ComputerSupplier model(String code) {
    return ScriptedSupplier.builder()
        .act(Action.click(20, 15), Action.type(code))
        .act(Action.click(20, 65))
        .done("It is unlocked.");
  }

  private Outcome replayOn(String page, Replay replay, TestHost host) throws IOException {
    Files.writeString(app.resolve("index.html"), page);
    return host.run(GOAL, replay);
  }

  @Test
  void replayIsANewRunThatSaysWhatItIsAndFailsClearlyOnceThePageHasDrifted(TestHost host)
      throws IOException {
    Outcome paid = host.run(GOAL, Replay.recording(model("{{secret:code}}"), recording));
    Replay replay = Replay.of(recording);

    Outcome free = host.run(GOAL, replay);

    assertThat(free)
        .shows("Unlocked")
        .reservedActions(3)
        .verifiesUnder(host.successor().publicKey());
    assertThat(free.toJson().object("provider").string("mode")).isEqualTo("replay");
    assertThat(free.toJson().string("commitment")).isNotEqualTo(paid.toJson().string("commitment"));
    assertThat(recording).content().contains("{{secret:code}}").doesNotContain("north-star");

    String later = PAGE.replace("09:15", "17:40");
    assertThat(replayOn(later, replay, host))
        .failedWith(ErrorCode.PROVIDER_FAILED, "drifted", "before turn 1", "17:40", "09:15")
        .reservedActions(0);
    assertThat(replayOn(later, replay.ignoring("\\d\\d:\\d\\d"), host)).shows("Unlocked");
    assertThat(replayOn(PAGE.replace("top: 50px", "top: 120px"), replay, host))
        .failedWith(ErrorCode.PROVIDER_FAILED, "button \"Unlock\" has moved")
        .reservedActions(2);
    assertThat(replayOn(PAGE.replace("\"Code\"", "\"Name\""), replay, host))
        .failedWith(ErrorCode.PROVIDER_FAILED, "in turn 1", "\"Name\", and not", "\"Code\"");
    assertThat(replayOn(PAGE.replace("===", "!=="), replay, host))
        .failedWith(ErrorCode.PROVIDER_FAILED, "before turn 3", "Locked", "Unlocked");
  }

  @Test
  void secretThatFollowsOtherKeysIsRecorded(TestHost host) {
    host.run(
        GOAL,
        Replay.recording(
            ScriptedSupplier.builder().act(Action.type("\t{{secret:code}}")).done("Typed."),
            recording));

    assertThat(recording).content().contains("{{secret:code}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"south-star", "south-star\t{{secret:code}}"})
  void literalPasswordIsNeverRecorded(String typed, TestHost host) {
    Outcome outcome = host.run(GOAL, Replay.recording(model(typed), recording));

    assertThat(outcome).failedWith(ErrorCode.PROVIDER_FAILED, "make it a named secret");
    assertThat(recording).doesNotExist();
  }
}
