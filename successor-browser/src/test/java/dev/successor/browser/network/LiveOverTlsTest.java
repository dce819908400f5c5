package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Site;
import dev.successor.browser.pages.RecordedTraffic;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LiveOverTlsTest {
  private static final String SITE = "https://docs.test";

  @AutoClose private final LoopbackServer server = LoopbackServer.tls();
  private final LoopbackNetwork network = new LoopbackNetwork(server);

  @AutoClose
  private final Router router =
      new Router(
          Requests.web(new RecordedTraffic(), Site.forwarded(SITE)), network, Requests::patient);

  @Test
  void answerThatPausesAnywhereArrivesWholeOrAsAStream() throws Exception {
    server.answers(
        (request, socket) -> {
          String head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
          for (String part :
              List.of(head, "4\r", "\nhi", "gh\r", "\n4\r\ntide\r\n0\r", "\n", "\r\n")) {
            socket.getOutputStream().write(part.getBytes(UTF_8));
            Thread.sleep(80);
          }
        });
    PageRequest request = Requests.get(SITE + "/");

    assertThat(Requests.text(router.serve(request))).isEqualTo("hightide");

    var all = new ByteArrayOutputStream();
    Body body = router.serve(request.wantedWhile(new ReadingPage())).body();
    // On a slow machine it may all have come before anyone looked.
    all.writeBytes(body.open().readAllBytes());
    if (body.stream().isPresent()) {
      AnswerStream stream = body.stream().get();
      for (var piece = stream.next(); piece.isPresent(); piece = stream.next()) {
        all.writeBytes(piece.get());
      }
    }
    assertThat(all.toString(UTF_8)).isEqualTo("hightide");
  }

  @Test
  void socketIsOpenedUnderTheAddressRulesOfItsSite() throws Exception {
    server.answers(
        (request, socket) -> {
          String answer =
              "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: "
                  + Handshake.proofOf(request.header("Sec-WebSocket-Key").orElseThrow())
                  + "\r\n\r\n\u0081\u0002hi";
          socket.getOutputStream().write(answer.getBytes(ISO_8859_1));
        });
    PageRequest handshake = Requests.get("wss://docs.test/live", "Origin: " + SITE);
    List<String> heard = new ArrayList<>();

    router.connect(handshake).read((message, isText) -> heard.add(new String(message, UTF_8)));
    network.resolvesTo("10.0.0.1");

    assertThat(heard).containsExactly("hi");
    assertThatThrownBy(() -> router.connect(handshake)).hasMessageContaining("not public");
    assertThatThrownBy(
            () -> router.connect(Requests.get(handshake.url(), "Origin: https://x.test")))
        .hasMessageContaining("only a page of the host's");
    assertThat(server.received).hasSize(1);
  }
}
