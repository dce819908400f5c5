package dev.successor.examples;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.junit.Replay;
import dev.successor.junit.SuccessorExtension;
import dev.successor.junit.TestHost;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.Faults;
import dev.successor.testkit.ScriptedSupplier;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples of tests. They use the doubles, and so need no engine and no model. */
@ExtendWith(SuccessorExtension.class)
class TestingTest {
  private final ComputerSupplier model =
      ScriptedSupplier.builder().fill("Notes", "13:15").done("Noted.");

  @Test
  void typesANote(Session session) {
    assertThat(session.act(Action.type("13:15")).observation().text()).isEqualTo("13:15");
  }

  @Test
  void survivesABrowserThatDies(TestHost host, Faults faults) {
    faults.failAt(Faults.Moment.AFTER_ACTION);

    assertThat(host.run("Note the tide.", model)).failedWith(ErrorCode.COMPUTER_FAILED);
  }

  @Test
  void paysOnce(TestHost host, @TempDir Path recordings) {
    Path file = recordings.resolve("tide.jsonl");
    for (int build = 0; build < 2; build++) {
      ComputerSupplier supplier =
          Files.exists(file) ? Replay.of(file) : Replay.recording(model, file);

      assertThat(host.run("Note the tide.", supplier)).shows("13:15");
    }
  }
}
