package dev.successor.browser.network;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * One frame of a WebSocket. The JDK's client is of no use here: it cannot be given a connection to
 * an address that was checked.
 */
@SuppressWarnings("ArrayRecordComponent") // Frames are never compared, and may be large.
record SocketFrame(boolean isFinal, int opcode, byte[] payload) {
  static final int CONTINUATION = 0;
  static final int TEXT = 1;
  static final int BINARY = 2;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;
  static final int MAX_CONTROL_BYTES = 125;

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int HIGH_BIT = 0x80;
  private static final int RESERVED_BITS = 0x70;
  private static final int SHORT_LENGTH = 126;
  private static final int LONG_LENGTH = 127;

  /** Something that a server may not send, and the close code that says so. */
  static final class Violation extends IOException {
    private static final long serialVersionUID = 1L;

    final int code;

    Violation(int code, String reason) {
      super(reason);
      this.code = code;
    }

    static Violation ofProtocol() {
      return new Violation(1002, "the server broke the WebSocket protocol");
    }
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Reads a server's frame, unless it would take its message past the room that is left. */
  static SocketFrame read(DataInputStream input, int room) throws IOException {
    int first = input.readUnsignedByte();
    int second = input.readUnsignedByte();
    if ((first & RESERVED_BITS) != 0 || (second & HIGH_BIT) != 0) {
      throw Violation.ofProtocol();
    }
    long length =
        switch (second) {
          case SHORT_LENGTH -> input.readUnsignedShort();
          case LONG_LENGTH -> input.readLong();
          default -> second;
        };
    boolean isFinal = (first & HIGH_BIT) != 0;
    int opcode = first & 0x0f;
    if (length < 0 || (opcode >= CLOSE && (!isFinal || length > MAX_CONTROL_BYTES))) {
      throw Violation.ofProtocol();
    }
    if (opcode < CLOSE && length > room) {
      throw new Violation(1009, "the server sent " + SiteSocket.TOO_LARGE);
    }
    byte[] payload = input.readNBytes((int) length);
    if (payload.length < length) {
      throw new EOFException();
    }
    return new SocketFrame(isFinal, opcode, payload);
  }

  /** Writes it as a client must, masked. */
  void writeTo(OutputStream output) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(payload.length + 14).put((byte) (HIGH_BIT | opcode));
    if (payload.length < SHORT_LENGTH) {
      frame.put((byte) (HIGH_BIT | payload.length));
    } else if (payload.length <= 0xffff) {
      frame.put((byte) (HIGH_BIT | SHORT_LENGTH)).putShort((short) payload.length);
    } else {
      frame.put((byte) (HIGH_BIT | LONG_LENGTH)).putLong(payload.length);
    }
    byte[] mask = random(4);
    frame.put(mask);
    for (int i = 0; i < payload.length; i++) {
      frame.put((byte) (payload[i] ^ mask[i % 4]));
    }
    output.write(frame.array(), 0, frame.position());
    output.flush();
  }
}
