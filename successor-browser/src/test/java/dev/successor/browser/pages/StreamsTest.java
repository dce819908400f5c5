package dev.successor.browser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class StreamsTest extends ControlsInChrome {
  private static final String END = "the end";
  private static final String READ =
      """
      <script>
        async function read(answer) {
          try {
            for await (const text of (await answer).body.pipeThrough(new TextDecoderStream())) log(text);
            log('done');
          } catch (e) { log(e.name) }
        }
      </script>
      """;

  private final BlockingQueue<String> pieces = new LinkedBlockingQueue<>();
  private final List<String> lastEventIds = new CopyOnWriteArrayList<>();

  @Test
  void eventsAreParsedHoweverTheyAreCutAndResumeFromTheLastId() throws Exception {
    stream(app, "/events", "text/event-stream");
    visit(
        """
        <script>
          const source = new EventSource('/events');
          source.onmessage = e => log(JSON.stringify(e.data), e.lastEventId);
          source.addEventListener('tide', e => { log('tide', e.data, source.readyState); source.close() });
          source.onerror = () => log('error', source.readyState);
        </script>
        """);

    pieces.addAll(
        List.of("\ufeffretry: 10\n: idle\n\nid: 4\r", "\ndata: a\rdata\r\nda", "ta:  b\n\n"));
    assertThat(waitFor(view -> lines(view).size() == 1).isSettled()).isTrue();
    pieces.addAll(List.of("id: 5\ndata: lost", END, "event: tide\ndata: high\n\ndata: late\n\n"));

    assertThat(lines(waitFor(view -> lines(view).size() == 3)))
        .containsExactly("\"a\\n\\n b\" 4", "error 0", "tide high 1");
    assertThat(lastEventIds).containsExactly("null", "4");
    until(() -> traffic.reads.stream().filter(url -> url.endsWith("/events")).count() == 2);
  }

  @Test
  void eventsOfAnotherOriginResumeThoughItsServerAnswersNoPreflight() throws Exception {
    other.on(
        "/events",
        exchange -> {
          if (!exchange.getRequestMethod().equals("GET")) {
            TestSite.reply(exchange, 405, "text/plain", "");
            return;
          }
          String last = exchange.getRequestHeaders().getFirst("Last-Event-ID");
          exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
          begin(exchange, "text/event-stream", "retry: 10\nid: 4\ndata: after " + last + "\n\n");
          exchange.close();
        });
    visit(
        """
        <script>
          const source = new EventSource('%s/events');
          let errors = 0;
          source.onmessage = e => log(e.data);
          source.onerror = () => { if (++errors === 2) { source.close(); log('closed') } };
        </script>
        """
            .formatted(OTHER));

    assertThat(lines(waitFor(view -> view.text().contains("closed"))))
        .containsExactly("after null", "after 4", "closed");
  }

  @Test
  void eventSourceGivesUpOnAnAnswerThatIsNoStream() throws Exception {
    visit(
        "<script>const s = new EventSource('/none'); s.onerror = () => log(s.readyState)</script>");

    assertThat(lines(waitFor(view -> !lines(view).isEmpty()))).containsExactly("2");
  }

  @Test
  void answerToAWriteIsReadAsItComesAndTheWriteEndsWithItsHead() throws Exception {
    stream(app, "/chat", "application/x-ndjson");
    visit(
        READ
            + """
            <button class=row onclick="read(fetch('/chat', { method: 'POST', body: 'hi' }).then(r => {
              log(r.status, r.statusText, r.url, r.type, r.headers.get('content-type'), r instanceof Response);
              return r.clone() }))"></button>
            """);

    pieces.add("first");
    act(row(0));
    Observation during = waitFor(view -> view.text().contains("first"));
    assertThat(during.notes()).isEmpty();
    assertThat(traffic.endings).containsExactly(APP + "/chat 200");
    pieces.addAll(List.of("second", END));

    assertThat(lines(waitFor(view -> view.text().contains("done"))))
        .containsExactly(
            "200 OK " + APP + "/chat basic application/x-ndjson true", "first", "second", "done");
    until(() -> traffic.hashes.contains(Sha256.of("firstsecond")));
  }

  @Test
  void slowDocumentIsWaitedForAndHasItsLinksMappedWhoeverAsks() throws Exception {
    app.on(
        "/slow",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, 0);
          write(exchange, "{\"next\": ");
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(700));
          write(exchange, "\"" + app.address() + "/2\"}");
          exchange.close();
        });
    visit(
        """
        <button class=row onclick="fetch('/slow').then(r => r.json()).then(page => log(page.next))"></button>
        <button class=row onclick="x = new XMLHttpRequest(); x.open('GET', '/slow'); x.send();
          x.onload = () => log(JSON.parse(x.response).next)"></button>
        """);

    assertThat(lines(act(row(0)))).containsExactly(APP + "/2");
    assertThat(lines(act(row(1)))).containsExactly(APP + "/2", APP + "/2");
  }

  @Test
  void siteAtItsOwnAddressKeepsItsBodiesWholeOrStreamed() throws Exception {
    String origin = app.address().toString();
    String quoted = origin.replace("127.0.0.1", "localhost") + "/a";
    stream(app, "/feed", "application/json");
    pieces.add(quoted);
    app.page("/", "<p>" + quoted + "</p>" + READ + "<script>read(fetch('/feed'))</script>");

    open(
            Task.web("Read", origin + "/"),
            request -> request.withSites(List.of(Site.forwarded(origin))))
        .start();

    assertThat(lines(waitFor(view -> lines(view).size() == 2))).containsExactly(quoted, quoted);
  }

  @Test
  void abortingOrLeavingClosesTheConnectionInAPageOrAWorker() throws Exception {
    stream(app, "/feed", "text/plain");
    app.page("/next", "Next");
    app.file(
        "/worker.js",
        "text/javascript",
        "fetch('/feed?worker').then(r => r.body.getReader().read()).then(p => postMessage(p.value.length))");
    visit(
        READ
            + """
            <button class=row onclick="read(fetch(new Request('/feed?page', { signal: halt.signal })))"></button>
            <button class=row onclick="halt.abort()"></button>
            <button class=row onclick="(worker = new Worker('/worker.js')).onmessage = e => log(e.data, 'bytes')"></button>
            <a class=row href=/next></a>
            <script>const halt = new AbortController()</script>
            """);

    act(row(0));
    pieces.add("one");
    waitFor(view -> view.text().contains("one"));
    assertThat(lines(act(row(1)))).containsExactly("one", "AbortError");
    until(() -> traffic.reads.contains(APP + "/feed?page"));

    app.on("/feed", exchange -> begin(exchange, "text/plain", "four"));
    act(row(2));
    waitFor(view -> view.text().contains("4 bytes"));
    assertThat(traffic.reads).doesNotContain(APP + "/feed?worker");
    assertThat(act(row(3)).notes()).isEmpty();
    until(() -> traffic.reads.contains(APP + "/feed?worker"));
  }

  @Test
  void answerThatIsCutShortIsAnErrorAndNeverAnEnd() throws Exception {
    stream(app, "/feed", "text/plain");
    pieces.add("half");
    visit(READ + "<script>read(fetch('/feed'))</script>");
    waitFor(view -> view.text().contains("half"));
    List<Note> told = new ArrayList<>();

    app.close();

    Observation last =
        waitFor(
            view -> {
              told.addAll(view.notes());
              return lines(view).size() == 2;
            });
    assertThat(lines(last)).containsExactly("half", "TypeError");
    assertThat(told.toString()).contains("/feed", "cut short");
  }

  @Test
  void anotherOriginsStreamIsReadOnlyWithItsLeave() throws Exception {
    other.on("/private", exchange -> begin(exchange, "text/plain", "secret"));
    other.on(
        "/shared",
        exchange -> {
          exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
          begin(exchange, "text/plain", "shared");
        });
    visit(
        READ
            + """
            <script>
              read(fetch('%1$s/private'));
              read(fetch('%1$s/shared'));
              fetch('%1$s/private', { mode: 'no-cors' }).then(r => log(r.type, r.body, r.statusText));
            </script>
            """
                .formatted(OTHER));

    assertThat(lines(waitFor(view -> lines(view).size() == 3)))
        .map(String::strip)
        .containsExactlyInAnyOrder("TypeError", "shared", "opaque");
    computer.close();
    assertThat(traffic.reads).contains(OTHER + "/shared", OTHER + "/private");
  }

  @Test
  void pageThatDoesNotReadHoldsTheServerBackAndLosesNothing() throws Exception {
    var sent = new AtomicInteger();
    app.on(
        "/large",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          for (; sent.get() < 300; sent.incrementAndGet()) {
            exchange.getResponseBody().write(new byte[100_000]);
          }
          exchange.close();
        });
    visit(
        """
        <button class=row onclick="answer.then(r => r.blob()).then(all => log(all.size))"></button>
        <script>const answer = fetch('/large')</script>
        """);

    act(Action.waitForPage());
    assertThat(sent).hasValueLessThan(200);
    act(row(0));
    assertThat(lines(waitFor(view -> !lines(view).isEmpty()))).containsExactly("30000000");
  }

  /** Answers with the queued pieces, each by itself, until the one that stands for the end. */
  private void stream(TestSite site, String path, String type) {
    site.on(
        path,
        exchange -> {
          lastEventIds.add(String.valueOf(exchange.getRequestHeaders().getFirst("Last-Event-ID")));
          begin(exchange, type, "");
          try {
            for (String piece = pieces.take(); !piece.equals(END); piece = pieces.take()) {
              write(exchange, piece);
              Thread.sleep(30);
            }
            exchange.close();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
  }

  private static void begin(HttpExchange exchange, String type, String text) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(200, 0);
    write(exchange, text);
  }

  private static void write(HttpExchange exchange, String text) throws IOException {
    exchange.getResponseBody().write(text.getBytes(UTF_8));
    exchange.getResponseBody().flush();
  }
}
