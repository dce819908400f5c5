package dev.successor.browser.network;

import static dev.successor.browser.network.LoopbackServer.raw;
import static dev.successor.browser.network.LoopbackServer.reply;
import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.lines;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.text;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Sha256;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSiteTest {
  private static final String APP = "https://app.test";
  private static final Site SITE = Site.server(APP, URI.create("http://127.0.0.1:3000"));
  private static final Site API =
      Site.server("http://api.test:81", URI.create("http://localhost:8080"));

  @AutoClose private final LoopbackServer server = LoopbackServer.plain();
  private final LoopbackNetwork network = new LoopbackNetwork(server);
  private final TrafficLog traffic = new TrafficLog();
  private final Router router = router(traffic, SITE, API);

  @BeforeEach
  void onThisMachine() {
    network.resolvesTo("127.0.0.1");
  }

  @Test
  void theServerSeesABrowserThatCameToItsOwnAddress() throws InterruptedException {
    router.serve(
        request(
            "POST",
            APP + "/login?next=%2F",
            "user=ada",
            "Origin: " + APP,
            "Referer: " + APP + "/login?a=1",
            "Cookie: csrf=é",
            "Host: elsewhere.test",
            "Content-Length: 1",
            "Transfer-Encoding: chunked",
            "X-Split: a\r\nX-Smuggled: b",
            "X-Bad Name: a"));

    LoopbackServer.Received received = server.received.get(0);
    assertThat(network.dialled).containsExactly("127.0.0.1 3000");
    assertThat(received.line()).isEqualTo("POST /login?next=%2F");
    assertThat(received.body()).isEqualTo("user=ada");
    assertThat(lines(received.headers()))
        .containsExactlyInAnyOrder(
            "Host: 127.0.0.1:3000",
            "Origin: http://127.0.0.1:3000",
            "Referer: http://127.0.0.1:3000/login?a=1",
            "Cookie: csrf=é",
            "Accept-Encoding: identity",
            "Connection: close",
            "Content-Length: 8");
  }

  @ParameterizedTest
  @CsvSource({
    "http://api.test:81, http://localhost:8080",
    "https://app.test.elsewhere.test, https://app.test.elsewhere.test",
    "null, null"
  })
  void aForeignOriginStaysForeign(String sent, String seen) throws InterruptedException {
    router.serve(request("POST", APP + "/", "", "Origin: " + sent));

    assertThat(server.received.get(0).header("Origin")).hasValue(seen);
  }

  @ParameterizedTest
  @CsvSource({
    "http://127.0.0.1:3000/home?a=1, https://app.test/home?a=1",
    "http://LOCALHOST:3000, https://app.test",
    "//[::1]:3000/home, //app.test/home",
    "http://localhost:8080/v1, http://api.test:81/v1",
    "/home?at=12:00, /home?at=12:00",
    "http://127.0.0.1:30001/, http://127.0.0.1:30001/",
    "http://127.0.0.1:3000@elsewhere.test/, http://127.0.0.1:3000@elsewhere.test/"
  })
  void aRedirectIsMappedAndLeftToTheBrowser(String sent, String seen) throws InterruptedException {
    server.answers(reply(303, "", "Location: " + sent));

    assertThat(router.serve(get(APP + "/")).header("Location")).hasValue(seen);
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://localhost:3000", "https://localhost:3000"})
  void aServerMayBeLentUnderItsOwnAddress(String origin) throws InterruptedException {
    server.answers(reply(302, "", "Location: http://localhost:3000/home"));
    Router itself = router(traffic, Site.server(origin, URI.create("http://localhost:3000")));

    assertThat(itself.serve(get(origin + "/")).header("Location")).hasValue(origin + "/home");
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:3000, http://127.0.0.1:3000/a",
    "https://localhost:3000, https://localhost:3000/a"
  })
  void onlyAtItsVeryOwnAddressDoesAServerKeepItsBodiesButNeverItsHeaders(String origin, String seen)
      throws InterruptedException {
    String link = "http://127.0.0.1:3000/a";
    server.answers(reply(201, link, "Content-Type: text/html", "Location: " + link));
    Router itself = router(traffic, Site.server(origin, URI.create("http://localhost:3000")));

    PageResponse response = itself.serve(get(origin + "/"));

    assertThat(response.header("Location")).hasValue(origin + "/a");
    assertThat(text(response)).isEqualTo(seen);
  }

  @Test
  void cookiesAreMadeToFitTheSite() throws InterruptedException {
    server.answers(
        reply(
            200,
            "",
            "Set-Cookie: id=1; Domain=localhost; Path=/; HttpOnly",
            "Set-Cookie: domain=x; domain=.app.test; Secure; SameSite=None"));

    assertThat(lines(router.serve(get(APP + "/")).headers()))
        .containsExactly(
            "Set-Cookie: id=1; Path=/; HttpOnly",
            "Set-Cookie: domain=x; domain=.app.test; Secure; SameSite=None");
    assertThat(lines(router.serve(get("http://api.test:81/")).headers()))
        .containsExactly("Set-Cookie: id=1; Path=/; HttpOnly", "Set-Cookie: domain=x");
  }

  @ParameterizedTest
  @CsvSource({
    "text/html; charset=utf-8, é action=http://127.0.0.1:3000/in, é action=https://app.test/in",
    "application/hal+json, http:\\/\\/localhost:8080\\/v1, http:\\/\\/api.test:81\\/v1",
    "text/javascript, http://127.0.0.1:3000/in, http://127.0.0.1:3000/in"
  })
  void linksToTheServerInDocumentsLeadToTheSite(String type, String sent, String seen)
      throws InterruptedException {
    server.answers(reply(200, sent, "Content-Type: " + type));

    assertThat(text(router.serve(get(APP + "/")))).isEqualTo(seen);
    assertThat(traffic.lines).singleElement().asString().endsWith(Sha256.of(seen));
  }

  @Test
  void linksAreMappedWhereverALargeBodyIsCut() throws InterruptedException {
    String sent =
        "\"http://127.0.0.1:3000/a\",\"http:\\u002F\\u002Flocalhost:3000\", ".repeat(80_000);
    String seen = "\"https://app.test/a\",\"https:\\u002F\\u002Fapp.test\", ".repeat(80_000);
    server.answers(reply(200, sent, "Content-Type: application/json"));

    assertThat(Sha256.of(text(router.serve(get(APP + "/"))))).isEqualTo(Sha256.of(seen));
    assertThat(traffic.lines).singleElement().asString().endsWith(Sha256.of(seen));
  }

  @Test
  void aWriteThatReachesNoServerEndsAsNotSent() throws InterruptedException {
    network.resolvesTo("10.0.0.1");

    assertRefused(router.serve(request("POST", APP + "/", "a=1")), 502, "was not sent");
    assertThat(traffic.lines).element(1).asString().startsWith("not sent");
  }

  @Test
  void aWriteIsReservedBeforeItLeavesAndItsStatusIsRecorded() throws InterruptedException {
    server.answers(
        (request, socket) -> {
          traffic.lines.add("arrived");
          reply(422, "no").answer(request, socket);
        });

    assertThat(router.serve(request("PUT", APP + "/a", "a=1")).status()).isEqualTo(422);
    assertThat(traffic.lines)
        .containsExactly(
            "reserved PUT " + APP + "/a 3",
            "arrived",
            "ended 422",
            "read PUT " + APP + "/a 422 2 " + Sha256.of("no"));
  }

  @ParameterizedTest
  @CsvSource({
    "GET, A: b, read",
    "HEAD, A: b, read",
    "OPTIONS, Access-Control-Request-Method: PUT, read",
    "GET, X-HTTP-Method-Override: DELETE, reserved",
    "DELETE, A: b, reserved",
    "PURGE, A: b, reserved",
    "TRACE, A: b, refused",
    "'GET /other', A: b, refused",
    "GET, Accept: text/event-stream, read"
  })
  void whateverIsNotPlainlyAReadIsReservedOrRefused(String method, String header, String first)
      throws InterruptedException {
    router.serve(request(method, APP + "/", "", header));

    assertThat(traffic.lines.get(0)).startsWith(first);
    assertThat(server.received).hasSize(first.equals("refused") ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, last-event-id, 0",
    "POST, last-event-id, 1",
    "GET, 'authorization,last-event-id', 1"
  })
  void theServerDecidesEveryPreflightButThatOfResumedEvents(String method, String names, int asked)
      throws InterruptedException {
    PageResponse response =
        router.serve(
            request(
                "OPTIONS",
                APP + "/events",
                "",
                "Origin: http://api.test:81",
                "Access-Control-Request-Method: " + method,
                "Access-Control-Request-Headers: " + names));

    assertThat(server.received).hasSize(asked);
    assertThat(response.header("Access-Control-Allow-Origin").isEmpty()).isEqualTo(asked > 0);
  }

  @Test
  void aWriteThatTheSessionDeniesNeverLeavesAndIsNotRecordedTwice() throws InterruptedException {
    var denying =
        new TrafficLog() {
          @Override
          public Write reserve(String method, String url, long bytes) {
            throw new SuccessorException(ErrorCode.DENIED, "the operator said no");
          }
        };

    assertRefused(router(denying, SITE).serve(request("POST", APP + "/", "")), 403, "said no");
    assertThat(network.lookups).isEmpty();
    assertThat(denying.lines).isEmpty();
  }

  @Test
  void aWriteApprovedAfterTheRunEndedNeverLeaves() throws InterruptedException {
    var closing = new AtomicReference<Router>();
    var slow =
        new TrafficLog() {
          @Override
          public Write reserve(String method, String url, long bytes) throws InterruptedException {
            closing.get().close();
            return super.reserve(method, url, bytes);
          }
        };
    closing.set(router(slow, SITE));

    assertRefused(closing.get().serve(request("POST", APP + "/", "")), 502, "the run has ended");
    assertThat(network.lookups).isEmpty();
    assertThat(slow.lines).contains("not sent: the run has ended");
  }

  @ParameterizedTest
  @CsvSource({
    "'', ended unknown",
    "'HTTP/1.1 201 X\r\nContent-Length: 9\r\n\r\nshort', ended 201",
    "'HTTP/1.1 201 X\r\nContent-Length: 64000001\r\n\r\n', ended 201"
  })
  void aWriteWhoseAnswerIsLostIsNeverRetriedOrCalledForbidden(String answer, String ended)
      throws InterruptedException {
    server.answers(raw(answer));

    assertRefused(router.serve(request("POST", APP + "/", "a=1")), 502, "attempted once");
    assertThat(server.received).hasSize(1);
    assertThat(traffic.lines).containsExactly("reserved POST https://app.test/ 3", ended);
  }

  @Test
  void aWriteThatIsTooLargeOrIncompleteIsRefusedUnreserved() throws InterruptedException {
    var huge = new PageRequest("POST", APP + "/", List.of(), Optional.of(new byte[10_000_001]));
    var incomplete = new PageRequest("POST", APP + "/", List.of(), Optional.empty());

    assertRefused(router.serve(huge), 403, "limit of 10,000,000 bytes for writes");
    assertRefused(router.serve(incomplete), 403, "could not hand over the body");
    assertThat(traffic.lines).hasSize(2).allMatch(line -> line.startsWith("refused"));
    assertThat(network.lookups).isEmpty();
  }

  @Test
  void writesAreCountedOverAllServersAndReadsGoOnAfterThem() throws InterruptedException {
    var oneWrite = new Limits("writes", 1, 10, 10, Limits.WRITES.time());
    var limited =
        new Router(
            web(traffic, SITE, API),
            network,
            limits -> limits.equals(Limits.WRITES) ? oneWrite : limits);

    assertThat(limited.serve(request("POST", APP + "/", "")).status()).isEqualTo(200);
    assertRefused(limited.serve(request("POST", "http://api.test:81/", "")), 403, "its 1 writes");
    assertThat(limited.serve(get(APP + "/")).status()).isEqualTo(200);
  }

  @Test
  void aServerThatIsDownIsARecordedFailureThatNamesIt() throws Exception {
    // Bound but not listening: the port is this test's own, and refuses connections.
    try (var unused = new Socket()) {
      unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String down = "http://127.0.0.1:" + unused.getLocalPort();
      var real = new Router(web(traffic, Site.server(APP, URI.create(down))));

      assertThat(real.serve(get(APP + "/")).status()).isEqualTo(502);
      assertThat(traffic.lines)
          .containsExactly(
              "refused GET %s/: could not connect to %s; check that the server is running"
                  .formatted(APP, down));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"172.18.0.2", "fd00::2"})
  void aServerWithoutTlsMayBeOnAPrivateNetwork(String address) throws InterruptedException {
    network.resolvesTo(address);

    assertThat(forwardedTo("http://web:8080").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "http://web:8080, 93.184.216.34, give the server's https URL",
    "http://web:8080, 169.254.0.1, outside this machine and private networks",
    "http://localhost:8080, 10.0.0.1, not this machine's"
  })
  void butNowhereElse(String url, String address, String reason) throws InterruptedException {
    network.resolvesTo(address);

    assertRefused(forwardedTo(url), 403, reason);
    assertThat(network.dialled).isEmpty();
  }

  @Test
  void aServerWithTlsMayBeAnywhereThatItsCertificateVouchesFor() throws Exception {
    try (var staging = LoopbackServer.tls()) {
      Site right = Site.server(APP, URI.create("https://docs.test:8443"));
      Site wrong = Site.server("https://wrong.test", URI.create("https://other.test"));
      var remote =
          new Router(web(traffic, right, wrong), new LoopbackNetwork(staging), Requests::patient);

      assertThat(remote.serve(get(APP + "/")).status()).isEqualTo(200);
      assertRefused(remote.serve(get("https://wrong.test/")), 502, "certificate");
    }
  }

  private PageResponse forwardedTo(String url) throws InterruptedException {
    return router(traffic, Site.server(APP, URI.create(url))).serve(get(APP + "/"));
  }

  private Router router(TrafficLog log, Site... sites) {
    return new Router(web(log, sites), network, Requests::patient);
  }
}
