package dev.successor.browser.network;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Reads a body of unknown length for a moment, to find out whether the server is sending a document
 * or holding a stream open.
 */
final class HeldBody {
  private static final int WHOLE_WITHIN_MILLIS = 100;
  private static final int LOOK_AGAIN_MILLIS = 20;
  private static final int MAX_BYTES = 2_000_000;

  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final InputStream content;

  HeldBody(InputStream content) {
    this.content = content;
  }

  /** Reads until the body is whole, or tells that it goes on and that the page can take it so. */
  boolean goesOn(Socket socket, BooleanSupplier takesStream, boolean isEvents) throws IOException {
    long due =
        System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(isEvents ? 0 : WHOLE_WITHIN_MILLIS);
    byte[] part = new byte[16_384];
    socket.setSoTimeout(LOOK_AGAIN_MILLIS);
    try {
      while (start.size() < MAX_BYTES
          && !(System.nanoTime() - due >= 0 && takesStream.getAsBoolean())) {
        try {
          int length = content.read(part);
          if (length < 0) {
            return false;
          }
          start.write(part, 0, length);
        } catch (SocketTimeoutException e) {
          // The parser takes up where it stopped.
        }
      }
      return takesStream.getAsBoolean();
    } finally {
      socket.setSoTimeout(0);
    }
  }

  /** Returns the body from its first byte. */
  InputStream open() {
    return new SequenceInputStream(new ByteArrayInputStream(start.toByteArray()), content);
  }
}
