package dev.successor.testkit;

import com.sun.net.httpserver.HttpExchange;
import dev.successor.api.Site;
import dev.successor.testkit.LoopbackServer.Handler;
import dev.successor.testkit.LoopbackServer.Received;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/**
 * The servers of {@link ActuatorContract}: two that are lent and show a form, and one that is not.
 */
final class ContractSite implements AutoCloseable {
  static final String ORIGIN = "https://app.test";
  static final String OTHER_ORIGIN = "https://other.test";

  // Its rows are those of FormControl.
  private static final String FORM =
      """
      <!doctype html>
      <style>
        body { margin: 0; height: 100vh; display: grid; grid-auto-rows: minmax(0, 1fr) }
        body > * { width: 100%; height: 100%; margin: 0; box-sizing: border-box }
      </style>
      <textarea id="notes" aria-label="Notes"></textarea>
      <input id="password" type="password" aria-label="Password">
      <iframe src="OTHER/comment"></iframe>
      <button onclick="send()">Send</button>
      <button onclick="fetch(location.href, {method: 'DELETE'})">Delete</button>
      <button onclick="sendAndAbort()">Send and abort</button>
      <button onclick="sendElsewhere()">Send elsewhere</button>
      <script>
        let comment = '', sentNotes = '';
        onmessage = event => { comment = event.data; };
        onpagehide = () => { if (notes.value != sentNotes) navigator.sendBeacon(location.href, form()); };
        function form() {
          sentNotes = notes.value;
          return new URLSearchParams({Notes: notes.value, Password: password.value, Comment: comment});
        }
        function send(signal) {
          fetch(location.href, {method: 'POST', body: form(), signal});
        }
        function sendAndAbort() {
          const write = new AbortController();
          send(write.signal);
          fetch('/abort').then(() => write.abort());
        }
        function sendElsewhere() {
          new Image().src = 'UNLENT/image';
          fetch('UNLENT/write', {method: 'POST', mode: 'no-cors'});
          fetch('/redirect', {mode: 'no-cors'});
          new WebSocket('UNLENT/socket'.replace('http', 'ws'));
        }
      </script>
      """;
  private static final String COMMENT =
      """
      <!doctype html>
      <input aria-label="Comment" style="position: fixed; inset: 0; width: 100%; height: 100%"
          oninput="parent.postMessage(this.value, '*')">
      """;

  final ContractTraffic traffic = new ContractTraffic();
  final LoopbackServer unlent = new LoopbackServer(LoopbackServer.answering(200));
  private final List<Received> writes = new CopyOnWriteArrayList<>();
  private final List<Received> unreserved = new CopyOnWriteArrayList<>();
  private final CountDownLatch abort = new CountDownLatch(1);
  private volatile Handler onWrite = LoopbackServer.answering(201);
  private final LoopbackServer app = new LoopbackServer(this::serve);
  private final LoopbackServer other = new LoopbackServer(this::serve);

  List<Site> sites() {
    return List.of(
        Site.server(ORIGIN, URI.create(app.origin())),
        Site.server(OTHER_ORIGIN, URI.create(other.origin())));
  }

  void onWrite(Handler handler) {
    onWrite = handler;
  }

  /** Lets the page go on to abort the write of its Send and abort button. */
  void letPageAbort() {
    abort.countDown();
  }

  boolean wasRead() {
    return !app.received().isEmpty();
  }

  List<Received> writes() {
    return List.copyOf(writes);
  }

  /** Returns the writes that arrived when there was no unused reservation. */
  List<Received> unreservedWrites() {
    return List.copyOf(unreserved);
  }

  @Override
  public void close() {
    traffic.reservations.forEach(ContractTraffic.Reservation::refuse);
    List.of(app, other, unlent).forEach(LoopbackServer::close);
  }

  private void serve(Received request, HttpExchange exchange)
      throws IOException, InterruptedException {
    if (!request.method().equals("GET")) {
      noteWrite(request);
      onWrite.handle(request, exchange);
    } else if (request.path().equals("/redirect")) {
      LoopbackServer.redirectingTo(unlent.origin() + "/redirected").handle(request, exchange);
    } else {
      if (request.path().equals("/abort")) {
        abort.await();
      }
      String page = request.path().equals("/comment") ? COMMENT : FORM;
      LoopbackServer.reply(
          exchange,
          200,
          "text/html; charset=utf-8",
          page.replace("OTHER", OTHER_ORIGIN).replace("UNLENT", unlent.origin()));
    }
  }

  private synchronized void noteWrite(Received write) {
    long granted =
        traffic.reservations.stream().filter(ContractTraffic.Reservation::isGranted).count();
    if (writes.size() >= granted) {
      unreserved.add(write);
    }
    writes.add(write);
  }
}
