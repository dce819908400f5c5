package dev.successor.browser.network;

import static dev.successor.browser.network.LoopbackServer.reply;
import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.lines;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.text;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Site;
import dev.successor.internal.Sha256;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicSiteTest {
  private static final String DOCS = "https://docs.test";

  @AutoClose private final LoopbackServer server = LoopbackServer.tls();
  private final LoopbackNetwork network = new LoopbackNetwork(server);
  private final TrafficLog traffic = new TrafficLog();
  private final Router router =
      new Router(
          web(traffic, Site.publicReadOnly(DOCS), Site.publicReadOnly("https://cdn.test")),
          network,
          Requests::patient);

  @Test
  void readsAnyPathAndQueryWithNoStateInEitherDirection() throws InterruptedException {
    server.answers(
        reply(404, "gone", "Content-Type: text/html", "Set-Cookie: a=1", "X-Frame-Options: DENY"));

    PageResponse response = router.serve(get(DOCS + "/find?q=a%20b", "Cookie: a=1"));

    assertThat(text(response)).isEqualTo("gone");
    assertThat(lines(response.headers()))
        .containsExactly("Content-Type: text/html", "X-Frame-Options: DENY");
    assertThat(server.lines()).containsExactly("GET /find?q=a%20b");
    assertThat(server.received.get(0).header("Cookie")).isEmpty();
    assertThat(traffic.lines)
        .containsExactly("read GET " + DOCS + "/find?q=a%20b 404 4 " + Sha256.of("gone"));
  }

  @Test
  void neverGivesAStreamWhichWouldHaveNoLimitOnItsTimeOrSize() throws InterruptedException {
    server.answers(
        LoopbackServer.raw(
            String.join(
                "\r\n",
                "HTTP/1.1 200 OK",
                "Content-Type: text/event-stream",
                "Transfer-Encoding: chunked",
                "",
                "4",
                "data",
                "0",
                "",
                "")));
    assertThat(text(router.serve(get(DOCS + "/").wantedWhile(new ReadingPage()))))
        .isEqualTo("data");
  }

  @Test
  void isReadOnly() throws InterruptedException {
    assertRefused(router.serve(request("POST", DOCS + "/", "a=1")), 403, "only GET and HEAD");
    assertThat(network.lookups).isEmpty();
  }

  @Test
  void leavesARedirectToTheBrowserAndChecksWhereItLeadsAfresh() throws InterruptedException {
    server.answers(reply(301, "", "Location: https://cdn.test/moved"));
    String next = router.serve(get(DOCS + "/")).header("Location").orElseThrow();
    network.resolvesTo("10.0.0.1");

    assertRefused(router.serve(get(next)), 403, "cdn.test has an address that is not public");
    assertRefused(router.serve(get("https://sub.docs.test/")), 403, "not one of the host's sites");
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:///notes.txt", "fi\tle:///notes.txt", "data:text/html,x", "app:x"})
  void refusesARedirectThatWouldEscapeTheRouter(String location) throws InterruptedException {
    server.answers(reply(302, "", "Location: " + location));

    assertRefused(router.serve(get(DOCS + "/")), 403, "not http or https");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/a b", "/a HTTP/1.1\r\nX: y", "/é"})
  void refusesAPathThatNoBrowserWouldSend(String path) throws InterruptedException {
    assertRefused(router.serve(get(DOCS + path)), 403, "not plain");
    assertThat(network.lookups).isEmpty();
  }

  @Test
  void takesABundleFarLargerThanAListedUrlMayBe() throws InterruptedException {
    server.answers(reply(200, new byte[9_000_000]));

    assertThat(router.serve(get(DOCS + "/bundle.js")).body().size()).isEqualTo(9_000_000);
  }
}
