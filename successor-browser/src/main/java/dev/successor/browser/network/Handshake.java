package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The opening handshake of one WebSocket, as RFC 6455 has a client make it. */
final class Handshake {
  static final int SWITCHING_PROTOCOLS = 101;

  private static final String ACCEPT_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  private static final String PROTOCOL = "Sec-WebSocket-Protocol";

  private final String key = Base64.getEncoder().encodeToString(SocketFrame.random(16));
  private final List<String> offered;

  Handshake(PageRequest request) {
    offered = request.header(PROTOCOL).map(all -> List.of(all.split(", *", -1))).orElse(List.of());
  }

  /** Returns a GET as this handshake. No extension is offered, so messages are never compressed. */
  Outbound asking(Outbound get) {
    return get.plus(new Header("Upgrade", "websocket"))
        .plus(new Header("Sec-WebSocket-Version", "13"))
        .plus(new Header("Sec-WebSocket-Key", key));
  }

  /** Returns the subprotocol that the server chose, or nothing, if its answer opens the socket. */
  String check(PageResponse answer) throws Refusal {
    if (answer.status() != SWITCHING_PROTOCOLS) {
      throw Refusal.failed("the server answered its handshake with status " + answer.status());
    }
    if (!answer.header("Upgrade").orElse("").equalsIgnoreCase("websocket")
        || !answer.header("Sec-WebSocket-Accept").orElse("").equals(proofOf(key))
        || !answer.header("Sec-WebSocket-Extensions").orElse("").isEmpty()) {
      throw Refusal.failed("the server's handshake is not a WebSocket's");
    }
    Optional<String> chosen = answer.header(PROTOCOL);
    if (!chosen.map(offered::contains).orElse(offered.isEmpty())) {
      throw Refusal.failed("the server did not choose one of the page's subprotocols");
    }
    return chosen.orElse("");
  }

  static String proofOf(String key) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-1").digest((key + ACCEPT_SUFFIX).getBytes(US_ASCII));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-1", e);
    }
  }
}
