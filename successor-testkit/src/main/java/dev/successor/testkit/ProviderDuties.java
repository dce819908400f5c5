package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.sun.net.httpserver.HttpExchange;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import dev.successor.testkit.LoopbackServer.Handler;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What suppliers and deciders alike must do when their provider fails, in any protocol. */
final class ProviderDuties {
  static final String KEY = "sk-contract-7f3a9c51e8d24b60";

  private static final String JSON = "application/json";
  private static final int ENDLESS_MEBIBYTES = 512;

  /**
   * What a call that returned came to.
   *
   * @param failed whether it says that there is no answer
   * @param recorded everything of it that a run would record
   * @param usage the tokens that it claims
   */
  record Result(boolean failed, String recorded, Optional<Usage> usage) {}

  /** Given a base URL, makes the part under test and returns one call of it. */
  private final Function<String, Callable<Result>> client;

  private final Duration patience;

  ProviderDuties(Function<String, Callable<Result>> client, Duration patience) {
    this.client = client;
    this.patience = patience;
  }

  static String describe(SupplierIdentity identity) {
    return List.of(identity.mode(), identity.model(), identity.endpoint(), identity.settings())
        .toString();
  }

  Stream<DynamicTest> tests() {
    Stream<DynamicTest> errors =
        IntStream.of(400, 401, 429, 500, 503)
            .mapToObj(status -> failure("status " + status, quotingTheKey(status)));
    return Stream.concat(
        errors,
        Stream.of(
            failure("a dropped connection", LoopbackServer.DROP),
            failure(
                "a reply that is not JSON",
                (request, exchange) ->
                    LoopbackServer.reply(exchange, 200, JSON, "Not with the key " + KEY)),
            failure(
                "a reply with nothing in it",
                (request, exchange) -> LoopbackServer.reply(exchange, 200, JSON, "{}")),
            failure("a reply that never ends", ProviderDuties::flood),
            dynamicTest("a redirect", this::followsNoRedirect),
            dynamicTest("an answer without usage", this::leavesUsageUnknown),
            dynamicTest("an interrupt while it waits", this::givesUpWhenInterrupted)));
  }

  private DynamicTest failure(String name, Handler provider) {
    return dynamicTest(name, () -> assertFails(provider));
  }

  private void assertFails(Handler provider) throws InterruptedException {
    assertThat(callOnce(provider).failed()).as("a failure is not passed off as an answer").isTrue();
  }

  private void followsNoRedirect() throws InterruptedException {
    try (var elsewhere = new LoopbackServer(LoopbackServer.answering(500))) {
      assertFails(LoopbackServer.redirectingTo(elsewhere.origin() + "/v1"));

      assertThat(elsewhere.received()).as("the key and the page follow no redirect").isEmpty();
    }
  }

  /** In a protocol that the test kit does not speak, this is one more error. */
  private void leavesUsageUnknown() throws InterruptedException {
    callOnce(
        (request, exchange) -> {
          ScriptedReply.Http reply = ScriptedReply.finished("Done.", request.path(), 1);
          LoopbackServer.reply(
              exchange, reply.status(), JSON, reply.body().replace("\"usage", "\"unread"));
        });
  }

  private void givesUpWhenInterrupted() throws InterruptedException {
    try (var provider = new LoopbackServer(LoopbackServer.HANG);
        var call = new Call<>(client.apply(provider.origin() + "/v1"))) {
      Call.await(patience, "the provider is called", () -> !provider.received().isEmpty());

      call.interrupt();

      call.awaitEnd(patience, "an interrupted call gives up");
      assertThat(provider.received()).as("a call is never retried").hasSize(1);
    }
  }

  /**
   * Makes a call to a provider that reports no usage, and checks what holds for every such call.
   */
  private Result callOnce(Handler handler) throws InterruptedException {
    try (var provider = new LoopbackServer(handler);
        var call = new Call<>(client.apply(provider.origin() + "/v1"))) {
      String duty = "a call bounds its time and the size of the reply";
      Optional<Throwable> thrown = call.awaitEnd(patience, duty);
      Result result =
          thrown.isPresent()
              ? new Result(/* failed= */ true, stackTrace(thrown.get()), Optional.empty())
              : call.awaitResult(patience, duty);

      assertThat(provider.received())
          .as("the provider is called once, and never retried")
          .hasSize(1);
      assertThat(result.recorded())
          .as("the key is in nothing that is recorded or logged")
          .doesNotContain(KEY);
      assertThat(result.usage()).as("usage that was not reported stays unknown").isEmpty();
      return result;
    }
  }

  /** Real providers do quote a key back, and invite a retry. */
  private static Handler quotingTheKey(int status) {
    return (request, exchange) -> {
      exchange.getResponseHeaders().add("Retry-After", "0");
      exchange.getResponseHeaders().add("x-request-id", KEY);
      LoopbackServer.reply(
          exchange, status, JSON, "{\"error\": {\"message\": \"Not with the key " + KEY + "\"}}");
    };
  }

  private static void flood(LoopbackServer.Received request, HttpExchange exchange)
      throws IOException, InterruptedException {
    byte[] blanks = " ".repeat(1 << 20).getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", JSON);
    exchange.sendResponseHeaders(200, 0);
    for (int i = 0; i < ENDLESS_MEBIBYTES; i++) {
      exchange.getResponseBody().write(blanks);
    }
    LoopbackServer.HANG.handle(request, exchange);
  }

  private static String stackTrace(Throwable thrown) {
    var text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
