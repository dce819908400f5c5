package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code successor mcp --http}, in a process of its own, with its home in a folder. */
final class McpHttpServer implements AutoCloseable {
  static final String TOKEN = "a-token-made-up-for-these-tests-only";

  final Process process;
  final String url;

  McpHttpServer(Path folder, String... flags) throws IOException {
    Path log = folder.resolve("server.log");
    process =
        new Operator(folder.resolve("home"))
            .withVariable("HOME", folder.toString())
            .withVariable("SUCCESSOR_MCP_TOKEN", TOKEN)
            .spawn(log, "mcp", "--http", 0, List.of(flags));
    var printed = new ObjectMapper().createParser(process.getInputStream());
    url = printed.<JsonNode>readValueAsTree().path("url").asText();
    assertThat(url).as(Files.readString(log)).startsWith("http://127.0.0.1:");
  }

  /** Sends SIGTERM, and waits. */
  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}
