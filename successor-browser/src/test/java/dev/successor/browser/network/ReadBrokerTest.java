package dev.successor.browser.network;

import static dev.successor.browser.network.LoopbackServer.raw;
import static dev.successor.browser.network.LoopbackServer.reply;
import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.inline;
import static dev.successor.browser.network.Requests.lines;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.internal.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadBrokerTest {
  private static final String REPORT = "https://docs.test/report?year=2026";

  @AutoClose private final LoopbackServer server = LoopbackServer.tls();
  private final LoopbackNetwork network = new LoopbackNetwork(server);
  private final TrafficLog traffic = new TrafficLog();
  private final Router router = listing(REPORT);

  @Test
  void readsAListedUrlFromThePinnedAddressAndRecordsIt() throws InterruptedException {
    assertThat(text(router.serve(get(REPORT)))).isEqualTo("hello");

    assertThat(server.lines()).containsExactly("GET /report?year=2026");
    assertThat(network.lookups).containsExactly("docs.test");
    assertThat(network.dialled).containsExactly(LoopbackNetwork.PUBLIC_ADDRESS + " 443");
    assertThat(traffic.lines)
        .containsExactly("read GET " + REPORT + " 200 5 " + Sha256.of("hello"));
  }

  @Test
  void answersHeadWithNoBody() throws InterruptedException {
    PageResponse response = router.serve(request("HEAD", REPORT, ""));

    assertThat(response.status()).isEqualTo(200);
    assertThat(response.body().size()).isZero();
    assertThat(server.lines()).containsExactly("HEAD /report?year=2026");
  }

  @Test
  void forwardsNothingOfThePagesAndOnlyTheTypeOfTheServers() throws InterruptedException {
    server.answers(reply(200, "hello", "Set-Cookie: id=1", "Refresh: 0", "Content-Type: text/csv"));
    String[] headers = {"Cookie: a=1", "Authorization: Bearer x", "Referer: x", "User-Agent: x"};

    router.serve(request("GET", REPORT, "body", headers));
    PageResponse second = router.serve(request("GET", REPORT, "body", headers));

    assertThat(lines(second.headers())).containsExactly("Content-Type: text/csv");
    assertThat(server.received.get(1).body()).isEmpty();
    assertThat(lines(server.received.get(1).headers()))
        .containsExactlyInAnyOrder(
            "Host: docs.test",
            "User-Agent: Successor",
            "Accept: */*",
            "Accept-Encoding: gzip",
            "Connection: close");
  }

  @Test
  void anUntypedBodyIsOpaqueBytes() throws InterruptedException {
    server.answers(reply(200, "<script>"));

    assertThat(router.serve(get(REPORT)).header("Content-Type"))
        .hasValue("application/octet-stream");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      quoteCharacter = '~',
      textBlock =
          """
          https://docs.test https://docs.test/ /
          HTTPS://Docs.Test:443?q https://docs.test/?q /?q
          https://:@docs.test:/a# https://docs.test/a /a
          https://docs.test/a/./b/%2E%2e/c/.. https://docs.test/a/ /a/
          https://docs.test//a? https://docs.test//a? //a?
          https://docs.test/é{'}?é{'} https://docs.test/%C3%A9%7B'%7D?%C3%A9{%27} /%C3%A9%7B'%7D?%C3%A9{%27}
          https://docs.test/a|b https://docs.test/a|b /a%7Cb
          https://bücher.test/ https://xn--bcher-kva.test/ /
          """)
  void allowsForWhatABrowserDoesToAUrl(String listed, String requested, String sent)
      throws InterruptedException {
    assertThat(listing(listed).serve(get(requested)).refusal()).isEmpty();
    assertThat(server.lines()).containsExactly("GET " + sent);
  }

  @Test
  void neverTakesAListedHostForADifferentOne() {
    assertThat(listing("https://faß.test/").allowsPage("https://fass.test/")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://docs.test/report?year=2026&leak=1",
        "https://docs.test/report",
        "https://docs.test/report/?year=2026",
        "https://docs.test/Report?year=2026",
        "https://docs.test/%72eport?year=2026",
        "https://docs.test:444/report?year=2026",
        "https://user@docs.test/report?year=2026",
        "https://leak.docs.test/report?year=2026",
        "http://docs.test/report?year=2026"
      })
  void refusesAnyOtherUrlWithoutEvenALookup(String url) throws InterruptedException {
    assertRefused(router.serve(get(url)), 403, "the URL is not");
    assertThat(network.lookups).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "PATCH", "DELETE", "OPTIONS", "get"})
  void refusesAnyOtherMethod(String method) throws InterruptedException {
    assertRefused(router.serve(request(method, REPORT, "")), 403, "only GET and HEAD");
    assertThat(network.lookups).isEmpty();
    assertThat(traffic.lines).singleElement().asString().startsWith("refused " + method);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"127.0.0.1", "10.0.0.1", "224.0.0.1", "::ffff:10.0.0.1", "64:ff9b::a00:1"})
  void oneAddressThatIsNotPublicCondemnsTheName(String address) throws InterruptedException {
    network.resolvesTo(LoopbackNetwork.PUBLIC_ADDRESS, address);

    assertRefused(router.serve(get(REPORT)), 403, "docs.test has an address that is not public");
    assertThat(network.dialled).isEmpty();
  }

  @Test
  void aNameThatTurnsPrivateIsCaughtOnTheNextRead() throws InterruptedException {
    assertThat(router.serve(get(REPORT)).status()).isEqualTo(200);
    network.resolvesTo("192.168.0.1");

    assertRefused(router.serve(get(REPORT)), 403, "not public");
    assertThat(network.dialled).hasSize(1);
  }

  @Test
  void saysWhenANameDoesNotResolve() throws InterruptedException {
    network.resolvesTo();

    assertRefused(router.serve(get(REPORT)), 502, "docs.test could not be resolved");
  }

  @Test
  void refusesACertificateForAnotherName() throws InterruptedException {
    String url = "https://other.test/";

    assertRefused(listing(url).serve(get(url)), 502, "certificate is not one for other.test");
    assertThat(server.received).isEmpty();
  }

  @Test
  void refusesACertificateThatTheJvmDoesNotTrust() throws InterruptedException {
    var systemTrust =
        new LoopbackNetwork(server) {
          @Override
          public SSLSocketFactory tls() throws IOException {
            return new SystemNetwork().tls();
          }
        };
    var strict = new Router(inline(traffic, "<p>", REPORT), systemTrust, Requests::patient);

    assertRefused(strict.serve(get(REPORT)), 502, "that the JVM trusts");
    assertThat(server.received).isEmpty();
  }

  @Test
  void neverAsksForAProxy() throws InterruptedException {
    List<URI> asked = new ArrayList<>();
    ProxySelector original = ProxySelector.getDefault();
    ProxySelector.setDefault(
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI uri) {
            asked.add(uri);
            return List.of(Proxy.NO_PROXY);
          }

          @Override
          public void connectFailed(URI uri, SocketAddress address, IOException e) {}
        });
    try {
      assertThat(router.serve(get(REPORT)).status()).isEqualTo(200);
    } finally {
      ProxySelector.setDefault(original);
    }
    assertThat(asked).isEmpty();
  }

  @Test
  void refusesARedirectEvenToAListedUrl() throws InterruptedException {
    server.answers(reply(302, "", "Location: " + REPORT));

    assertRefused(router.serve(get(REPORT)), 403, "redirects (302)");
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {206, 404, 429, 503})
  void passesOnOnly200AndNeverRetries(int status) throws InterruptedException {
    server.answers(reply(status, "no", "Retry-After: 0"));

    assertRefused(router.serve(get(REPORT)), 403, "answered " + status);
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not http\r\n\r\n",
        "HTTP/1.1 999 X\r\n\r\n",
        "HTTP/1.1 200 X\r\nContent-Length: 9\r\n\r\nshort",
        "HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nshort\r\n",
        "HTTP/1.1 200 X\r\nContent-Encoding: gzip\r\n\r\nnot gzip",
        "HTTP/1.1 200 X\r\nContent-Encoding: br\r\n\r\nnot asked for"
      })
  void aBrokenAnswerIsAFailureAndNeverAPartialRead(String answer) throws InterruptedException {
    server.answers(raw(answer));

    assertThat(router.serve(get(REPORT)).status()).isEqualTo(502);
    assertThat(server.received).hasSize(1);
    assertThat(traffic.lines).singleElement().asString().startsWith("refused");
  }

  @Test
  void refusesHeadersWithoutEnd() throws InterruptedException {
    server.answers(raw("HTTP/1.1 200 X\r\n" + "A: b\r\n".repeat(1000) + "\r\n"));
    assertRefused(router.serve(get(REPORT)), 502, "malformed");

    server.answers(raw("HTTP/1.1 200 X\r\nA: " + "b".repeat(100_000) + "\r\n\r\n"));
    assertRefused(router.serve(get(REPORT)), 502, "malformed");
  }

  @Test
  void measuresABodyAfterDecompression() throws Exception {
    server.answers(reply(200, gzip(1_500_000), "Content-Encoding: gzip"));
    assertThat(router.serve(get(REPORT)).body().open()).hasBinaryContent(new byte[1_500_000]);

    server.answers(reply(200, gzip(1_500_001), "Content-Encoding: gzip"));
    assertRefused(router.serve(get(REPORT)), 403, "over the limit of 1,500,000 bytes");
  }

  @Test
  void stopsReadingABodyWithoutEnd() throws InterruptedException {
    server.answers(
        (request, socket) -> {
          raw("HTTP/1.1 200 X\r\n\r\n").answer(request, socket);
          while (true) {
            socket.getOutputStream().write(new byte[16_384]);
          }
        });

    assertRefused(router.serve(get(REPORT)), 403, "over the limit of 1,500,000 bytes");
  }

  @Test
  void limitsTheRunsTotal() throws Exception {
    server.answers(reply(200, gzip(1_000_000), "Content-Encoding: gzip"));
    for (int i = 0; i < 8; i++) {
      assertThat(router.serve(get(REPORT)).status()).isEqualTo(200);
    }
    server.answers(reply(200, "x"));

    assertRefused(router.serve(get(REPORT)), 403, "total of 8,000,000 bytes");
  }

  @Test
  void countsEveryAdmittedRequestWhateverBecomesOfIt() throws InterruptedException {
    network.resolvesTo();
    for (int i = 0; i < 128; i++) {
      router.serve(get(REPORT));
    }

    assertRefused(router.serve(get(REPORT)), 403, "all of its 128 reads of listed URLs");
    assertThat(network.lookups).hasSize(128);
  }

  private Router listing(String url) {
    return new Router(inline(traffic, "<p>", url), network, Requests::patient);
  }

  private static byte[] gzip(int zeros) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(new byte[zeros]);
    }
    return bytes.toByteArray();
  }
}
