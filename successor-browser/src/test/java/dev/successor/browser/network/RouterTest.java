package dev.successor.browser.network;

import static dev.successor.browser.network.Requests.assertRefused;
import static dev.successor.browser.network.Requests.get;
import static dev.successor.browser.network.Requests.inline;
import static dev.successor.browser.network.Requests.request;
import static dev.successor.browser.network.Requests.text;
import static dev.successor.browser.network.Requests.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.spi.ComputerRequest;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
  private static final String PAGE = "https://task.successor.invalid/";

  private final TrafficLog traffic = new TrafficLog();
  private final Router router = new Router(inline(traffic, "<p>Grüße 🌍"));

  @Test
  void servesAnInlinePageAsUtf8AtAnOriginOfItsOwn() throws InterruptedException {
    PageResponse page = router.serve(get(router.startUrl()));

    assertThat(router.startUrl()).isEqualTo(PAGE);
    assertThat(text(page)).isEqualTo("<p>Grüße 🌍");
    assertThat(page.header("Content-Type")).hasValue("text/html; charset=utf-8");
    assertThat(router.allowsPage(PAGE + "?from=form#top")).isTrue();
    assertThat(traffic.lines).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://elsewhere.test/",
        "https://elsewhere.test/favicon.ico",
        "https://task.successor.invalid/app.js",
        "https://task.successor.invalid/favicon.ico?data",
        "https://task.successor.invalid:8443/",
        "https://task.successor.invalid.elsewhere.test/",
        "https://task.successor.invalid@elsewhere.test/",
        "http://task.successor.invalid/",
        "file:///notes.txt",
        ""
      })
  void refusesAndRecordsEverythingElse(String url) throws InterruptedException {
    PageResponse response = router.serve(get(url));

    assertThat(router.allowsPage(url)).isFalse();
    assertThat(response.status()).isEqualTo(403);
    assertThat(traffic.lines)
        .containsExactly("refused GET " + url + ": " + response.refusal().orElseThrow());
  }

  @Test
  void refusesAWriteToTheInlinePage() throws InterruptedException {
    assertRefused(router.serve(request("POST", PAGE, "a=1")), 403, "only GET and HEAD");
  }

  @Test
  void theBrowsersOwnIconRequestAlarmsNobody() throws InterruptedException {
    PageResponse icon = router.serve(get(PAGE + "favicon.ico"));

    assertThat(icon.status()).isEqualTo(204);
    assertThat(icon.refusal()).isEmpty();
    assertThat(traffic.lines).isEmpty();
  }

  @Test
  void anInlineTaskNeverGetsSites(@TempDir Path folder) throws InterruptedException {
    var sites = List.of(Site.folder("https://app.test", folder));
    var withSites = new Router(inline(traffic, "<p>").withSites(sites));

    assertThat(withSites.allowsPage("https://app.test/")).isFalse();
    assertRefused(withSites.serve(get("https://app.test/")), 403, "not listed");
  }

  @Test
  void aWebTaskHasNoInlinePage(@TempDir Path folder) {
    var site = new Router(web(traffic, Site.folder("https://app.test", folder)));

    assertThat(site.startUrl()).isEqualTo("https://app.test/");
    assertThat(site.allowsPage(PAGE)).isFalse();
  }

  @Test
  void refusesToStartWhatCouldNotBeServed(@TempDir Path folder) {
    Site site = Site.folder("https://app.test", folder);

    assertInvalid(web(traffic, site).withSites(List.of()), "add a site for https://app.test");
    assertInvalid(web(traffic, site, site), "two sites have the origin https://app.test");
    assertInvalid(
        web(traffic, Site.folder("https://app.test", folder.resolve("dist"))), "dist is not one");
  }

  @Test
  void refusesAnOverlongUrlAndAnythingAfterClosing() throws InterruptedException {
    assertRefused(router.serve(get(PAGE + "?" + "a".repeat(70_000))), 403, "longer than 65536");
    router.close();
    assertRefused(router.serve(get(PAGE)), 403, "the run has ended");
  }

  @Test
  void settingsBindTheLimitsOfTheTaskFormat() {
    assertThat(Router.settings().object("listed_urls"))
        .hasToString(
            "{\"max_body_bytes\":1500000,\"max_milliseconds\":8000,\"max_requests\":128,"
                + "\"max_total_bytes\":8000000}");
  }

  @Test
  void loadsNoHttpOrTlsCodeUntilSomethingIsFetched() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    List<String> loaded = new ArrayList<>();
    try (var loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            loaded.add(name);
            return super.loadClass(name, resolve);
          }
        }) {
      var start = loader.loadClass(InlineStart.class.getName()).getConstructor().newInstance();

      assertThat(((Callable<?>) start).call()).isEqualTo(200);
    }
    assertThat(loaded)
        .contains(Router.class.getName())
        .noneMatch(name -> name.startsWith("org.apache") || name.endsWith("SSLContext"));
  }

  /** All that a task with a listed URL asks of a router before its page fetches anything. */
  public static final class InlineStart implements Callable<Integer> {
    @Override
    public Integer call() throws InterruptedException {
      try (var router = new Router(inline(new TrafficLog(), "<p>", "https://docs.test/"))) {
        return router.serve(get(router.startUrl())).status();
      }
    }
  }

  private static void assertInvalid(ComputerRequest computer, String message) {
    assertThatThrownBy(() -> new Router(computer))
        .isInstanceOfSatisfying(
            SuccessorException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_INPUT))
        .hasMessageContaining(message);
  }
}
