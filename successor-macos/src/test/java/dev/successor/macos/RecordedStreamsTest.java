package dev.successor.macos;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streams that the real Codex printed, against a scripted model and a stand-in tool. */
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_VECTORS",
    matches = ".+",
    disabledReason = "SUCCESSOR_VECTORS is not set")
class RecordedStreamsTest {
  @ParameterizedTest
  @CsvSource({
    "01-read-only,             DONE,               false, ''",
    "02-confirm-turn1,         NEEDS_CONFIRMATION, true,  ''",
    "03-confirm-turn2-resume,  DONE,               true,  ''",
    "04-code-mode,             BLOCKED,            true,  no fresh tree",
    "05-tool-error,            BLOCKED,            true,  not approved to use Finder",
    "06-shell-command,         BLOCKED,            true,  command_execution",
    "07-killed-mid-click,      FAILED,             true,  never completed",
    "08-repl-crash,            FAILED,             true,  tool died",
    "09-http-400,              FAILED,             false, mock refusal",
    "10-reply-not-json,        FAILED,             false, reply is unusable",
    "11-image-and-commentary,  FAILED,             false, no read of the app",
    "12-mcp-approval-refused,  BLOCKED,            false, refused",
    "13-subagent-click,        BLOCKED,            true,  spawn_agent",
    "14-reconnect-then-done,   DONE,               false, ''",
    "15-unknown-model-warning, DONE,               false, ''",
    "16-tool-timeout,          FAILED,             true,  timed out",
    "17-provider-down,         FAILED,             false, waiting for network",
    "18-hook-denied-click,     BLOCKED,            false, denied",
  })
  void getsItsVerdict(String name, MacStatus status, boolean effect, String reason) {
    Path stream = Path.of(System.getenv("SUCCESSOR_VECTORS"), "../codex-streams", name + ".jsonl");

    for (String app : Arrays.asList("com.apple.calculator", null)) {
      MacResult result = MacRunner.audit(stream, app, "");

      assertThat(result.status()).as(result.toString()).isEqualTo(status);
      assertThat(result.mayHaveHadEffect()).isEqualTo(effect);
      assertThat(result.reason().orElse("")).contains(reason);
    }
  }
}
