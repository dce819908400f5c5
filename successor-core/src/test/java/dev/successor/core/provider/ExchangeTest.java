package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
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
      Advice advice = ask(options(provider.baseUrl()));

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
      ask(options(provider.baseUrl()).withApiKeyHeader(true));

      assertThat(provider.requests().get(0).header("api-key")).contains(KEY);
      assertThat(provider.requests().get(0).header("Authorization")).isEmpty();
    }
  }

  @Test
  void saysSoWhenALocalServerWantsAKeyAndNoneWasNamed() throws Exception {
    try (var provider = ScriptedProvider.builder().raw(401, "{}").start()) {
      Advice advice =
          ask(ProviderOptions.of(Vendor.OPENAI, "m", 99).withBaseUrl(provider.baseUrl()));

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
      Advice advice = ask(options(provider.baseUrl()));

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
      assertThat(ask(options(provider.baseUrl())).text()).endsWith("Wrong key: [key].  [2J");
    }
  }

  @Test
  void takesTheKeyOutOfARequestIdAndOutOfABrokenStatusLine() throws Exception {
    FutureTask<Advice> call = call(options());
    answer("HTTP/1.1 200 OK\r\nx-request-id: " + KEY + "\r\nContent-Length: 2\r\n\r\n{}").close();
    assertThat(call.get().requestId()).contains("[key]");

    call = call(options());
    answer("Bearer " + KEY + "\r\n\r\n").close();
    assertThat(failure(call)).hasMessageContaining("[key]").hasNoCause();
  }

  @Test
  void neverFollowsARedirect() throws Exception {
    try (var elsewhere = ScriptedProvider.builder().start()) {
      FutureTask<Advice> call = call(options());
      String location = "Location: " + elsewhere.baseUrl();
      answer("HTTP/1.1 307 Moved\r\n" + location + "\r\nContent-Length: 0\r\n\r\n").close();

      assertThat(call.get().text()).contains("HTTP 307", "never followed");
      assertThat(elsewhere.requests()).isEmpty();
    }
  }

  @Test
  void ignoresTheJvmsProxy() throws Exception {
    ProxySelector usual = ProxySelector.getDefault();
    try (var proxy = ScriptedProvider.builder().start();
        var provider = ScriptedProvider.builder().raw(200, "{}").start()) {
      int port = URI.create(proxy.baseUrl()).getPort();
      ProxySelector.setDefault(
          ProxySelector.of(new InetSocketAddress(server.getInetAddress(), port)));

      assertThat(ask(options(provider.baseUrl())).kind()).isEqualTo(Advice.Kind.DONE);
      assertThat(proxy.requests()).isEmpty();
    } finally {
      ProxySelector.setDefault(usual);
    }
  }

  @Test
  void neverSendsAgainWhenTheConnectionDrops() throws Exception {
    FutureTask<Advice> call = call(options());
    answer("").close();

    assertThat(failure(call)).hasMessageContaining("gave no whole reply");
    server.setSoTimeout(1);
    assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(server::accept);
  }

  @Test
  void theDeadlineCoversABodyThatStalls() throws Exception {
    FutureTask<Advice> call = call(options().withTimeout(Duration.ofSeconds(3)));
    try (Socket connection = answer(ENDLESS)) {
      assertThat(failure(call)).hasMessageContaining("within 3000 ms");
      assertThat(connection.getInputStream().read()).as("the client hung up").isNegative();
    }
  }

  @Test
  void hangsUpOnAReplyPastTheByteCap() throws Exception {
    FutureTask<Advice> call = call(options());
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
    FutureTask<Advice> call = call(options().withTimeout(Duration.ofHours(1)));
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

  private ProviderOptions options() {
    return options("http://127.0.0.1:" + server.getLocalPort());
  }

  private static ProviderOptions options(String baseUrl) {
    return ProviderOptions.of(Vendor.OPENAI, "model", 100).withBaseUrl(baseUrl).withKey(() -> KEY);
  }

  private static Advice ask(ProviderOptions options) throws InterruptedException {
    return Exchange.open(options, "/ask")
        .post(List.of(new byte[] {'{'}, new byte[] {'}'}))
        .advice(Optional.empty(), () -> Advice.done("answered"));
  }

  private FutureTask<Advice> call(ProviderOptions options) {
    var call = new FutureTask<>(() -> ask(options));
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
