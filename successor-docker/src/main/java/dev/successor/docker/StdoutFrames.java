package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Reads stdout from the frames in which an engine interleaves it with stderr, and keeps the end of
 * stderr. A frame is the stream's number, three zeros, a length of four bytes, and the content.
 */
final class StdoutFrames extends InputStream {
  private static final int HEADER_BYTES = 8;
  private static final int STDOUT = 1;
  private static final int TAIL_LENGTH = 2000;

  private final InputStream frames;
  private volatile String stderr = "";
  private long unread;

  StdoutFrames(InputStream frames) {
    this.frames = frames;
  }

  /** Returns the last of what has come on stderr. Any thread may ask. */
  String stderrTail() {
    return stderr;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    if (length == 0) {
      return 0;
    }
    while (unread == 0) {
      if (!nextFrame()) {
        return -1;
      }
    }
    return readContent(buffer, offset, length);
  }

  @Override
  public void close() throws IOException {
    frames.close();
  }

  private boolean nextFrame() throws IOException {
    byte[] header = frames.readNBytes(HEADER_BYTES);
    if (header.length == 0) {
      return false;
    }
    if (header.length < HEADER_BYTES) {
      throw cutShort();
    }
    unread = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt(4));
    if (header[0] != STDOUT) {
      drainStderr();
    }
    return true;
  }

  private void drainStderr() throws IOException {
    byte[] buffer = new byte[TAIL_LENGTH];
    while (unread > 0) {
      int count = readContent(buffer, 0, buffer.length);
      String longer = stderr + new String(buffer, 0, count, UTF_8);
      stderr = longer.substring(Math.max(0, longer.length() - TAIL_LENGTH));
    }
  }

  private int readContent(byte[] buffer, int offset, int length) throws IOException {
    int count = frames.read(buffer, offset, (int) Math.min(length, unread));
    if (count < 0) {
      throw cutShort();
    }
    unread -= count;
    return count;
  }

  private static EOFException cutShort() {
    return new EOFException("the container's output ended in the middle of a frame");
  }
}
