package dev.successor.examples.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Action;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A test double for a model: a loopback Responses server that clicks fixed points of the comparison
 * page and never looks at a screenshot. Unlike the test kit's script, it serves any number of runs.
 */
final class ScriptedClerk implements AutoCloseable {
  private static final Action OPEN_LIMITS = Action.click(240, 108);
  private static final Action SECOND_LIMIT = Action.click(240, 191);
  private static final Action COMPARE = Action.click(416, 108);

  /** How an attempt goes. */
  enum Manner {
    /** Picks the second limit in the list, which is the job's unless that is one day. */
    CAREFUL,
    /** Compares with the limit left at one day, and claims success. */
    CARELESS,
    /** Opens the list and then never answers again. */
    STUCK
  }

  private static final Pattern LIMIT = Pattern.compile("delivery limit to (\\d+) day");
  private static final Pattern EARLIER_CALL = Pattern.compile("call_([A-Z]+)_(\\d+)");
  private static final String CALL =
      """
      {"type": "computer_call", "id": "cu_%2$d", "call_id": "call_%1$s_%2$d", "status": "completed",
       "actions": [%3$s], "pending_safety_checks": []}""";
  private static final String DONE =
      """
      {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content":
       [{"type": "output_text", "text": "The comparison is on the page.", "annotations": []}]}""";

  private final Map<Integer, Manner> nextAttempts = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Duration pace;
  private final HttpServer server;

  /** Starts a clerk that takes some time over each turn, so that a person can follow it. */
  ScriptedClerk(Duration pace) throws IOException {
    this.pace = pace;
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/v1/responses", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  String baseUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  /** Sets the manner of the next attempt that has this delivery limit. All others are careful. */
  void nextTime(int maxDeliveryDays, Manner manner) {
    nextAttempts.put(maxDeliveryDays, manner);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String item = answer(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      byte[] reply =
          "{\"id\": \"resp_scripted\", \"status\": \"completed\", \"output\": [%s]}"
              .formatted(item)
              .getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  // A request repeats the run's earlier calls, whose IDs say how it is going and how far it is.
  private String answer(String request) throws InterruptedException {
    List<MatchResult> earlier = EARLIER_CALL.matcher(request).results().toList();
    Manner manner = earlier.isEmpty() ? mannerOf(request) : Manner.valueOf(earlier.get(0).group(1));
    int step = earlier.stream().mapToInt(call -> Integer.parseInt(call.group(2))).max().orElse(0);
    Thread.sleep(pace.toMillis());
    if (manner == Manner.STUCK && step > 0) {
      new CountDownLatch(1).await();
    }
    List<Action> clicks =
        manner == Manner.CARELESS ? List.of(COMPARE) : List.of(OPEN_LIMITS, SECOND_LIMIT, COMPARE);
    return step < clicks.size()
        ? CALL.formatted(manner, step + 1, clicks.get(step).toJson())
        : DONE;
  }

  private Manner mannerOf(String request) {
    String limit = LIMIT.matcher(request).results().findFirst().orElseThrow().group(1);
    return Objects.requireNonNullElse(nextAttempts.remove(Integer.valueOf(limit)), Manner.CAREFUL);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
