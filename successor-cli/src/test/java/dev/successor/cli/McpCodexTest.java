package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The real Codex as the server's client, with a real container. Its model is a script. */
@Timeout(300)
@NeedsContainer
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CODEX",
    matches = ".+",
    disabledReason = "SUCCESSOR_CODEX is not set")
class McpCodexTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CONFIG =
      """
      model = "gpt-6-astra"
      model_provider = "scripted"
      check_for_update_on_startup = false
      web_search = "disabled"
      analytics.enabled = false
      feedback.enabled = false
      features = { plugins = false, apps = false, shell_snapshot = false, daemon_auto_start = false }
      [model_providers.scripted]
      name = "scripted"
      base_url = "%s/v1"
      wire_api = "responses"
      request_max_retries = 0
      stream_max_retries = 0
      [mcp_servers.successor]
      default_tools_approval_mode = "approve"
      startup_timeout_sec = 120
      required = true
      """;
  private static final String EVENTS =
      """
      data: {"type":"response.created","response":{"id":"r"}}

      data: {"type":"response.output_item.done","item":%s}

      data: {"type":"response.completed","response":{"id":"r"}}

      """;

  @TempDir Path folder;
  private final Deque<ObjectNode> script = new ArrayDeque<>();
  private volatile JsonNode lastRequest = JSON.nullNode();
  private HttpServer server;
  private String origin;

  @BeforeEach
  void serveThePageAndTheModel() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange ->
            reply(exchange, "text/html", "<button onclick=\"innerText = 'Moored'\">Moor</button>"));
    server.createContext("/v1/responses", this::takeTurn);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stopServing() {
    server.stop(0);
  }

  @Test
  void itsModelGetsTheCompactTextAndThePictureOverStdio() throws Exception {
    List<String> command =
        new Operator(folder.resolve("home")).command("mcp", "--allow-origin", origin);
    Map<String, String> docker = new HashMap<>(System.getenv());
    docker.keySet().removeIf(name -> !name.matches("DOCKER_.*|SUCCESSOR_COMPUTER_IMAGE"));

    clickAndCheck(
        "command = %s\nargs = %s\nenv_vars = %s\n"
            .formatted(
                JSON.valueToTree(command.get(0)),
                JSON.valueToTree(command.subList(1, command.size())),
                JSON.valueToTree(docker.keySet())),
        docker);
  }

  @Test
  void andOverHttp() throws Exception {
    try (var served = new McpHttpServer(folder, "--allow-origin", origin)) {
      clickAndCheck(
          "url = '%s'\nbearer_token_env_var = 'TOKEN'\n".formatted(served.url),
          Map.of("TOKEN", McpHttpServer.TOKEN));
    }
  }

  private void clickAndCheck(String connection, Map<String, String> environment) throws Exception {
    call("start", "{'url': '" + origin + "/'}");
    call("act", "{'operation': 'click', 'target': 't1', 'screenshot': true}");
    call("close", "{}");

    List<JsonNode> shown = runCodex(connection, environment);

    assertThat(shown)
        .hasSize(3)
        .allSatisfy(output -> assertThat(output.toString()).doesNotContain("bounds"));
    assertThat(shown.get(0).toString()).contains("[t1 button \\\"Moor\\\"");
    assertThat(shown.get(1).findValuesAsText("text"))
        .anyMatch(text -> text.contains("button \"Moored\""));
    assertThat(shown.get(1).findValuesAsText("image_url"))
        .singleElement()
        .asString()
        .startsWith("data:image/jpeg;base64,");
    assertThat(shown.get(2).toString()).contains("signed-receipt.json");
  }

  private void call(String tool, String arguments) {
    script.add(
        JSON.createObjectNode()
            .put("type", "function_call")
            .put("call_id", "c" + script.size())
            .put("namespace", "mcp__successor")
            .put("name", "computer_" + tool)
            .put("arguments", arguments.replace('\'', '"')));
  }

  /** Returns what Codex gave its model as the output of each call. */
  private List<JsonNode> runCodex(String connection, Map<String, String> environment)
      throws Exception {
    Path profile = Files.createDirectory(folder.resolve("codex"));
    Files.writeString(profile.resolve("config.toml"), CONFIG.formatted(origin) + connection);
    Path log = folder.resolve("codex.log");
    var builder =
        new ProcessBuilder(
                System.getenv("SUCCESSOR_CODEX"), "exec", "--skip-git-repo-check", "Moor the boat.")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                "/usr/bin:/bin",
                "HOME",
                folder.toString(),
                "CODEX_HOME",
                profile.toString()));
    Process codex = builder.start();
    try {
      codex.getOutputStream().close();
      int code = codex.waitFor();
      assertThat(code).as(Files.readString(log)).isZero();
    } finally {
      codex.destroyForcibly();
    }
    return lastRequest
        .path("input")
        .valueStream()
        .filter(item -> item.path("type").asText().equals("function_call_output"))
        .map(item -> item.path("output"))
        .toList();
  }

  private void takeTurn(HttpExchange exchange) throws IOException {
    lastRequest = JSON.readTree(exchange.getRequestBody());
    String done =
        "{\"type\":\"message\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"text\":\"Done.\"}]}";
    reply(
        exchange, "text/event-stream", EVENTS.formatted(script.isEmpty() ? done : script.remove()));
  }

  private static void reply(HttpExchange exchange, String type, String body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
