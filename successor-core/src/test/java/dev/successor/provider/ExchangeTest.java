package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.CallFailure;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ExchangeTest {
  private static final String KEY = "sk-proj-Zq8/Vw31Lm0TxB7ycd92Rk";
  private static final String ENDLESS = "HTTP/1.1 200 OK\r\nContent-Length: 900000000\r\n\r\n{";

  private ServerSocket server;
  private Thread caller;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 5, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    server.setSoTimeout(60_000);
  }

  @AfterEach
  void stopListening() throws IOException {
    server.close();
  }

  @Test
  void sendsPlainHttp11WithALengthAndNoUpgradeHeader() throws Exception {
    try (var provider = ScriptedProvider.builder().raw(200, "{}").start()) {
      Advice advice = ask(service(provider.baseUrl()));

      assertThat(advice.kind()).isEqualTo(Advice.Kind.DONE);
      assertThat(advice.requestId()).contains("scripted-1");
      ScriptedProvider.Request request = provider.requests().get(0);
      assertThat(request.body()).isEqualTo("{}");
      assertThat(request.header("Content-Length")).contains("2");
      assertThat(request.header("Authorization")).contains("Bearer " + KEY);
      assertThat(request.header("Upgrade")).isEmpty();
      assertThat(request.header("HTTP2-Settings")).isEmpty();
    }
  }

  @Test
  void sendsAzuresHeaderInPlaceOfTheBearerToken() throws Exception {
    try (var provider = ScriptedProvider.builder().raw(200, "{}").start()) {
      ask(service(provider.baseUrl()).withKeyHeader("api-key"));

      assertThat(provider.requests().get(0).header("api-key")).contains(KEY);
      assertThat(provider.requests().get(0).header("Authorization")).isEmpty();
    }
  }

  @Test
  void saysSoWhenALocalServerWantsAKeyAndNoneWasNamed() throws Exception {
    try (var provider = ScriptedProvider.builder().raw(401, "{}").start()) {
      Advice advice = ask(ModelService.openAi("m").withBaseUrl(provider.baseUrl()));

      assertThat(advice.text()).contains("HTTP 401", "no key", "--key-env");
      assertThat(provider.requests().get(0).header("Authorization")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | {"error":{"message":"No quota","code":"insufficient_quota"}} | No quota (insufficient_quota)
          400 | [{"error":{"code":400,"message":"Two caps"}}]                | Two caps (400)
          400 | {"error":"Bad format"}                                       | Bad format
          400 | {"object":"error","message":"No body"}                       | No body
          200 | {"error":{"code":502,"message":"Upstream died"}}             | Upstream died (502)
          503 | <h1>Unavailable</h1>                                         | <h1>Unavailable</h1>
          200 | {"status":"a","status":"b"}                                  | no well-formed JSON
          200 | {} {}                                                        | no well-formed JSON
          500 | ''                                                           | no message
          """)
  void surfacesAnErrorOfAnyShapeWithItsStatusAndNeverRetries(int status, String body, String said)
      throws Exception {
    try (var provider = ScriptedProvider.builder().raw(status, body).raw(200, "{}").start()) {
      Advice advice = ask(service(provider.baseUrl()));

      assertThat(advice.kind()).isEqualTo(Advice.Kind.FAILED);
      assertThat(advice.text()).contains("HTTP " + status, said);
      assertThat(advice.requestId()).contains("scripted-1");
      assertThat(provider.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {KEY, "sk-proj-Zq8\\/Vw31Lm0TxB7ycd92Rk", "sk-proj-Zq8/Vw31", "sk-pr******92Rk"})
  void takesTheKeyOutOfAnErrorHoweverItIsQuoted(String echo) throws Exception {
    String body = "{\"error\":{\"message\":\"Wrong key: " + echo + ".\\n\\u001b[2J\"}}";
    try (var provider = ScriptedProvider.builder().raw(401, body).start()) {
      assertThat(ask(service(provider.baseUrl())).text()).endsWith("Wrong key: [key].  [2J");
    }
  }

  @Test
  void takesTheKeyOutOfARequestIdAndOutOfABrokenStatusLine() throws Exception {
    FutureTask<Advice> call = call(service());
    answer("HTTP/1.1 200 OK\r\nx-request-id: " + KEY + "\r\nContent-Length: 2\r\n\r\n{}").close();
    assertThat(call.get().requestId()).contains("[key]");

    call = call(service());
    answer("Bearer " + KEY + "\r\n\r\n").close();
    assertThat(failure(call)).hasMessageContaining("[key]").hasNoCause();
  }

  @Test
  void neverFollowsARedirect() throws Exception {
    try (var elsewhere = ScriptedProvider.builder().start()) {
      FutureTask<Advice> call = call(service());
      String location = "Location: " + elsewhere.baseUrl();
      answer("HTTP/1.1 307 Moved\r\n" + location + "\r\nContent-Length: 0\r\n\r\n").close();

      assertThat(call.get().text()).contains("HTTP 307", "never followed");
      assertThat(elsewhere.requests()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | X: 1                  | {}                                                   | temporary
          429 | Retry-After: 7        | {}                                                   | temporary, retry after 7000 ms
          429 | Retry-After: 0.25     | {}                                                   | temporary, retry after 250 ms
          429 | Retry-After: soon     | {}                                                   | temporary
          429 | Retry-After: -1       | {}                                                   | temporary
          503 | retry-after-ms: 40;Retry-After: 7 | <h1>Busy</h1>                            | temporary, retry after 40 ms
          503 | Date: Tue, 1 Dec 2026 08:00:00 GMT;Retry-After: Tue, 1 Dec 2026 08:00:09 GMT | {} | temporary, retry after 9000 ms
          503 | Retry-After: Wed, 1 Jan 2020 00:00:00 GMT | {}                               | temporary, retry after 0 ms
          429 | X: 1                  | {"error":{"details":[{"retryDelay":"38s"}]}}         | temporary, retry after 38000 ms
          408 | X: 1                  | {}                                                   | temporary
          529 | X: 1                  | {"error":{"type":"overloaded_error"}}                | temporary
          200 | X: 1                  | {"error":{"code":502}}                               | temporary
          200 | X: 1                  | {"error":{"code":"server_error"}}                    | temporary
          200 | X: 1                  | {"error":{"code":"invalid_prompt"}}                  | permanent
          400 | Retry-After: 7        | {}                                                   | permanent
          401 | X: 1                  | {}                                                   | permanent
          500 | x-should-retry: false | {}                                                   | permanent
          429 | x-should-retry: true  | {"error":{"type":"insufficient_quota"}}              | permanent
          429 | X: 1                  | {"error":{"code":"project_spend_limit_exceeded"}}    | permanent
          429 | X: 1 | {"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}   | permanent
          429 | X: 1 | [{"error":{"details":[{"violations":[{"quotaId":"RequestsPerDay"}]}]}}] | permanent
          """)
  void saysWhetherAndWhenAnErrorMayBeTriedAgain(
      int status, String headers, String body, String verdict) throws Exception {
    FutureTask<Advice> call = call(service());
    answer(
            "HTTP/1.1 %s No\r\n%s\r\nx-amzn-requestid: r-7\r\nContent-Length: %s\r\n\r\n%s"
                .formatted(status, headers.replace(";", "\r\n"), body.length(), body))
        .close();

    assertThat(call.get().callFailure().orElseThrow()).hasToString(verdict);
    assertThat(call.get().requestId()).contains("r-7");
  }

  @Test
  void aCallThatNeverLeftIsUnbilled() throws Exception {
    ModelService gone = service();
    server.close();

    assertThat(failure(call(gone)).callFailure().orElseThrow()).hasToString("temporary, unbilled");
  }

  @Test
  void aReplyThatBreaksOffKeepsItsRequestIdAndMayBeBilled() throws Exception {
    FutureTask<Advice> call = call(service().withTimeout(Duration.ofSeconds(3)));
    try (Socket connection = answer(ENDLESS.replace("OK", "OK\r\nrequest-id: r-8"))) {
      CallFailure failure = failure(call).callFailure().orElseThrow();

      assertThat(failure).hasToString("temporary");
      assertThat(failure.requestId()).contains("r-8");
    }
  }

  @Test
  void asksForATokenBeforeEveryCallAndHidesEach() throws Exception {
    var issued = new AtomicInteger();
    String refusal = "{\"error\":\"expired: " + KEY + "2\"}";
    try (var provider = ScriptedProvider.builder().raw(200, "{}").raw(401, refusal).start();
        Exchange exchange =
            service(provider.baseUrl())
                .withTokens(() -> KEY + issued.incrementAndGet())
                .open("/ask")) {
      exchange.post("{}");

      assertThat(exchange.post("{}").body()).contains("expired: [key]");
      assertThat(provider.requests())
          .map(request -> request.header("Authorization").orElseThrow())
          .containsExactly("Bearer " + KEY + "1", "Bearer " + KEY + "2");
    }
  }

  @Test
  void aSignerSeesTheWholeRequestAndItsHeadersAreKeys() throws Exception {
    RequestSigner signer =
        request -> {
          Map<String, String> signed = new HashMap<>(request.headers());
          signed.put("Host", request.url().getAuthority());
          signed.put("X-Session", KEY);
          signed.put(
              "Authorization",
              "SIG "
                  + request.method()
                  + request.url().getPath()
                  + new String(request.body(), UTF_8));
          return signed;
        };
    try (var provider = ScriptedProvider.builder().raw(403, "expected x-session:" + KEY).start()) {
      Advice advice = ask(service(provider.baseUrl()).withSigner(signer));

      assertThat(provider.requests().get(0).header("Authorization")).contains("SIG POST/v1/ask{}");
      assertThat(advice.text()).endsWith("expected x-session:[key]");
    }
  }

  @Test
  void credentialsThatFailSendNothingAndAreNotQuoted() {
    ModelService throwing =
        service()
            .withTokens(
                () -> {
                  throw new IllegalStateException(KEY);
                });
    ModelService malformed = service().withSigner(request -> Map.of("Authorization", KEY + "\n"));

    assertThat(failure(call(throwing)).callFailure().orElseThrow())
        .hasToString("temporary, unbilled");
    assertThat(failure(call(malformed)).callFailure().orElseThrow())
        .hasToString("permanent, unbilled");
  }

  @Test
  void closingEndsTheKeptConnectionAndEveryThread() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Exchange exchange = service().open("/ask");
    var call = new FutureTask<>(() -> exchange.post("{}"));
    new Thread(call).start();
    try (Socket connection = answer("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}")) {
      call.get();
      List<Thread> started =
          Thread.getAllStackTraces().keySet().stream()
              .filter(
                  thread -> !before.contains(thread) && thread.getName().matches("(?i).*http.*"))
              .toList();

      exchange.close();

      assertHungUp(connection);
      assertThat(started).anyMatch(thread -> thread.getName().contains("Selector"));
      for (Thread thread : started) {
        thread.join(30_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
    assertThatThrownBy(() -> exchange.post("{}")).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void closingGivesUpACallInFlight() throws Exception {
    Exchange exchange = service().withTimeout(Duration.ofHours(1)).open("/ask");
    var call = new FutureTask<>(() -> exchange.post("{}"));
    new Thread(call).start();
    try (Socket connection = answer(ENDLESS)) {
      exchange.close();

      assertThatThrownBy(call::get).hasCauseInstanceOf(SuccessorException.class);
      assertHungUp(connection);
    }
  }

  @Test
  void neverSendsAgainWhenTheConnectionDrops() throws Exception {
    FutureTask<Advice> call = call(service());
    answer("").close();

    assertThat(failure(call)).hasMessageContaining("gave no whole reply");
    server.setSoTimeout(1);
    assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(server::accept);
  }

  @Test
  void theDeadlineCoversABodyThatStalls() throws Exception {
    FutureTask<Advice> call = call(service().withTimeout(Duration.ofSeconds(3)));
    try (Socket connection = answer(ENDLESS)) {
      assertThat(failure(call)).hasMessageContaining("within 3000 ms");
      assertThat(connection.getInputStream().read()).as("the client hung up").isNegative();
    }
  }

  @Test
  void hangsUpOnAReplyPastTheByteCap() throws Exception {
    FutureTask<Advice> call = call(service());
    try (Socket connection = answer(ENDLESS)) {
      assertThatThrownBy(
              () -> {
                for (int megabytes = 0; megabytes < 800; megabytes++) {
                  connection.getOutputStream().write(new byte[1_000_000]);
                }
              })
          .isInstanceOf(IOException.class);
      assertThat(failure(call)).hasMessageContaining("more than 2000000 bytes");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ENDLESS})
  void anInterruptEndsTheWaitAndTheConnection(String sentSoFar) throws Exception {
    FutureTask<Advice> call = call(service().withTimeout(Duration.ofHours(1)));
    try (Socket connection = answer(sentSoFar)) {
      caller.interrupt();

      assertThatThrownBy(() -> call.get(60, SECONDS))
          .hasCauseInstanceOf(InterruptedException.class);
      assertHungUp(connection);
    }
  }

  private static void assertHungUp(Socket connection) {
    try {
      assertThat(connection.getInputStream().read()).isNegative();
    } catch (IOException e) {
      // A client that leaves bytes unread resets the connection.
      assertThat(e).isNotInstanceOf(SocketTimeoutException.class);
    }
  }

  private ModelService service() {
    return service("http://127.0.0.1:" + server.getLocalPort());
  }

  private static ModelService service(String baseUrl) {
    return ModelService.openAi("model").withBaseUrl(baseUrl).withKey(() -> KEY);
  }

  private static Advice ask(ModelService service) throws InterruptedException {
    try (Exchange exchange = service.open("/ask")) {
      return exchange
          .post(List.of(new byte[] {'{'}, new byte[] {'}'}))
          .advice(Optional.empty(), () -> Advice.done("answered"));
    }
  }

  private FutureTask<Advice> call(ModelService service) {
    var call = new FutureTask<>(() -> ask(service));
    caller = new Thread(call);
    caller.start();
    return call;
  }

  /** Reads one request to the end of its body, and writes these bytes. */
  private Socket answer(String bytes) throws IOException {
    Socket connection = server.accept();
    connection.setSoTimeout(60_000);
    int last = 0;
    while (last != '}' && last != -1) {
      last = connection.getInputStream().read();
    }
    connection.getOutputStream().write(bytes.getBytes(UTF_8));
    return connection;
  }

  private static SuccessorException failure(FutureTask<Advice> call) {
    Throwable cause = assertThatThrownBy(call::get).cause().actual();
    assertThat(cause).isInstanceOf(SuccessorException.class).hasMessageNotContaining(KEY);
    var failure = (SuccessorException) cause;
    assertThat(failure.code()).isEqualTo(ErrorCode.PROVIDER_FAILED);
    return failure;
  }
}
