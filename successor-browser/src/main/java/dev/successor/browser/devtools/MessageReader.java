package dev.successor.browser.devtools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Splits a stream into messages that each end with a zero byte. */
final class MessageReader {
  private final InputStream input;
  private final int maxBytes;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  MessageReader(InputStream input, int maxBytes) {
    this.input = input;
    this.maxBytes = maxBytes;
  }

  String next() throws IOException {
    var message = new ByteArrayOutputStream();
    while (true) {
      int stop = start;
      while (stop < end && buffer[stop] != 0) {
        stop++;
      }
      if (message.size() + stop - start > maxBytes) {
        throw new IOException("it sent a message of more than " + maxBytes + " bytes");
      }
      message.write(buffer, start, stop - start);
      if (stop < end) {
        start = stop + 1;
        return message.toString(UTF_8);
      }
      start = 0;
      end = input.read(buffer);
      if (end < 0) {
        throw new EOFException("it ended");
      }
    }
  }
}
