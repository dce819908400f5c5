package dev.successor.spi;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.nio.ByteBuffer;
import java.util.OptionalInt;

/**
 * The session's side of a page's requests. The session implements it and a computer calls it, from
 * any thread. Headers never pass through here, and no body is recorded.
 */
public interface Traffic {
  /** Records a read that was answered, with its decoded body's size and SHA-256. Never blocks. */
  void read(String method, String url, int status, long bytes, String sha256);

  /** Records a request that was refused or that failed, and why. Never blocks. */
  void refused(String method, String url, String reason);

  /**
   * Asks to forward a request that may change a site. Blocks while the host's authority is asked
   * and the journal is written.
   *
   * @param bytes the size of the request's body
   * @throws dev.successor.api.SuccessorException if the write must not be forwarded; the session
   *     has recorded the refusal, and the message says why
   */
  Write reserve(String method, String url, long bytes) throws InterruptedException;

  /**
   * Does the same, and also shows the authority the body. A write that the page gives up in the
   * meantime is refused.
   */
  default Write reserve(WriteRequest request) throws InterruptedException {
    return reserve(request.method(), request.url(), request.body().remaining());
  }

  /**
   * Asks to open a WebSocket, and blocks as {@link #reserve} does. By default none may be opened.
   *
   * @param handshake a GET of the ws or wss URL, with no body
   * @throws SuccessorException if it must not be opened; the session has recorded the refusal, and
   *     the message says why
   */
  default Socket reserveSocket(WriteRequest handshake) throws InterruptedException {
    String reason = "WebSockets are not allowed";
    refused(handshake.method(), handshake.url(), reason);
    throw new SuccessorException(ErrorCode.DENIED, reason);
  }

  /**
   * A WebSocket that is in the journal. Its handshake may be forwarded once, and ends as a write
   * does. After status 101 the computer reports each whole message, and at last {@link #closed}. No
   * method blocks.
   */
  interface Socket extends Write {
    /**
     * Counts a message that is about to go to the site.
     *
     * @throws SuccessorException if it must not be sent, because the run is stopping
     */
    void sending(ByteBuffer message, boolean isText);

    /** Counts a message from the site. Never throws. */
    void received(ByteBuffer message, boolean isText);

    /** Records the socket's close code, which is 1006 if it was cut. Never throws. */
    void closed(int code);
  }

  /** A write that is in the journal and may be forwarded, once. */
  interface Write {
    /** Records the site's status, or with none that the effect is unknown. Never throws. */
    void ended(OptionalInt status);

    /**
     * Records, in place of {@link #ended}, that no byte of the write left, as when its server could
     * not be reached. Never throws.
     */
    default void notSent(String reason) {
      ended(OptionalInt.empty());
    }
  }
}
