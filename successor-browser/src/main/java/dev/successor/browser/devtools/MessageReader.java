package dev.successor.browser.devtools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Splits a stream into messages that each end with a zero byte. It empties each {@code postData},
 * which only repeats a request's body as text, at up to six times its size.
 */
final class MessageReader {
  // Within a string a quotation mark is escaped, so this is always a field's name.
  private static final byte[] REPEATED_BODY = "\"postData\":\"".getBytes(UTF_8);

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
    int matched = 0;
    while (true) {
      fill();
      int stop = start;
      for (; stop < end && buffer[stop] != 0 && matched < REPEATED_BODY.length; stop++) {
        matched =
            buffer[stop] == REPEATED_BODY[matched] ? matched + 1 : buffer[stop] == '"' ? 1 : 0;
      }
      if (message.size() + stop - start > maxBytes) {
        throw tooLong();
      }
      message.write(buffer, start, stop - start);
      start = stop;
      if (matched == REPEATED_BODY.length) {
        matched = 0;
        skipToEndOfString();
      } else if (stop < end) {
        start++;
        return message.toString(UTF_8);
      }
    }
  }

  private void skipToEndOfString() throws IOException {
    boolean escaped = false;
    for (long skipped = 0; skipped <= 6L * maxBytes; skipped++, start++) {
      fill();
      if (buffer[start] == 0 || (buffer[start] == '"' && !escaped)) {
        return;
      }
      escaped = !escaped && buffer[start] == '\\';
    }
    throw tooLong();
  }

  private void fill() throws IOException {
    while (start == end) {
      start = 0;
      end = input.read(buffer);
      if (end < 0) {
        throw new EOFException("it ended");
      }
    }
  }

  private IOException tooLong() {
    return new IOException("it sent a message of more than " + maxBytes + " bytes");
  }
}
