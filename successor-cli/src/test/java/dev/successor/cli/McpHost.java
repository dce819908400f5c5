package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The official TypeScript client, in Node, with {@code successor mcp} as its child or over HTTP.
 */
final class McpHost implements AutoCloseable {
  private static final String CLIENT = "@modelcontextprotocol/client@2.6.0";
  private static final String SCRIPT = "mcp-host.mjs";
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  final Process node;
  private final Path log;
  private final BufferedReader answers;
  private final Writer requests;

  McpHost(Path installed, Path folder, Map<String, String> environment, List<String> server)
      throws IOException {
    List<String> command = new ArrayList<>(List.of("node", installed.resolve(SCRIPT).toString()));
    command.addAll(server);
    log = Files.createTempFile(folder, "stderr", "");
    var builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("SYSONE_"));
    builder.environment().putAll(environment);
    node = builder.start();
    answers = node.inputReader(UTF_8);
    requests = node.outputWriter(UTF_8);
  }

  static void install(Path folder) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("package.json"), "{}");
    try (InputStream script = requireNonNull(McpHost.class.getResourceAsStream(SCRIPT))) {
      Files.copy(script, folder.resolve(SCRIPT));
    }
    Process npm =
        new ProcessBuilder(
                System.getenv("SUCCESSOR_NPM"),
                "install",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                CLIENT)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
    assertThat(npm.waitFor()).as(output).isZero();
  }

  /** Runs one of the script's verbs with an argument in relaxed JSON. */
  JsonNode ask(String verb, String argument) throws IOException {
    requests.write(JSON.readTree("['" + verb + "', " + argument + "]") + "\n");
    requests.flush();
    String answer = answers.readLine();
    assertThat(answer).as("%s", Files.readString(log)).isNotNull();
    return JSON.readTree(answer);
  }

  static String tool(String name, String arguments) {
    return "{name: 'computer_" + name + "', arguments: " + arguments + "}";
  }

  /** Calls a tool that must succeed, and returns the whole result. */
  JsonNode call(String name, String arguments) throws IOException {
    JsonNode result = ask("call", tool(name, arguments));
    assertThat(result.path("isError").asBoolean()).as(text(result)).isFalse();
    return result;
  }

  /** Calls a tool that must succeed, and returns its structured result. */
  JsonNode data(String name, String arguments) throws IOException {
    return call(name, arguments).path("structuredContent");
  }

  /** Calls a tool that must fail, and returns what it says. */
  String refusal(String name, String arguments) throws IOException {
    JsonNode result = ask("call", tool(name, arguments));
    assertThat(result.path("isError").asBoolean()).as(text(result)).isTrue();
    return text(result);
  }

  static String text(JsonNode result) {
    return result.at("/content/0/text").asText();
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> children = node.descendants().toList();
    requests.close();
    node.onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
