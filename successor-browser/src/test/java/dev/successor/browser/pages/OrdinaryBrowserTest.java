package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.spi.Region;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class OrdinaryBrowserTest extends ControlsInChrome {
  private final Map<String, String> metadata = new ConcurrentHashMap<>();

  @Test
  void localeAndTimeZoneHoldInFramesWorkersAndNewTabs() throws Exception {
    String facts =
        "[navigator.language, (1234.5).toLocaleString(), new Date(0).getHours()].join(' ')";
    String expected = "de-AT 1\u00a0234,5 5";
    other.page("/", "<script>log(" + facts + ")</script>");
    app.on(
        "/language",
        exchange ->
            TestSite.reply(
                exchange,
                200,
                "text/plain",
                exchange.getRequestHeaders().getFirst("Accept-Language")));
    app.page(
        "/",
        """
        <a class=row target=_blank href=%2$s></a><input class=row type=date oninput=log(value)>
        <script>
          log(%1$s);
          new Worker(URL.createObjectURL(new Blob([`postMessage(%1$s)`]))).onmessage = e => log(e.data);
          fetch('/language').then(r => r.text()).then(log);
        </script>
        """
            .formatted(facts, OTHER));
    Region region =
        Region.UNSET
            .withLocale(Locale.forLanguageTag("de-AT"))
            .withTimeZone(ZoneId.of("Asia/Kolkata"));
    open(Task.web("Test the site", APP + "/"), request -> request.withRegion(region)).start();

    assertThat(lines(waitFor(view -> lines(view).size() == 3)))
        .containsExactlyInAnyOrder(expected, expected, "de-AT,de;q=0.9");
    assertThat(act(row(1), Action.type("2031-12-04")).text()).contains("2031-12-04");
    assertThat(lines(act(row(0)))).containsExactly(expected);
    assertThat(act(Action.back()).url()).isEqualTo(APP + "/");
  }

  @Test
  void requestsSayWhoMadeThemAndNeverPassAnotherSitesForTheSitesOwn() throws Exception {
    for (String path : List.of("/style", "/image", "/data", "/frame", "/bare", "/back", "/form")) {
      app.on(path, this::remember);
    }
    app.on("/typed", this::remember);
    other.on(
        "/bounce",
        exchange -> {
          exchange.getResponseHeaders().set("Location", APP + "/back");
          TestSite.reply(exchange, 302, "text/plain", "");
        });
    other.page(
        "/",
        """
        <meta name=referrer content=no-referrer><img src=%1$s/bare>
        <form method=post action=%1$s/form><button class=row style=position:fixed;top:0></button></form>
        """
            .formatted(APP));
    visit(
        """
        <link rel=stylesheet href=/style><img src=/image><img src=%s/bounce><iframe src=/frame></iframe>
        <script>fetch('/data', { method: 'POST' })</script>
        """
            .formatted(OTHER));

    act(Action.navigate(OTHER + "/"), row(0), Action.navigate(APP + "/typed"));

    assertThat(metadata)
        .containsOnly(
            Map.entry("/style", "same-origin no-cors style null"),
            Map.entry("/image", "same-origin no-cors image null"),
            Map.entry("/data", "same-origin cors empty null"),
            Map.entry("/frame", "same-origin navigate iframe null"),
            Map.entry("/back", "cross-site no-cors image null"),
            Map.entry("/bare", "null no-cors image null"),
            Map.entry("/form", "null navigate document ?1"),
            Map.entry("/typed", "none navigate document ?1"));
  }

  @Test
  void clipboardServesScriptsAndKeysAndIsEmptyInTheNextRun() throws Exception {
    String page =
        """
        <button class=row onclick="navigator.clipboard.readText().then(text => log(`[${text}]`), log)"></button>
        <button class=row onclick="navigator.clipboard.writeText('żółw').then(() => log('copied'), log)"></button>
        <input class=row onpaste="log(event.clipboardData.getData('text'))">
        """;
    visit(page);
    Observation view =
        act(row(1), row(2), key("CTRL+V"), Action.type("!"), key("CTRL+A"), key("CTRL+C"), row(0));
    assertThat(lines(view)).containsExactly("copied", "żółw", "[żółw!]");

    visit(page);
    assertThat(lines(act(row(0)))).containsExactly("[]");
  }

  @Test
  void uncaughtErrorsAreNotedAndCaughtOnesAreNot() throws Exception {
    app.file("/cart.js", "text/javascript", "\nfunction order() { basket.add() }");
    Observation first =
        visit(
            """
            <script src=/cart.js?v=2></script>
            <button class=row onclick=order()></button>
            <button class=row onclick="Promise.reject(new RangeError('too many'))"></button>
            <button class=row onclick="throw 'word '.repeat(999)"></button>
            <button class=row onclick="try { order() } catch {} console.error('logged')"></button>
            <button class=row onclick="new Worker(window.URL.createObjectURL(new Blob(['lost()'])))"></button>
            """);

    assertThat(first.notes()).isEmpty();
    assertThat(act(row(0)).notes())
        .containsExactly(
            Note.of(
                Note.Kind.SCRIPT_ERROR,
                "A script failed at " + APP + "/cart.js:2: ReferenceError: basket is not defined"));
    assertThat(notes(act(row(1)))).contains("RangeError: too many");
    assertThat(notes(act(row(2)))).contains("word …").hasSizeLessThan(600);
    assertThat(act(row(3)).notes()).isEmpty();
    if (!notes(act(row(4))).contains("lost is not defined")) {
      waitFor(view -> notes(view).contains("lost is not defined"));
    }
  }

  @Test
  void inlineTaskHasNoneOfIt() throws Exception {
    show(
        """
        <button class=row onclick="navigator.clipboard.readText().catch(e => log(e.name)); missing()"></button>
        """);

    Observation view = act(row(0));

    assertThat(lines(view)).containsExactly("NotAllowedError");
    assertThat(view.notes()).isEmpty();
  }

  private void remember(HttpExchange exchange) throws IOException {
    metadata.put(
        exchange.getRequestURI().getPath(),
        Stream.of("Site", "Mode", "Dest", "User")
            .map(name -> exchange.getRequestHeaders().getFirst("Sec-Fetch-" + name))
            .collect(Collectors.joining(" ")));
    TestSite.reply(exchange, 200, "text/html", "Here");
  }
}
