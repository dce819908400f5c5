package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.successor.api.SuccessorException;
import dev.successor.spi.Traffic;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An open WebSocket to a host's server. Each message is counted before it is passed on.
 * Thread-safe; one thread {@linkplain #read reads} it and another {@linkplain #write writes} it.
 */
public final class SiteSocket {
  /** The close code of a socket whose close frame named none. */
  public static final int NO_CODE = 1005;

  /** The close code of a socket that ended with no close frame. */
  public static final int CUT = 1006;

  static final int MAX_MESSAGE_BYTES = Limits.SOCKETS.bodyBytes();
  static final String TOO_LARGE =
      String.format(Locale.ROOT, "a message of more than %,d bytes", MAX_MESSAGE_BYTES);

  // The page's script keeps within this. A page that goes round the script is cut off.
  private static final int MAX_UNSENT_BYTES = MAX_MESSAGE_BYTES + 2_000_000;
  private static final int BYTES_PER_FRAME = 100;
  private static final int LAST_FRAME_MILLIS = 2_000;

  private final OpenConnection connection;
  private final Traffic.Socket record;
  private final Allowance allowance;
  private final String protocol;
  private final List<String> cookies;
  private final BlockingDeque<SocketFrame> unsent = new LinkedBlockingDeque<>();
  private final AtomicLong unsentBytes = new AtomicLong();
  private final CountDownLatch writingOver = new CountDownLatch(1);
  private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
  private final AtomicBoolean isClosing = new AtomicBoolean();

  /**
   * How a socket ended.
   *
   * @param reason the server's words, if it closed the socket properly
   * @param fault what went wrong otherwise, in words that quote no server
   */
  public record Ending(int code, String reason, Optional<String> fault) {}

  /** Takes a server's messages. While it blocks, no more is read. */
  public interface Receiver {
    /** Takes one whole message. */
    void accept(byte[] message, boolean isText) throws InterruptedException;
  }

  SiteSocket(
      OpenConnection connection,
      Traffic.Socket record,
      Allowance allowance,
      String protocol,
      List<String> cookies) {
    this.connection = connection;
    this.record = record;
    this.allowance = allowance;
    this.protocol = protocol;
    this.cookies = cookies;
  }

  /** Returns the subprotocol that the server chose, or nothing. */
  public String protocol() {
    return protocol;
  }

  /** Returns the handshake's {@code Set-Cookie} headers, as the page should have them. */
  public List<String> cookies() {
    return cookies;
  }

  /** Queues a message, without blocking. */
  public void send(byte[] message, boolean isText) {
    if (message.length > MAX_MESSAGE_BYTES) {
      refuseLargeMessage();
    } else if (unsentBytes.addAndGet(message.length + BYTES_PER_FRAME) > MAX_UNSENT_BYTES) {
      cut("the page sent faster than the server read");
    } else if (!isClosing.get()) {
      unsent.add(new SocketFrame(true, isText ? SocketFrame.TEXT : SocketFrame.BINARY, message));
    }
  }

  /** Ends the socket, after what is queued, for a message that is over the limit. */
  public void refuseLargeMessage() {
    fail("the page sent " + TOO_LARGE);
    close(1009, new byte[0]);
  }

  /** Queues the close frame, without blocking. The server's answer ends the socket. */
  public void close(int code, byte[] reason) {
    if (!isClosing.getAndSet(true)) {
      unsent.add(closeFrame(code, reason));
    }
  }

  /** Ends the socket at once. */
  public void cut(String fault) {
    fail(fault);
    connection.close();
  }

  /** Tells whether messages are waiting to be written. */
  public boolean hasUnsent() {
    return unsentBytes.get() > 0;
  }

  /** Writes what is queued until the socket ends, and gives the size of each message written. */
  public void write(IntConsumer written) throws InterruptedException {
    try {
      SocketFrame frame;
      do {
        frame = unsent.take();
        if (frame.opcode() < SocketFrame.CLOSE) {
          writeMessage(frame);
          written.accept(frame.payload().length);
        } else {
          frame.writeTo(connection.output());
        }
      } while (frame.opcode() != SocketFrame.CLOSE);
    } catch (IOException e) {
      // The reader finds out why, after any last words of the server's.
    } catch (Refusal e) {
      cut(e.reason());
    } catch (SuccessorException e) {
      cut("the run is ending");
    } finally {
      writingOver.countDown();
    }
  }

  /** Passes on the server's messages until the socket ends, and tells how it did. */
  public Ending read(Receiver receiver) throws InterruptedException {
    try {
      Ending proper = readUntilClosed(receiver);
      ending.compareAndSet(null, proper);
      writeLast(proper.code());
    } catch (SocketFrame.Violation e) {
      fail(requireNonNull(e.getMessage()));
      writeLast(e.code);
    } catch (IOException e) {
      fail("the connection was lost");
    } catch (Refusal e) {
      fail(e.reason());
    } finally {
      connection.close();
    }
    return requireNonNull(ending.get());
  }

  /** Records the end, whoever closed the connection, and lets the writer go. */
  void onClosed() {
    fail("the run ended");
    unsent.clear();
    unsent.add(closeFrame(NO_CODE, new byte[0]));
    record.closed(requireNonNull(ending.get()).code());
  }

  private void writeMessage(SocketFrame frame) throws IOException, Refusal {
    allowance.charge(frame.payload().length);
    record.sending(ByteBuffer.wrap(frame.payload()), frame.opcode() == SocketFrame.TEXT);
    frame.writeTo(connection.output());
    unsentBytes.addAndGet(-frame.payload().length - BYTES_PER_FRAME);
  }

  private Ending readUntilClosed(Receiver receiver)
      throws IOException, Refusal, InterruptedException {
    var input = new DataInputStream(connection.input());
    var parts = new ByteArrayOutputStream();
    int kind = SocketFrame.CONTINUATION;
    while (true) {
      SocketFrame frame = SocketFrame.read(input, MAX_MESSAGE_BYTES - parts.size());
      switch (frame.opcode()) {
        case SocketFrame.CLOSE -> {
          return endingOf(frame.payload());
        }
        case SocketFrame.PING -> {
          // Only the latest needs an answer, so a server that does not read cannot pile them up.
          unsent.removeIf(waiting -> waiting.opcode() == SocketFrame.PONG);
          unsent.addFirst(new SocketFrame(true, SocketFrame.PONG, frame.payload()));
        }
        case SocketFrame.PONG -> {}
        case SocketFrame.CONTINUATION, SocketFrame.TEXT, SocketFrame.BINARY -> {
          if ((frame.opcode() == SocketFrame.CONTINUATION) == (kind == SocketFrame.CONTINUATION)) {
            throw SocketFrame.Violation.ofProtocol();
          }
          kind = Math.max(kind, frame.opcode());
          parts.writeBytes(frame.payload());
          if (frame.isFinal()) {
            byte[] message = parts.toByteArray();
            parts = new ByteArrayOutputStream();
            pass(message, kind == SocketFrame.TEXT, receiver);
            kind = SocketFrame.CONTINUATION;
          }
        }
        default -> throw SocketFrame.Violation.ofProtocol();
      }
    }
  }

  private void pass(byte[] message, boolean isText, Receiver receiver)
      throws IOException, Refusal, InterruptedException {
    if (isText) {
      text(ByteBuffer.wrap(message));
    }
    allowance.charge(message.length);
    record.received(ByteBuffer.wrap(message), isText);
    receiver.accept(message, isText);
  }

  private void writeLast(int code) throws InterruptedException {
    isClosing.set(true);
    unsent.addFirst(closeFrame(code, new byte[0]));
    var unused = writingOver.await(LAST_FRAME_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void fail(String fault) {
    ending.compareAndSet(null, new Ending(CUT, "", Optional.of(fault)));
  }

  private static Ending endingOf(byte[] payload) throws IOException {
    if (payload.length == 0) {
      return new Ending(NO_CODE, "", Optional.empty());
    }
    ByteBuffer bytes = ByteBuffer.wrap(payload);
    int code = payload.length > 1 ? Short.toUnsignedInt(bytes.getShort()) : 0;
    if (code < 1000 || code == NO_CODE || code == CUT || code > 4999) {
      throw SocketFrame.Violation.ofProtocol();
    }
    return new Ending(code, text(bytes).toString(), Optional.empty());
  }

  private static CharSequence text(ByteBuffer bytes) throws IOException {
    try {
      return UTF_8.newDecoder().decode(bytes);
    } catch (CharacterCodingException e) {
      throw new SocketFrame.Violation(1007, "the server sent text that is not UTF-8");
    }
  }

  private static SocketFrame closeFrame(int code, byte[] reason) {
    int length = Math.min(reason.length, SocketFrame.MAX_CONTROL_BYTES - 2);
    ByteBuffer payload = ByteBuffer.allocate(2 + length).putShort((short) code);
    return new SocketFrame(
        true,
        SocketFrame.CLOSE,
        code == NO_CODE ? new byte[0] : payload.put(reason, 0, length).array());
  }
}
