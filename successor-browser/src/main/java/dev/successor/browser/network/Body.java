package dev.successor.browser.network;

import dev.successor.internal.Sha256;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * The body of an answer. Only its start is kept in memory: the rest is in a temporary file that
 * only its owner can read, and that goes when the body has been read or closed.
 */
public final class Body implements AutoCloseable {
  static final Body EMPTY = of(new byte[0]);

  private static final int MEMORY_BYTES = 2_000_000;

  private final byte[] start;
  private final @Nullable FileChannel rest;
  private final long size;
  private final String sha256;
  private final Optional<AnswerStream> stream;

  private Body(byte[] start, @Nullable FileChannel rest, long size, String sha256) {
    this(start, rest, size, sha256, Optional.empty());
  }

  private Body(
      byte[] start,
      @Nullable FileChannel rest,
      long size,
      String sha256,
      Optional<AnswerStream> stream) {
    this.start = start;
    this.rest = rest;
    this.size = size;
    this.sha256 = sha256;
    this.stream = stream;
  }

  /** Returns a body that has no bytes of its own, because they are still arriving. */
  static Body arriving(AnswerStream stream) {
    return new Body(EMPTY.start, null, 0, EMPTY.sha256, Optional.of(stream));
  }

  /** Returns the stream of a body that is still arriving. It outlives this, and must be closed. */
  public Optional<AnswerStream> stream() {
    return stream;
  }

  static Body of(byte[] bytes) {
    return new Body(bytes, null, bytes.length, Sha256.of(bytes));
  }

  /** Returns its size in bytes. */
  public long size() {
    return size;
  }

  String sha256() {
    return sha256;
  }

  /** Returns its bytes, which can be read only once. */
  public InputStream open() {
    InputStream head = new ByteArrayInputStream(start);
    return rest == null ? head : new SequenceInputStream(head, Channels.newInputStream(rest));
  }

  @Override
  public void close() {
    Closer.closeQuietly(rest);
  }

  /** Gathers a body. Closing it discards what has not been built. */
  static final class Builder implements AutoCloseable {
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private final MessageDigest digest = Sha256.start();
    private @Nullable FileChannel rest;
    private long size;

    long size() {
      return size;
    }

    void add(byte[] bytes, int length) throws Refusal {
      digest.update(bytes, 0, length);
      size += length;
      if (size <= MEMORY_BYTES) {
        start.write(bytes, 0, length);
        return;
      }
      try {
        if (rest == null) {
          rest =
              FileChannel.open(
                  Files.createTempFile("successor-body-", null),
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE,
                  StandardOpenOption.DELETE_ON_CLOSE);
        }
        // Positional writes leave the channel at its start, where reading begins.
        for (ByteBuffer part = ByteBuffer.wrap(bytes, 0, length); part.hasRemaining(); ) {
          rest.write(part, size - start.size() - part.remaining());
        }
      } catch (IOException e) {
        throw Refusal.failed("a large body could not be kept in the JVM's temporary folder");
      }
    }

    Body build() {
      var body =
          new Body(start.toByteArray(), rest, size, HexFormat.of().formatHex(digest.digest()));
      rest = null;
      return body;
    }

    @Override
    public void close() {
      Closer.closeQuietly(rest);
    }
  }
}
