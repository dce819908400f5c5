package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flags with which the server refuses to start. */
@Timeout(60)
class McpFlagsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "--bind 127.0.0.1, need --http",
    "--http 70000, --http must be from 0 to 65535",
    "--http 0 --max-clients 0, --max-clients must be from 1 to 100",
    "--text-only --structured, give one of",
    "--max-cost 1, --price"
  })
  void aBadFlagIsNamed(String flags, String complaint) {
    assertThat(refusal(McpHttpServer.TOKEN, flags)).contains(complaint);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hunter2"})
  void httpNeedsALongTokenAndNeverQuotesIt(String token) {
    assertThat(refusal(token, "--http 0"))
        .contains("SUCCESSOR_MCP_TOKEN")
        .doesNotContain("hunter2");
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(refusal(McpHttpServer.TOKEN, "--http " + taken.getLocalPort()))
          .contains("cannot listen on port " + taken.getLocalPort());
    }
  }

  private String refusal(String token, String flags) {
    Operator.Result result =
        new Operator(folder)
            .withVariable("SUCCESSOR_MCP_TOKEN", token)
            .type("mcp", List.of(flags.split(" ", -1)));
    assertThat(result.exitCode()).as("%s", result).isEqualTo(2);
    return result.stdout() + result.stderr();
  }
}
