package dev.successor.browser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pages, tabs, files and requests. */
public abstract class NavigationSuite extends PageSuite {
  @Test
  void inlinePageHasStorageModulesAndHistory() throws Exception {
    Observation first =
        show(
            """
            <button class=row onclick="history.pushState(1, '', '/two')"></button>
            <script type=module>
              localStorage.a = 'stored'; document.cookie = 'b=baked';
              log(localStorage.a, document.cookie, isSecureContext, navigator.onLine);
              onpopstate = () => log('at', location.pathname);
            </script>
            """);

    assertThat(lines(first)).containsExactly("stored b=baked true true");
    assertThat(kinds(act(Action.back()))).containsExactly(Note.Kind.NO_EFFECT);
    assertThat(act(row(0)).url()).endsWith("/two");
    assertThat(lines(act(Action.back(), Action.forward()))).endsWith("at /", "at /two");
    assertThat(kinds(act(Action.forward()))).containsExactly(Note.Kind.NO_EFFECT);
  }

  @Test
  void linksNavigateAndHistoryCrossOrigins() throws Exception {
    other.page(
        "/", "<body bgcolor=blue><button class=row onclick=history.back()>Elsewhere</button>");
    app.slow("/slow", 700, "Slow");
    visit("<a class=row href='" + OTHER + "/'>Home</a>");

    for (int round = 0; round < 3; round++) {
      Observation there = act(row(0));
      assertThat(there.text()).isEqualTo("Elsewhere");
      assertThat(color(there, 500, 500)).isEqualTo(0x0000ff);
      assertThat(act(Action.back()).text()).isEqualTo("Home");
      assertThat(act(Action.forward()).url()).isEqualTo(OTHER + "/");
      assertThat(act(row(0)).text()).isEqualTo("Home");
    }
    assertThat(act(Action.navigate(APP + "/slow")).text()).isEqualTo("Slow");
    assertThat(act(Action.navigate(APP + "/missing")).text()).isEqualTo("none");
  }

  @Test
  void refusedNavigationLeavesThePageAsItWas() throws Exception {
    visit(
        """
        <a class=row href="https://unlisted.invalid/">Out</a><a class=row href="madeup:thing">App</a>
        <form method=post action=/forbidden><button class=row>Post</button></form>
        <button class=row onclick="log('alive')"></button>
        """);

    for (Action leaving : List.of(row(0), row(1), Action.navigate("https://unlisted.invalid/b"))) {
      Observation view = act(leaving);
      assertThat(kinds(view)).containsExactly(Note.Kind.NAVIGATION_REFUSED);
      assertThat(view.url()).isEqualTo(APP + "/");
      assertThat(view.isSettled()).isTrue();
    }
    assertThat(traffic.refusals).hasSize(3);
    assertThat(kinds(act(row(2)))).containsExactly(Note.Kind.WRITE_REFUSED);
    assertThat(lines(act(row(3)))).contains("alive");
    assertThat(app.requested).doesNotContain("/forbidden");
  }

  @Test
  void startPageThatCannotLoadIsAClearError() throws Exception {
    app.on("/", exchange -> exchange.close());
    open(Task.web("Start", APP + "/"));

    assertThatThrownBy(computer::start)
        .isInstanceOf(SuccessorException.class)
        .hasMessageContainingAll("start page", APP);
  }

  @Test
  void formLoginKeepsItsCookieAcrossRedirect() throws Exception {
    app.on(
        "/login",
        exchange -> {
          String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          exchange.getResponseHeaders().add("Set-Cookie", form + "; HttpOnly");
          exchange.getResponseHeaders().add("Location", "/home");
          TestSite.reply(exchange, 303, "text/plain", "");
        });
    app.on(
        "/home",
        exchange ->
            TestSite.reply(
                exchange, 200, "text/html", "Hello " + exchange.getRequestHeaders().get("Cookie")));
    visit("<form method=post action=/login><input class=row name=user></form>");

    Observation home = act(row(0), Action.type("zoë\n"));

    assertThat(home.text()).isEqualTo("Hello [user=zo%C3%AB]");
    assertThat(home.url()).isEqualTo(APP + "/home");
    assertThat(traffic.writes).containsExactly("POST " + APP + "/login");
  }

  @Test
  void newTabIsFollowedAndItsClosingReturnsToTheOpener() throws Exception {
    other.page(
        "/popup",
        """
        <body bgcolor=blue>
        <button class=row onclick="opener?.postMessage('signed in', '*'); window.close()">Popup</button>
        """);
    visit(
        """
        <a class=row target=_blank href="https://other.example/popup">Link</a>
        <button class=row onclick="window.open('https://other.example/popup', '', 'width=300,height=200')"></button>
        <input class=row oninput="log(value)">
        <script>onmessage = e => log(e.data)</script>
        """);

    for (Action opening : List.of(row(0), row(1))) {
      Observation opened = act(opening);
      assertThat(kinds(opened)).containsExactly(Note.Kind.TAB_OPENED);
      assertThat(opened.text()).isEqualTo("Popup");
      assertThat(color(opened, 1000, 750)).isEqualTo(0x0000ff);
      Observation back = act(row(0));
      assertThat(kinds(back)).containsExactly(Note.Kind.TAB_CLOSED);
      assertThat(color(back, 1000, 750)).isEqualTo(0xffffff);
    }
    assertThat(act(Action.click(20, 25, MouseButton.MIDDLE)).text()).isEqualTo("Popup");
    assertThat(kinds(act(Action.back()))).containsExactly(Note.Kind.TAB_CLOSED);
    assertThat(lines(act(row(2), Action.type("k")))).contains("signed in", "k");
  }

  @Test
  void blankTabThatItsOpenerWritesIsShownAndUsable() throws Exception {
    show(
        """
        <button class=row onclick="const page = window.open().document;
          page.write('<button style=height:50px;width:99px onclick=setTimeout(this.append.bind(this),300,42)>Report</button>');
          page.close()"></button>
        """);

    assertThat(act(row(0)).text()).isEqualTo("Report");
    assertThat(act(row(0)).text()).isEqualTo("Report42");
  }

  @Test
  void newTabForUnlistedUrlIsRefused() throws Exception {
    show(
        """
        <a class=row target=_blank href="https://unlisted.invalid/">Link</a>
        <button class=row onclick="window.open('https://unlisted.invalid/')"></button>
        <button class=row onclick="log('alive')"></button>
        """);

    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.TAB_REFUSED);
    assertThat(kinds(act(row(1)))).containsExactly(Note.Kind.TAB_REFUSED);
    assertThat(lines(act(row(2)))).contains("alive");
  }

  @Test
  void newTabThatGetsNoPageIsClosed() throws Exception {
    app.on("/nothing", exchange -> TestSite.reply(exchange, 204, "text/plain", ""));
    visit(
        """
        <a class=row target=_blank href="madeup:thing"></a><a class=row target=_blank href=/nothing></a>
        <button class=row onclick="window.open('about:blank', '', 'noopener')"></button>
        <button class=row onclick="log('alive')"></button>
        """);

    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.NAVIGATION_REFUSED);
    assertThat(act(row(1)).url()).isEqualTo(APP + "/");
    assertThat(act(row(2)).url()).isEqualTo("about:blank");
    assertThat(lines(act(Action.back(), row(3)))).containsExactly("alive");
  }

  @Test
  void downloadsFileChoosersAndPdfsAreNamedAndTheRunGoesOn() throws Exception {
    app.file("/a.pdf", "application/pdf", "%PDF-1.4\n%%EOF");
    app.file("/a.zip", "application/zip", "PK");
    visit(
        """
        <a class=row href=/a.pdf></a><a class=row href=/a.pdf target=_blank></a>
        <a class=row href=/a.zip></a><a class=row href=/a.zip target=_blank></a>
        <a class=row href="data:text/csv,a" download=table.csv></a>
        <input class=row type=file><button class=row onclick="print(); log('alive')"></button>
        """);

    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.PDF_REFUSED);
    assertThat(kinds(act(row(1)))).containsExactly(Note.Kind.PDF_REFUSED);
    assertThat(kinds(act(row(2)))).containsExactly(Note.Kind.DOWNLOAD_REFUSED);
    assertThat(kinds(act(row(3)))).containsExactly(Note.Kind.DOWNLOAD_REFUSED);
    assertThat(act(row(4)).notes())
        .singleElement()
        .asString()
        .contains("download_refused", "table.csv");
    assertThat(kinds(act(row(5)))).containsExactly(Note.Kind.FILE_CHOOSER_REFUSED);
    assertThat(lines(act(row(6)))).contains("alive");
  }

  @Test
  void tabsThatAreClosedAsTheyAreDrawnLeaveTheBrowserWorking() throws Exception {
    app.file("/a.zip", "application/zip", "PK");
    visit("<a class=row href=/a.zip target=_blank>Home</a>");

    for (int round = 0; round < 15; round++) {
      assertThat(act(row(0)).text()).isEqualTo("Home");
    }
  }

  @Test
  void workersGoThroughTheRouterAndUnlentSocketsAndServiceWorkersAreRefused() throws Exception {
    String socket = "ws://" + other.address().getAuthority();
    app.file("/data", "text/plain", "fetched");
    app.file("/sw.js", "text/javascript", "");
    app.file(
        "/worker.js",
        "text/javascript",
        "new WebSocket('"
            + socket
            + "/from-worker').onclose = async () =>"
            + " postMessage(await (await fetch('/data')).text() + ' ' + navigator.onLine)");
    app.file(
        "/shared.js",
        "text/javascript",
        "onconnect = e => fetch('/data').then(r => e.ports[0].postMessage('shared ' + r.status))");
    app.file(
        "/page.js",
        "text/javascript",
        """
              new Worker('/worker.js').onmessage = e => log(e.data);
              new SharedWorker('/shared.js').port.onmessage = e => log(e.data);
              new WebSocket('%s/from-page').onclose = () => log('no socket');
              navigator.serviceWorker.register('/sw.js').catch(() => log('no service worker'));
              fetch('%s/direct', { mode: 'no-cors' }).finally(() => log('tried'));
            """
            .formatted(socket, other.address()));
    Observation view = visit("<script src=/page.js></script>");
    for (int waits = 0; waits < 60 && lines(view).size() < 5; waits++) {
      view = act(Action.waitForPage());
    }

    assertThat(lines(view))
        .containsExactlyInAnyOrder(
            "fetched true", "shared 200", "no socket", "no service worker", "tried");
    assertThat(traffic.reads).contains(APP + "/worker.js", APP + "/data");
    assertThat(String.join("\n", traffic.refusals))
        .contains(
            "/from-page the app gave out",
            "/from-worker the app gave out",
            "/sw.js service",
            "/direct");
    assertThat(other.requested).isEmpty();
  }

  @Test
  void answerOf60MegabytesArrivesWholeAndALargerOneIsRefusedByName() throws Exception {
    for (int megabytes : List.of(60, 65)) {
      app.on(
          "/" + megabytes,
          exchange -> {
            // With no length it would be passed on as a stream, which has no limit of its own.
            exchange.sendResponseHeaders(200, megabytes * 1_000_000L);
            try (exchange) {
              for (int sent = 0; sent < megabytes; sent++) {
                exchange.getResponseBody().write(new byte[1_000_000]);
              }
            }
          });
    }
    visit(
        """
        <script>const get = path => fetch(path).then(r => r.arrayBuffer()).then(b => log(b.byteLength))</script>
        <button class=row onclick="get('/65')"></button><button class=row onclick="get('/60')"></button>
        """);

    var told = new StringBuilder(notes(act(row(0))));
    waitFor(view -> !told.append(notes(view)).isEmpty() && lines(view).contains("0"));
    assertThat(told).contains("read_refused", "/65", "64,000,000 bytes");
    act(row(1));
    assertThat(lines(waitFor(view -> lines(view).size() == 2))).endsWith("60000000");
  }
}
