package dev.successor.cli;

import static dev.successor.cli.McpHost.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.RunRecord;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * The server, with the official client and a real container. Decisions are recited, by no model.
 */
@Timeout(300)
@NeedsContainer
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_NPM",
    matches = ".+",
    disabledReason = "SUCCESSOR_NPM does not name the npm command with which to get the MCP client")
class McpTest {
  private static final String PAGE =
      """
      <!doctype html><meta charset=utf-8><title>Berths</title><body style="background: #f00">
      <form onsubmit="save(); return false"><label>Boat <input id=boat></label>
      <select id=pier aria-label=Pier><option>North<option value=s>South</select>
      <button>Save</button></form><a href="https://elsewhere.test/x">Away</a>
      <p id=said role=status></p>
      <script>onbeforeunload = e => { if (location.search) e.preventDefault() }
      async function save() {
        await fetch('/berths', {method: 'POST', body: boat.value + ' ' + pier.value});
        said.textContent = 'Berth kept' }</script>
      """;
  private static final String CLICK_SAVE =
      """
      {"requestId": "r", "meta": {"inputTokens": 9, "outputTokens": 1}, "result": {"status": "evaluated",
       "answers": {"operation": {"choice": "click", "probabilities": {"click": 0.95}},
                   "click_target": {"choice": "t3", "probabilities": {"t3": 1}}}}}""";
  private static final String INITIALIZE =
      """
      {"jsonrpc": "2.0", "id": 7, "method": "initialize", "params": {"protocolVersion": "2025-06-18", \
      "capabilities": {}, "clientInfo": {"name": "by hand", "version": "1"}}}""";
  private static final String SAVE = "{operation: 'click', target: 't3'}";
  private static final String RUN =
      """
      {goal: 'Keep the berth.', allowedOperations: ['type', 'select', 'click'], expect: {text: 'Berth kept'},
       fields: [{name: 'Boat', text: 'Måsen'}], selections: [{name: 'Pier', option: 'South'}]}""";

  @TempDir static Path installed;
  @TempDir Path folder;
  private final List<String> writes = new CopyOnWriteArrayList<>();
  private final BlockingQueue<String> inquiries = new LinkedBlockingQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile boolean engineAnswers = true;
  private HttpServer server;
  private String origin;

  @BeforeAll
  static void installTheClient() throws Exception {
    McpHost.install(installed);
  }

  @BeforeEach
  void serveTheAppAndTheEngine() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stopServing() {
    server.stop(0);
    threads.shutdownNow();
  }

  @Test
  void anAgentWithNoDeciderWorksAFormAndGetsAReceipt() throws Exception {
    try (McpHost host = host("--secret", "boat@" + origin + "=BOAT")) {
      assertThat(
              host.ask("list", "null")
                  .path("tools")
                  .valueStream()
                  .map(tool -> tool.path("name").asText().replace("computer_", "")))
          .containsExactlyInAnyOrder(
              "doctor", "start", "observe", "read", "decide", "act", "run", "input", "close");
      assertThat(host.data("doctor", "{}").path("browserReady").asBoolean()).isTrue();
      assertThat(host.refusal("observe", "{}")).startsWith("conflict: ");
      assertThat(host.refusal("start", "{url: 'https://elsewhere.test/'}"))
          .contains("--allow-origin https://elsewhere.test", "--read-origin");
      assertThat(host.refusal("start", "{url: 'file:///notes.txt'}")).startsWith("invalid_input: ");
      assertThat(start(host).path("isolation").asText()).isEqualTo("container");
      assertThat(host.refusal("start", "{url: '" + origin + "'}")).startsWith("conflict: ");

      JsonNode seen = host.call("observe", "{}");
      assertThat(text(seen)).contains("Boat [t1 textbox \"Boat\"]", "[t3 button \"Save\"]");
      BufferedImage jpeg =
          ImageIO.read(
              new ByteArrayInputStream(
                  Base64.getDecoder().decode(seen.at("/content/1/data").asText())));
      assertThat(jpeg.getWidth()).isEqualTo(1280);
      assertThat(jpeg.getRGB(900, 600) & 0xf0f0f0).as("the page's red").isEqualTo(0xf00000);

      String first = on(seen.path("structuredContent"));
      assertThat(host.refusal("decide", first + "goal: 'Save.'}"))
          .contains("--model or --connection");
      assertThat(host.refusal("act", first + "operation: 'fly'}")).startsWith("invalid_input: ");
      assertThat(host.refusal("act", first + "operation: 'type', target: 't3', text: 'x'}"))
          .startsWith("incompatible_target: ");
      JsonNode typed =
          host.data("act", first + "operation: 'type', target: 't1', text: '{{secret:boat}}'}");
      assertThat(typed.at("/screen/controls/0/value").asText()).isEqualTo("{{secret:boat}}");
      assertThat(host.refusal("act", first + "operation: 'click', target: 't3'}"))
          .startsWith("stale_observation: ");
      assertThat(text(host.call("act", on(typed) + "operation: 'click', target: 't4'}")))
          .contains("--allow-origin https://elsewhere.test");

      JsonNode filled =
          host.data(
              "run",
              "{goal: 'Choose.', allowedOperations: ['select'], selections: [{name: 'Pier', option: 's'}]}");
      assertThat(filled.path("stop").asText()).isEqualTo("needs_decider");
      JsonNode save = filled.at("/final/screen/controls/2/bounds");
      String click =
          "{actions: [{type: 'click', x: "
              + (save.path("x").asInt() + 5)
              + ", y: "
              + (save.path("y").asInt() + 5)
              + "}]}";
      assertThat(text(host.call("input", click)))
          .contains("on button \"Save\"", "[status \"Berth kept\"]");
      assertThat(writes).containsExactly("Albatross s");

      JsonNode closed = host.data("close", "{}");
      var operator = new Operator(folder.resolve("home"));
      Operator.Result verified =
          operator.type(
              "verify",
              closed.path("folder").asText(),
              "--source-key",
              operator.type("public-key").text("public_key"));
      assertThat(verified.exitCode()).as("%s", verified).isZero();
      assertThat(Path.of(closed.path("receipt").asText())).content().doesNotContain("Albatross");
    }
  }

  @Test
  void aRunAsksTheEngineOnceAndTheUserBeforeTheWrite() throws Exception {
    try (McpHost host = host("--connection", connection(), "--confirm")) {
      start(host);
      JsonNode proposed =
          host.data("decide", on(host.data("observe", "{screenshot: false}")) + "goal: 'Save.'}");
      assertThat(proposed.at("/proposal/control/name").asText()).isEqualTo("Save");

      JsonNode refused =
          host.data(
              "run",
              RUN.replace("goal:", "maxSteps: 1, goal:").replace("Berth kept", "Never said"));
      assertThat(refused.path("verified").asBoolean()).isFalse();
      assertThat(writes).isEmpty();
      assertThat(host.ask("answer", "true").get(0).asText()).endsWith("POST " + origin + "/berths");
      host.call(
          "input",
          "{actions: [{type: 'navigate', url: '" + origin + "/again'}], screenshot: false}");
      JsonNode ran = host.data("run", RUN);

      assertThat(ran.path("stop").asText()).isEqualTo("expectation_met");
      assertThat(ran.path("verified").asBoolean()).isTrue();
      assertThat(ran.path("decisionRequests").asInt()).isOne();
      assertThat(writes).containsExactly("Måsen s");
      assertThat(inquiries).hasSize(3).noneMatch(inquiry -> inquiry.contains("Måsen"));
    }
  }

  @Test
  void aRunIsCancelledByTheClientOrByClosingAndAVanishedClientLeavesNothing() throws Exception {
    engineAnswers = false;
    try (McpHost host = host("--connection", connection())) {
      String first = start(host).path("runId").asText();
      host.ask("begin", McpHost.tool("run", RUN));
      inquiries.take();
      assertThat(host.refusal("observe", "{}")).startsWith("conflict: ");
      host.ask("cancel", "null");
      assertThat(text(host.call("observe", "{screenshot: false}"))).contains("cancelled");
      host.ask("begin", McpHost.tool("run", RUN));
      inquiries.take();
      JsonNode closed = host.data("close", "{}");
      assertThat(host.ask("finish", "null").at("/structuredContent/stop").asText())
          .isEqualTo("cancelled");
      assertThat(closed.path("runId").asText()).isEqualTo(first);
      assertThat(Files.readAllLines(Path.of(closed.path("folder").asText(), "events.jsonl")))
          .anyMatch(line -> line.contains("the caller cancelled it"));

      String second = start(host).path("runId").asText();
      ProcessHandle serving = ProcessHandle.of(host.ask("pid", "null").asLong()).orElseThrow();
      host.node.destroyForcibly();
      try (var successor = Successor.builder().home(folder.resolve("home")).build()) {
        while (!successor.show(second).hasEnded() && serving.isAlive()) {
          Thread.sleep(50);
        }
        RunRecord record = successor.show(second);
        assertThat(record.error()).contains(ErrorCode.ABANDONED);
        assertThat(record.toJson().string("cleanup")).isEqualTo("VERIFIED");
      }
    }
  }

  @Test
  void cancellingDuringAConfirmationWithdrawsItAndSigtermLeavesAReceipt() throws Exception {
    try (McpHost host = host("--confirm")) {
      String run = start(host).path("runId").asText();
      host.ask("answer", "'too late'");
      host.ask("begin", McpHost.tool("act", SAVE));
      host.ask("waitingForUser", "null");
      host.ask("cancel", "null");

      assertThat(host.ask("withdrawn", "null").asText()).endsWith("POST " + origin + "/berths");
      assertThat(text(host.call("observe", "{screenshot: false}"))).contains("[write_refused ");
      assertThat(writes).isEmpty();
      assertThat(host.ask("errors", "null")).isEmpty();

      ProcessHandle serving = ProcessHandle.of(host.ask("pid", "null").asLong()).orElseThrow();
      serving.destroy();
      serving.onExit().join();
      assertStoppedCleanly(run);
    }
  }

  @Test
  void twoHttpClientsHaveTheirOwnBrowsersAndQuestionsUntilTheServerStops() throws Exception {
    try (var served = new McpHttpServer(folder, "--allow-origin", origin, "--confirm");
        McpHost ann =
            new McpHost(installed, folder, Map.of(), List.of(served.url, McpHttpServer.TOKEN));
        McpHost bob =
            new McpHost(installed, folder, Map.of(), List.of(served.url, McpHttpServer.TOKEN))) {
      List<String> runs =
          List.of(start(ann).path("runId").asText(), start(bob).path("runId").asText());
      ann.call("act", "{operation: 'type', target: 't1', text: 'Tern'}");
      bob.call("act", "{operation: 'type', target: 't1', text: 'Skua'}");
      ann.ask("answer", "'too late'");
      bob.ask("answer", "true");
      ann.ask("begin", McpHost.tool("act", SAVE));
      ann.ask("waitingForUser", "null");

      bob.call("act", SAVE);
      assertThat(bob.ask("answer", "true")).hasSize(1);

      served.close();
      assertThat(served.process.exitValue()).isZero();
      assertThat(writes).containsExactly("Skua North");
      runs.forEach(this::assertStoppedCleanly);
    }
  }

  @Test
  void closingTellsOfWorkThatThePageHadNotSaved() throws Exception {
    try (McpHost host = host()) {
      host.call("start", "{url: '" + origin + "/?draft'}");
      host.call("act", "{operation: 'type', target: 't1', text: 'Tern'}");

      assertThat(text(host.call("close", "{}"))).contains("work_unsaved");
    }
  }

  @Test
  void aMalformedLineDoesNotEndTheServerAndTheEndOfInputDoes() throws Exception {
    Process process =
        new Operator(folder)
            .withVariable("HOME", folder.toString())
            .spawn(folder.resolve("stderr"), "mcp");
    try (var in = process.outputWriter(UTF_8)) {
      in.write("not json\r\n\r\n" + "x".repeat(1_100_000) + "\n");
      in.write(INITIALIZE + "\r\n");
    }

    assertThat(process.inputReader(UTF_8).lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("-32700"),
            line -> assertThat(line).contains("at most 1000000 bytes"),
            line -> assertThat(line).contains("\"id\":7", "\"result\""));
    assertThat(process.waitFor()).isZero();
  }

  private void assertStoppedCleanly(String run) {
    try (var successor = Successor.builder().home(folder.resolve("home")).build()) {
      RunRecord record = successor.show(run);
      assertThat(record.error()).contains(ErrorCode.STOPPED);
      assertThat(record.toJson().string("cleanup")).isEqualTo("VERIFIED");
    }
  }

  private McpHost host(Object... flags) throws IOException {
    List<String> command =
        new Operator(folder.resolve("home"))
            .command("mcp", "--allow-origin", origin, List.of(flags));
    return new McpHost(
        installed, folder, Map.of("HOME", folder.toString(), "BOAT", "Albatross"), command);
  }

  private JsonNode start(McpHost host) throws IOException {
    return host.data("start", "{url: '" + origin + "/'}");
  }

  private Path connection() throws IOException {
    return Files.writeString(
        folder.resolve("agent.json"), "{\"url\": \"" + origin + "\", \"token\": \"scripted\"}");
  }

  /** Opens the arguments of a call on an observation. */
  private static String on(JsonNode view) {
    return "{observationId: '" + view.path("observationId").asText() + "', ";
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    boolean asked = exchange.getRequestURI().getPath().equals("/v1/decide");
    if (asked) {
      inquiries.add(body);
    } else if (exchange.getRequestMethod().equals("POST")) {
      writes.add(body);
    }
    if (!asked || engineAnswers) {
      try (exchange) {
        exchange.getResponseHeaders().set("Content-Type", asked ? "application/json" : "text/html");
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write((asked ? CLICK_SAVE : PAGE).getBytes(UTF_8));
      }
    }
  }
}
