package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.api.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class SocketsTest extends ControlsInChrome {
  private static final String DIAL =
      """
      <script>
        function dial(url, protocols) {
          const socket = new WebSocket(url, protocols);
          socket.onmessage = e => log(e.data);
          socket.addEventListener('close', e => log('closed', e.code, e.wasClean, e.reason));
          return socket;
        }
        const say = (url, words) => dial(url).onopen = e => e.target.send(words);
      </script>
      """;

  private final SocketServer server = new SocketServer();

  @AfterEach
  void stopServer() throws IOException {
    server.close();
  }

  @Test
  void textAndBinaryCrossInOrderWithTheSubprotocolAndTheCloseCode() throws Exception {
    server.on(
        "/talk",
        peer -> {
          peer.accept("Sec-WebSocket-Protocol: second");
          peer.echo();
        });
    start(
        """
        <button class=row onclick="socket.close(4001, 'ciao')"></button>
        <script>
          const socket = dial('/talk?room=1', ['first', 'second']), got = [];
          socket.binaryType = 'arraybuffer';
          socket.onopen = () => {
            log(socket.protocol, socket.readyState === WebSocket.OPEN, socket.url);
            const reused = new Uint8Array([9, 0, 255, 9]);
            socket.send(new Blob([new Uint8Array([1, 2])]));
            socket.send('žluť 🐟');
            socket.send(reused.subarray(1, 3));
            reused.fill(7);
            socket.send('');
            socket.send('x'.repeat(3e6));
          };
          socket.onmessage = ({ data }) =>
            log(typeof data !== 'string' ? new Uint8Array(data) : data.length > 99 ? data.length : `[${data}]`);
        </script>
        """);

    waitFor(view -> view.text().contains("3000000"));
    Observation closed = until(act(row(0)), "closed");

    assertThat(lines(closed))
        .containsExactly(
            "second true wss://app.test/talk?room=1",
            "1,2",
            "[žluť 🐟]",
            "0,255",
            "[]",
            "3000000",
            "closed 4001 true ciao");
    assertThat(closed.notes()).isEmpty();
    assertThat(server.peers.get(0).target).isEqualTo("/talk?room=1");
    assertThat(traffic.endings).containsExactly("wss://app.test/talk?room=1 101");
    assertThat(traffic.sockets).containsExactly("sent 5, received 5, closed 4001");
  }

  @Test
  void replyToAClickIsInItsViewAndAnOpenSocketLetsThePageSettle() throws Exception {
    start("<button class=row onclick=\"say('/echo', 'pong')\"></button>");

    Observation view = until(act(row(0)), "pong");

    assertThat(lines(view)).containsExactly("pong");
    assertThat(act(Action.screenshot()).isSettled()).isTrue();
  }

  @Test
  void handshakeIsTheServersOwnAndTakesAndSetsCookies() throws Exception {
    server.pageHeaders = "Set-Cookie: id=7; HttpOnly\r\nSet-Cookie: else=1; Path=/else\r\n";
    server.on(
        "/first",
        peer -> {
          // The first frame comes in one packet with the head.
          peer.raw(peer.acceptance("Set-Cookie: node=b; HttpOnly; Path=/") + "\u0081\u0002hi");
          peer.echo();
        });
    start(
        "<script>dial('/first').onmessage = e => say('/echo', e.data + document.cookie)</script>");

    assertThat(lines(waitFor(view -> view.text().contains("hi")))).containsExactly("hi");
    assertThat(server.peers.get(0).headers)
        .containsEntry("Cookie", "id=7")
        .containsEntry("X-Key", "k3y-of-the-site")
        .containsEntry("Origin", server.address().toString())
        .containsEntry("Host", server.address().getAuthority())
        .containsEntry("Accept-Language", "en-US,en;q=0.9")
        .hasEntrySatisfying("User-Agent", agent -> assertThat(agent).contains("Chrome"));
    assertThat(server.peers.get(1).headers.get("Cookie")).contains("id=7", "node=b");
  }

  @Test
  void framesAndWorkersHaveSocketsAndAnotherSiteGetsOnlyTheCookiesMeantForIt() throws Exception {
    server.pageHeaders = "Set-Cookie: lax=1\r\nSet-Cookie: any=1; SameSite=None; Secure\r\n";
    String script =
        "s = new WebSocket('wss://app.test/echo?%1$s'); s.onopen = () => s.send('%1$s');"
            + " s.onmessage = e => %2$s;";
    String toParent = "parent.postMessage(e.data, '*')";
    other.page("/", "<script>" + script.formatted("other", toParent) + "</script>");
    server.on(
        "/shared.js",
        peer ->
            peer.raw(
                "HTTP/1.1 200 OK\r\nContent-Type: text/javascript\r\n\r\nonconnect = c => {"
                    + script.formatted("shared", "c.ports[0].postMessage(e.data)")
                    + "}"));
    start(
        """
        <script>
          onmessage = e => log(e.data);
          new Worker(URL.createObjectURL(new Blob([`%s`]))).onmessage = onmessage;
          new SharedWorker('/shared.js').port.onmessage = onmessage;
        </script>
        <iframe srcdoc="<script>%s</script>"></iframe>
        <iframe sandbox=allow-scripts srcdoc="<script>%s</script>"></iframe>
        <iframe src=%s></iframe>
        """
            .formatted(
                script.formatted("worker", "postMessage(e.data)"),
                script.formatted("frame", toParent),
                script.formatted("sandbox", toParent),
                OTHER));

    assertThat(lines(waitFor(view -> lines(view).size() == 5)))
        .containsExactlyInAnyOrder("worker", "shared", "frame", "sandbox", "other");
    assertThat(server.peers)
        .map(peer -> peer.target + " " + peer.headers.get("Origin") + " " + hasLax(peer))
        .containsExactlyInAnyOrder(
            "/echo?worker " + server.address() + " true",
            "/echo?shared " + server.address() + " true",
            "/echo?frame " + server.address() + " true",
            "/echo?sandbox null false",
            "/echo?other " + other.address() + " false");
  }

  @Test
  void frameThatCouldBeAStrangersOpensNone() throws Exception {
    start(
        """
        <script>onmessage = e => log(e.data)</script>
        <iframe sandbox=allow-scripts
          srcdoc="<script>new WebSocket('wss://app.test/echo').onerror = () => parent.postMessage('no', '*')</script>">
        </iframe>
        """,
        List.of(Site.publicReadOnly("https://never-read.invalid")));

    assertThat(lines(waitFor(view -> !lines(view).isEmpty()))).containsExactly("no");
    assertThat(traffic.refusals).singleElement().asString().contains("only a page of the host's");
    assertThat(server.peers).isEmpty();
  }

  @Test
  void fragmentsAreJoinedAroundAPingAndTheServersCloseIsAnswered() throws Exception {
    server.on(
        "/parts",
        peer -> {
          peer.accept();
          // An é is cut between two frames.
          peer.raw("\u0001\u0004caf\u00c3" + "\u0089\u0002ok" + "\u0080\u0001\u00a9");
          peer.read();
          peer.raw("\u0088\u0005\u000f\u00a2bye");
          peer.read();
        });
    start("<script>dial('/parts')</script>");

    assertThat(lines(waitFor(view -> view.text().contains("closed"))))
        .containsExactly("café", "closed 4002 true bye");
    until(() -> server.peers.get(0).isGone);
    assertThat(server.peers.get(0).heard).containsExactly("ok", "close 4002");
  }

  @Test
  void everyWayOfNotOpeningOrOfBreakingIsAnErrorInThePageAndANote() throws Exception {
    server.on("/locked", peer -> peer.raw("HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n"));
    server.on("/dropped", peer -> peer.accept());
    server.on("/garbled", peer -> raw(peer, "\u0081\u0001\u00ff"));
    server.on("/huge", peer -> raw(peer, "\u0082\u007f\0\0\0\1\0\0\0\0"));
    start(
        """
        <button class=row onclick="dial('/locked')"></button>
        <button class=row onclick="dial('/echo', 'chat')"></button>
        <button class=row onclick="dial('wss://unlent.invalid/')"></button>
        <button class=row onclick="dial('/forbidden')"></button>
        <button class=row onclick="dial('/dropped')"></button>
        <button class=row onclick="dial('/garbled')"></button>
        <button class=row onclick="dial('/huge')"></button>
        <button class=row onclick="say('/echo', new Uint8Array(16e6 + 1))"></button>
        """);
    List<String> reasons =
        List.of(
            "status 403",
            "subprotocols",
            "only to the host's servers",
            "the host said no",
            "connection was lost",
            "not UTF-8",
            "the server sent a message of more than 16,000,000 bytes",
            "the page sent a message of more than");

    for (int i = 0; i < reasons.size(); i++) {
      int failures = i + 1;
      Observation view = act(row(i));
      var told = new StringBuilder(notes(view));
      while (lines(view).size() < failures) {
        view = act(Action.waitForPage());
        told.append(notes(view));
      }
      assertThat(told).contains("socket_failed", reasons.get(i));
      assertThat(lines(view)).hasSize(failures).containsOnly("closed 1006 false ");
    }
    assertThat(server.peers).map(peer -> peer.target).doesNotContain("/forbidden");
  }

  @Test
  void pagesOwnPolicyAndTheBrowsersChecksStillHold() throws Exception {
    server.pageHeaders = "Content-Security-Policy: connect-src wss://app.test/echo\r\n";
    start(
        """
        <script>
          const name = run => { try { run() } catch (e) { return e.name } };
          const socket = dial('/echo');
          log(name(() => dial('ftp://app.test/')), name(() => dial('/echo', ['a', 'a'])),
            name(() => socket.send('early')), name(() => socket.close(1001)), `${socket}`);
          dial('/else');
        </script>
        """);

    assertThat(lines(waitFor(view -> view.text().contains("closed"))))
        .containsExactly(
            "SyntaxError SyntaxError InvalidStateError InvalidAccessError [object WebSocket]",
            "closed 1006 false ");
    assertThat(server.peers).map(peer -> peer.target).containsExactly("/echo");
  }

  @Test
  void addressThatAServerGivesForItsSocketIsTheSites() throws Exception {
    start("<script>say('ws://" + server.address().getAuthority() + "/echo', 'mapped')</script>");

    waitFor(view -> view.text().contains("mapped"));
    assertThat(traffic.endings).containsExactly("wss://app.test/echo 101");
  }

  @Test
  void leavingSendsTheLastMessageAndClosesTheSocketsOfThePageAndItsWorker() throws Exception {
    other.page("/", "Elsewhere");
    start(
        """
        <button class=row onclick="socket.send('last'); location = '%s'"></button>
        <script>
          const socket = dial('/echo?page');
          const worker = new Worker(URL.createObjectURL(new Blob([`s = new WebSocket('wss://app.test/echo?worker')`])));
        </script>
        """
            .formatted(OTHER));
    until(() -> traffic.endings.size() == 2);

    assertThat(kinds(until(act(row(0)), "Elsewhere"))).doesNotContain(Note.Kind.SOCKET_FAILED);

    until(() -> traffic.sockets.size() == 2);
    assertThat(server.peers)
        .map(peer -> peer.target + peer.heard)
        .containsExactlyInAnyOrder("/echo?page[last, close 1001]", "/echo?worker[close 1001]");
  }

  @Test
  void socketThatIsGivenUpDuringItsApprovalNeverReachesTheServer() throws Exception {
    other.page("/", "Elsewhere");
    traffic.approval = handshake -> until(handshake::isAbandoned);
    start(
        """
        <button class=row onclick="const s = dial('/echo?closed'); setTimeout(() => s.close(), 200)"></button>
        <button class=row onclick="dial('/echo?left'); setTimeout(() => location = '%s', 200)"></button>
        """
            .formatted(OTHER));

    until(act(row(0)), "closed 1006");
    until(act(row(1)), "Elsewhere");

    until(() -> traffic.endings.size() == 2);
    assertThat(traffic.endings).allMatch(ending -> ending.endsWith("not sent"));
    assertThat(server.peers).isEmpty();
  }

  @Test
  void serverThatDoesNotReadHoldsThePageBackAndLosesNothing() throws Exception {
    var reads = new CountDownLatch(1);
    server.on(
        "/slow",
        peer -> {
          peer.accept();
          reads.await();
          for (int i = 0; i < 300; i++) {
            assertThat(peer.read().payload().get(0)).isEqualTo((byte) i);
          }
          peer.send("all read");
          peer.echo();
        });
    start(
        """
        <button class=row onclick="for (let n = 0; n < 300; n++) socket.send(new Uint8Array(1e5).fill(n))"></button>
        <button class=row onclick="log(socket.bufferedAmount > 1e7 ? 'held' : socket.bufferedAmount)"></button>
        <script>const socket = dial('/slow')</script>
        """);

    assertThat(lines(act(row(0), Action.waitForPage(), row(1)))).containsExactly("held");
    reads.countDown();
    waitFor(view -> view.text().contains("all read"));
    assertThat(lines(act(row(1)))).containsExactly("held", "all read", "0");
  }

  @Test
  void pageThatDoesNotReadHoldsTheServerBackAndLosesNothing() throws Exception {
    var sent = new AtomicInteger();
    server.on(
        "/fast",
        peer -> {
          peer.accept();
          peer.read();
          for (; sent.get() < 300; sent.incrementAndGet()) {
            peer.send(SocketServer.BINARY, new byte[100_000]);
          }
          peer.echo();
        });
    start(
        """
        <button class=row onclick="socket.send('go'); alert('Busy')"></button>
        <script>
          const socket = dial('/fast');
          let bytes = 0;
          socket.onmessage = e => (bytes += e.data.size) === 3e7 && log('all here');
        </script>
        """);

    act(row(0));
    until(() -> sent.get() > 0);
    Thread.sleep(500);
    assertThat(sent).hasValueLessThan(200);
    until(act(key("ENTER")), "all here");
  }

  @Test
  void closingTheComputerCutsEverySocketAndRecordsThatFirst() throws Exception {
    start("<script>say('/echo', 'up')</script>");
    waitFor(view -> view.text().contains("up"));

    computer.close();

    assertThat(traffic.sockets).containsExactly("sent 1, received 1, closed 1006");
    until(() -> server.peers.get(0).isGone);
  }

  @Test
  void noMessageLeavesOnceTheSessionSaysStop() throws Exception {
    start(
        "<button class=row onclick=socket.send('pay')></button><script>socket = dial('/echo')</script>");
    traffic.isStopping = true;

    until(act(row(0)), "closed 1006");

    until(() -> server.peers.get(0).isGone);
    assertThat(server.peers.get(0).heard).isEmpty();
  }

  @Test
  void socketsPastTheLimitAreRefusedAndThePageStillLoadsThings() throws Exception {
    start(
        """
        <script>
          let open = 0;
          (function another() {
            const socket = new WebSocket('/echo');
            socket.onopen = () => another(open++);
            socket.onerror = () => fetch('/').then(answer => log(open, answer.status));
          })();
        </script>
        """);

    assertThat(lines(waitFor(view -> !lines(view).isEmpty()))).containsExactly("128 200");
    assertThat(traffic.refusals).singleElement().asString().contains("already open");
  }

  private void start(String body) throws InterruptedException {
    start(body, List.of());
  }

  private void start(String body, List<Site> strangers) throws InterruptedException {
    server.page = DIAL + body;
    List<Site> sites = new ArrayList<>(strangers);
    sites.add(Site.server(APP, server.address()).withHeader("X-Key", "k3y-of-the-site"));
    sites.add(Site.server(OTHER, other.address()));
    open(Task.web("Test the site", APP + "/"), request -> request.withSites(sites)).start();
  }

  private Observation until(Observation first, String text) throws InterruptedException {
    return first.text().contains(text) ? first : waitFor(view -> view.text().contains(text));
  }

  private static void raw(SocketServer.Peer peer, String frames) throws Exception {
    peer.raw(peer.acceptance() + frames);
    peer.read();
  }

  private static boolean hasLax(SocketServer.Peer peer) {
    assertThat(peer.headers.get("Cookie")).contains("any=1");
    return peer.headers.get("Cookie").contains("lax=1");
  }
}
