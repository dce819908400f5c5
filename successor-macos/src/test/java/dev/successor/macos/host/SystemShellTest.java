package dev.successor.macos.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SystemShellTest {
  private final Shell shell = new SystemShell(Map.of("PATH", "/usr/bin:/bin", "ONLY", "this"));

  @Test
  void givesExactlyItsEnvironmentAndKeepsOutputsApart() {
    assertThat(shell.run(Shell.Command.of("sh", "-c", "echo $ONLY$HOME; echo no >&2; exit 3")))
        .contains(new Shell.Output(3, "this\n", "no\n"));
  }

  @Test
  void hasNoAnswerFromWhatIsMissingSlowOrEndless() {
    assertThat(shell.run(Shell.Command.of("no-such-program"))).isEmpty();
    assertThat(shell.run(Shell.Command.of("sleep", "170").within(Duration.ofMillis(50)))).isEmpty();
    assertThat(shell.run(Shell.Command.of("yes"))).isEmpty();
  }

  @Test
  void aReusedProcessIdIsNotOurs() {
    assertThat(ProcessTree.parse(new ProcessTree(ProcessHandle.current()).format()).isAlive())
        .isTrue();
    assertThat(ProcessTree.parse(ProcessHandle.current().pid() + " 12345\n").isAlive()).isFalse();
  }
}
