package dev.successor.browser.network;

import static dev.successor.browser.network.LoopbackServer.reply;
import static dev.successor.browser.network.Requests.inline;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.browser.LocalChrome;
import dev.successor.internal.Sha256;
import dev.successor.spi.Actuator;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A real browser, whose router can reach nothing but this test's own TLS server. */
@Timeout(120)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CHROME",
    matches = ".+",
    disabledReason = "SUCCESSOR_CHROME does not name an installed Chrome")
class BrokerInBrowserTest {
  private static final String DOCS = "https://docs.test";

  @AutoClose private final LoopbackServer server = LoopbackServer.tls();
  private final TrafficLog traffic = new TrafficLog();

  @Test
  void aPageShowsAListedReadAndIsRefusedARedirectAnExtraQueryAndAWrite() throws Exception {
    serve(
        Map.of(
            "GET /report", reply(200, "Grüße", "Content-Type: text/plain; charset=utf-8"),
            "GET /moved", reply(302, "", "Location: /report")));
    String page =
        """
        <body><script type=module>
        const show = async (path, options) => {
          const response = await fetch('https://docs.test' + path, options);
          return `${response.status} ${await response.text()}`;
        };
        document.body.innerText = [
          await show('/report', {credentials: 'include', headers: {Authorization: 'Bearer x'}}),
          await show('/moved'),
          await show('/report?leak=1'),
          await show('/report', {method: 'PUT', body: 'x'}),
          'done'].join('|');
        </script>
        """;

    Observation seen = browse(inline(traffic, page, DOCS + "/report", DOCS + "/moved"));

    assertThat(seen.text()).isEqualTo("200 Grüße|403 |403 |403 |done");
    assertThat(server.lines()).containsExactly("GET /report", "GET /moved");
    assertThat(server.received.get(0).header("Authorization")).isEmpty();
    assertThat(traffic.lines)
        .containsExactly(
            "read GET https://docs.test/report 200 7 " + Sha256.of("Grüße"),
            "refused GET https://docs.test/moved: the URL redirects (302); list the URL that it"
                + " leads to",
            "refused GET https://docs.test/report?leak=1: the URL is not listed in the task",
            "refused PUT https://docs.test/report: a listed URL takes only GET and HEAD");
  }

  @Test
  void aListedUrlCanBeFetchedHoweverTheBrowserRespellsIt() throws Exception {
    String signs = "!\"$%&'()*+,-.:;<=>@[]^_`{|}~é🌍%7e%zz";
    List<String> listed =
        List.of(
            "HTTPS://:@Docs.Test:443#",
            "https://bücher.test?",
            DOCS + "/a/./b/%2E%2e//c/..",
            DOCS + "/" + signs + "?" + signs + "?/");
    String page =
        listed.stream()
            .map(url -> '"' + url.replace("\"", "\\\"") + '"')
            .collect(
                Collectors.joining(
                    ",",
                    "<body><script>Promise.all([",
                    "].map(async url => (await fetch(url)).status))"
                        + ".then(all => document.body.innerText = all + ' done')</script>"));

    Observation seen = browse(inline(traffic, page, listed.toArray(String[]::new)));

    assertThat(seen.text()).as("%s", traffic.lines).isEqualTo("200,200,200,200 done");
  }

  @Test
  void aPublicOriginsRedirectsAreFollowedOnlyToWhatIsAllowed() throws Exception {
    String page =
        """
        <body><script src=/script></script><script>
        fetch('/away').then(response => document.body.innerText = [word, response.status, 'done'])
        </script>
        """;
    serve(
        Map.of(
            "GET /", reply(301, "", "Location: /page?lang=en"),
            "GET /page?lang=en", reply(200, page, "Content-Type: text/html"),
            "GET /script", reply(302, "", "Location: https://cdn.test/lib.js"),
            "GET /lib.js", reply(200, "word = 'loaded'", "Content-Type: text/javascript"),
            "GET /away", reply(302, "", "Location: https://elsewhere.test/")));

    Observation seen =
        browse(web(traffic, Site.publicReadOnly(DOCS), Site.publicReadOnly("https://cdn.test")));

    assertThat(seen.url()).isEqualTo(DOCS + "/page?lang=en");
    assertThat(seen.text()).isEqualTo("loaded,403,done");
    assertThat(traffic.lines)
        .filteredOn(line -> line.startsWith("refused"))
        .singleElement()
        .asString()
        .startsWith("refused GET https://elsewhere.test/");
  }

  private void serve(Map<String, LoopbackServer.Script> scripts) {
    server.answers(
        (request, socket) ->
            scripts.getOrDefault(request.line(), reply(404, "")).answer(request, socket));
  }

  /** Returns the first view whose text ends in "done". */
  private Observation browse(ComputerRequest request) throws Exception {
    Actuator chrome = LocalChrome.at(Path.of(System.getenv("SUCCESSOR_CHROME")));
    ComputerHandle handle = chrome.allocate();
    try (Computer computer = chrome.open(handle, request)) {
      // By reflection, so that the product has no switch that could lift the address rules.
      Object router = field(computer, "router").get(computer);
      Object transport = field(router, "transport").get(router);
      field(transport, "network").set(transport, new LoopbackNetwork(server));

      Observation seen = computer.start();
      for (int i = 0; i < 30 && !seen.text().endsWith("done"); i++) {
        seen = computer.perform(Action.waitForPage());
      }
      return seen;
    } finally {
      chrome.ensureGone(handle);
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
