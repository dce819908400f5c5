package dev.successor.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.Confirmations;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.spi.Authority;
import dev.successor.testkit.FakeActuator;
import dev.successor.tools.BrowserTools;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The protocol's rules, by hand and with the official Java client. The computer is a double. */
@Timeout(60)
class HttpTransportTest {
  private static final String TOKEN = "a-token-made-up-for-these-tests-only";
  private static final String START = "{'url': 'https://app.test/'}";
  private static final String TAB_AND_ENTER =
      "{'actions': [{'type': 'type', 'text': '\\t\\n'}], 'screenshot': false}";
  private static final String PING = "{'jsonrpc': '2.0', 'id': 1, 'method': 'ping'}";

  @TempDir Path folder;
  private final FakeActuator computer = FakeActuator.create();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<BrowserTools> made = new CopyOnWriteArrayList<>();
  private final AtomicInteger ids = new AtomicInteger(100);
  private Successor successor;
  private HttpTransport server;

  @BeforeEach
  void serve() throws IOException {
    var elicitation = new Elicitation(line -> {});
    Authority asking = Confirmations.askingByName(elicitation);
    successor = Successor.builder().home(folder.resolve("home")).authority(asking).build();
    BrowserTools.Builder tools =
        BrowserTools.builder(successor, computer).site(Site.folder("https://app.test", folder));
    Supplier<BrowserTools> remembered =
        () -> {
          BrowserTools set = tools.build();
          made.add(0, set);
          return set;
        };
    server =
        HttpTransport.start(
            new McpService(
                remembered,
                Optional.empty(),
                elicitation,
                McpService.Structured.UNLESS_IT_HIDES_THE_TEXT),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            TOKEN,
            /* maxClients= */ 2,
            new HttpTransport.Patience(Duration.ofMillis(50), Duration.ofMillis(100)));
  }

  @AfterEach
  void stop() {
    server.close();
    successor.close();
  }

  @Test
  void theOfficialJavaClientWorksAPageAndLeavesNothingBehind() throws Exception {
    URI url = URI.create(server.url());
    var transport =
        HttpClientStreamableHttpTransport.builder("http://" + url.getAuthority())
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + TOKEN))
            .build();
    McpSyncClient client = McpClient.sync(transport).build();

    assertThat(client.initialize().instructions()).contains("computer_start");
    assertThat(client.listTools().tools()).hasSize(9);
    client.callTool(
        McpSchema.CallToolRequest.builder("computer_start")
            .arguments(Map.of("url", "https://app.test/"))
            .build());
    McpSchema.CallToolResult read =
        client.callTool(McpSchema.CallToolRequest.builder("computer_read").build());
    assertThat(read.isError()).isFalse();
    assertThat(read.structuredContent()).asString().contains("pages=1");
    client.closeGracefully();

    assertThat(awaitOutcome(made.get(0)).error()).contains(ErrorCode.ABANDONED);
  }

  @Test
  void everyRequestNeedsTheTokenAndNoForeignOrigin() throws Exception {
    String session = initialize("a program");
    String own = server.url().replace("/mcp", "");

    for (String method : List.of("POST", "GET", "DELETE")) {
      HttpRequest.Builder request =
          post(session, PING).method(method, HttpRequest.BodyPublishers.noBody());
      for (String wrong : List.of("", "Bearer", "Bearer " + TOKEN + "x", "Basic " + TOKEN)) {
        assertThat(status(request.copy().setHeader("Authorization", wrong)))
            .as(wrong)
            .isEqualTo(401);
      }
      for (String origin :
          List.of("https://app.test", "null", "http://127.0.0.1", own + ".app.test")) {
        assertThat(status(request.copy().header("Origin", origin))).as(origin).isEqualTo(403);
      }
    }
    assertThat(status(HttpRequest.newBuilder(URI.create(server.url())))).isEqualTo(401);
    assertThat(status(post(session, PING).header("Origin", own))).isEqualTo(200);
  }

  @Test
  void eachBreachOfTheProtocolHasItsStatus() throws Exception {
    String session = initialize("a program");

    assertThat(status(post("", PING))).isEqualTo(400);
    assertThat(status(post("unknown", PING))).isEqualTo(404);
    assertThat(status(post(session, PING).header("MCP-Protocol-Version", "2099-01-01")))
        .isEqualTo(400);
    assertThat(status(post(session, "not json"))).isEqualTo(400);
    assertThat(status(post(session, "[" + PING + "]"))).isEqualTo(400);
    assertThat(status(post(session, " ".repeat(1_000_001)))).isEqualTo(413);
    assertThat(status(post(session, PING).uri(URI.create(server.url() + "x")))).isEqualTo(404);
    assertThat(status(post(session, PING).PUT(HttpRequest.BodyPublishers.noBody()))).isEqualTo(405);
    assertThat(status(post(session, "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}")))
        .isEqualTo(202);
    assertThat(status(post(session, PING).DELETE())).isEqualTo(204);
    assertThat(status(post(session, PING))).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, false",
    "codex-mcp-client, false",
    "Visual Studio Code - Insiders, false",
    "a program, true"
  })
  void onlyAClientThatWouldHideTheTextGoesWithoutJson(String name, boolean getsJson)
      throws Exception {
    String session = initialize(name);

    JsonNode failed = call(session, "observe", "{}");
    JsonNode seen = call(session, "start", START.replace("{", "{'screenshot': true, "));

    assertThat(failed.has("structuredContent")).isEqualTo(getsJson);
    assertThat(seen.has("structuredContent")).isEqualTo(getsJson);
    assertThat(seen.at("/content/0/text").asText()).contains("[t1 textbox");
    assertThat(seen.at("/content/1/mimeType").asText()).isEqualTo("image/jpeg");
  }

  @Test
  void aClientThatTakesNoEventsGetsPlainJson() throws Exception {
    HttpRequest request =
        post(initialize("a program"), request(5, "start", START))
            .setHeader("Accept", "application/json")
            .build();

    assertThat(
            Wire.JSON
                .readTree(http.send(request, HttpResponse.BodyHandlers.ofString()).body())
                .at("/result/structuredContent/runId")
                .isTextual())
        .isTrue();
  }

  @Test
  void oneClientCannotAnswerOrCancelForAnother() throws Exception {
    String asked = initialize("asked");
    String other = initialize("other");
    call(asked, "start", START);
    call(other, "start", START);

    Iterator<JsonNode> events = events(post(asked, request(5, "input", TAB_AND_ENTER)));
    JsonNode question = next(events, "elicitation/create");
    status(post(other, answer(question, false)));
    status(post(other, cancellation(5)));
    status(post(asked, answer(question, true)));

    assertThat(next(events, "").at("/result/structuredContent/results/0/status").asText())
        .isEqualTo("observed");
    String ended = call(asked, "close", "{}").at("/structuredContent/folder").asText();
    assertThat(Path.of(ended, "events.jsonl"))
        .content()
        .contains("the user of MCP client \\\"asked\\\"");
  }

  @Test
  void aCallThatWaitsReportsProgressAndOnceCancelledALateYesDoesNothing() throws Exception {
    String session = initialize("a program");
    call(session, "start", START);

    Iterator<JsonNode> events =
        events(
            post(
                session,
                request(5, "input", TAB_AND_ENTER)
                    .replace("'name'", "'_meta': {'progressToken': 'p'}, 'name'")));
    JsonNode question = next(events, "elicitation/create");
    JsonNode progress = next(events, "notifications/progress").path("params");
    status(post(session, cancellation(5)));
    status(post(session, answer(question, true)));

    assertThat(progress.path("progressToken").asText()).isEqualTo("p");
    assertThat(progress.path("message").asText()).contains("waiting for the user");
    assertThat(next(events, "notifications/cancelled").at("/params/requestId"))
        .isEqualTo(question.path("id"));
    assertThat(events).as("a cancelled request gets no reply").isExhausted();
    assertThat(call(session, "read", "{}").at("/content/0/text").asText())
        .contains("cancelled", "did not run");
    assertThat(computer.performed()).isEmpty();
  }

  @Test
  void codexsNextCallCancelsOneThatItGaveUpWithoutSaying() throws Exception {
    String session = initialize("codex-mcp-client");
    call(session, "start", START);
    Iterator<JsonNode> givenUp =
        events(
            post(
                session,
                request(5, "input", TAB_AND_ENTER)
                    .replace("'name'", "'_meta': {'progressToken': 1}, 'name'")));
    next(givenUp, "notifications/progress");

    assertThat(call(session, "read", "{}").at("/content/0/text").asText())
        .contains("[text of", "cancelled");
    assertThat(next(givenUp, "").at("/result/isError").asBoolean()).isTrue();
    assertThat(computer.performed()).isEmpty();
  }

  @Test
  void aClientThatVanishesDuringAQuestionLosesItsBrowserAndItsSession() throws Exception {
    String session = initialize("a program");
    call(session, "start", START);
    InputStream standing =
        http.send(post(session, "").GET().build(), HttpResponse.BodyHandlers.ofInputStream())
            .body();
    next(events(post(session, request(5, "input", TAB_AND_ENTER))), "elicitation/create");

    standing.close();

    assertThat(awaitOutcome(made.get(0)).error()).contains(ErrorCode.ABANDONED);
    assertThat(computer.performed()).isEmpty();
    assertThat(status(post(session, PING))).isEqualTo(404);
  }

  @Test
  void anIdleClientMakesWayButOneWithABrowserDoesNot() throws Exception {
    String working = initialize("working");
    call(working, "start", START);
    String idle = initialize("idle");
    String late;
    do {
      late = initialize("late"); // Refused until the thread that answered the idle one has let go.
    } while (late.isEmpty());
    call(late, "start", START);

    assertThat(status(post(idle, PING))).isEqualTo(404);
    assertThat(status(post("", initialization("one too many")))).isEqualTo(503);
    assertThat(call(working, "observe", "{}").path("isError").asBoolean()).isFalse();
  }

  private static Outcome awaitOutcome(BrowserTools tools) throws InterruptedException {
    Session session = tools.session().orElseThrow();
    while (session.outcome().isEmpty()) {
      Thread.sleep(20);
    }
    return session.outcome().orElseThrow();
  }

  /** Returns the new session's ID, or nothing if the client was refused. */
  private String initialize(String name) throws Exception {
    return http.send(post("", initialization(name)).build(), HttpResponse.BodyHandlers.discarding())
        .headers()
        .firstValue("Mcp-Session-Id")
        .orElse("");
  }

  private JsonNode call(String session, String tool, String arguments) throws Exception {
    return next(events(post(session, request(ids.incrementAndGet(), tool, arguments))), "")
        .required("result");
  }

  private Iterator<JsonNode> events(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofLines())
        .body()
        .filter(line -> line.startsWith("data: "))
        .map(line -> parse(line.substring("data: ".length())))
        .iterator();
  }

  /** Skips to a message with a method, or to the reply, which has none. */
  private static JsonNode next(Iterator<JsonNode> events, String method) {
    JsonNode message = events.next();
    return message.path("method").asText().equals(method) ? message : next(events, method);
  }

  private int status(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  private HttpRequest.Builder post(String session, String json) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server.url()))
            .header("Authorization", "Bearer " + TOKEN)
            .header("Accept", "application/json, text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
    return session.isEmpty() ? request : request.header("Mcp-Session-Id", session);
  }

  private static String initialization(String name) {
    return "{'jsonrpc': '2.0', 'id': 0, 'method': 'initialize', 'params': {'protocolVersion': '2025-11-25', 'capabilities': {'elicitation': {}}, 'clientInfo': {'name': '%s', 'version': '1'}}}"
        .formatted(name);
  }

  private static String request(int id, String tool, String arguments) {
    return "{'jsonrpc': '2.0', 'id': %d, 'method': 'tools/call', 'params': {'name': 'computer_%s', 'arguments': %s}}"
        .formatted(id, tool, arguments);
  }

  private static String cancellation(int id) {
    return "{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': %d}}"
        .formatted(id);
  }

  private static String answer(JsonNode question, boolean allow) {
    return "{'jsonrpc': '2.0', 'id': %s, 'result': {'action': 'accept', 'content': {'allow': %b}}}"
        .formatted(question.path("id"), allow);
  }

  private static JsonNode parse(String json) {
    try {
      return Wire.JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
