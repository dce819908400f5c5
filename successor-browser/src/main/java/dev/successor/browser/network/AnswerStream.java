package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.internal.Sha256;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * The body of an answer that is still arriving. Nothing is read until the next piece is asked for,
 * so a page that reads slowly holds the server back. One thread reads it, and any may close it.
 */
public final class AnswerStream implements AutoCloseable {
  private static final int PIECE_BYTES = 65_536;
  private static final int REST_OF_LINK_MILLIS = 50;

  private final OpenConnection connection;
  private final Allowance allowance;
  private final byte[] buffer = new byte[PIECE_BYTES];
  private final MessageDigest digest = Sha256.start();
  private Optional<UnaryOperator<String>> links = Optional.empty();
  private String held = "";
  private boolean isBroken;
  private long size;

  AnswerStream(OpenConnection connection, Allowance allowance) {
    this.connection = connection;
    this.allowance = allowance;
  }

  /**
   * Waits for the next piece, and returns nothing once the answer is whole.
   *
   * @throws IOException if it was cut short or closed, with a reason that quotes no server
   */
  public Optional<byte[]> next() throws IOException {
    try {
      Optional<byte[]> piece = links.isPresent() ? readWholeLinks().map(this::mapped) : read(0);
      if (piece.isPresent()) {
        allowance.charge(piece.get().length);
        count(piece.get());
      }
      return piece;
    } catch (Refusal e) {
      throw new IOException(e.reason(), e);
    } catch (IOException e) {
      throw new IOException("the answer was cut short", e);
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  OpenConnection connection() {
    return connection;
  }

  void mapLinks(UnaryOperator<String> mapping) {
    links = Optional.of(mapping);
  }

  /** Gives the hash and size of all that was passed on, once it is closed. */
  void whenClosed(BiConsumer<String, Long> record) {
    connection.whenClosed(() -> report(record));
  }

  private synchronized void report(BiConsumer<String, Long> record) {
    record.accept(HexFormat.of().formatHex(digest.digest()), size);
  }

  private synchronized void count(byte[] piece) {
    digest.update(piece);
    size += piece.length;
  }

  /** Returns what comes in one go, so that a fast server's many small chunks cross as one. */
  private Optional<byte[]> read(int patience) throws IOException {
    if (isBroken) {
      throw new EOFException();
    }
    int length = 0;
    try {
      for (int more = 0; more >= 0 && length < buffer.length; length += Math.max(more, 0)) {
        connection.setPatience(length == 0 ? patience : 1);
        more = connection.input().read(buffer, length, buffer.length - length);
      }
    } catch (SocketTimeoutException e) {
      // That is all for now.
    } catch (IOException e) {
      // What came before the failure is passed on, and the next read fails again.
      if (length == 0) {
        throw e;
      }
      isBroken = true;
    }
    return length == 0 ? Optional.empty() : Optional.of(Arrays.copyOf(buffer, length));
  }

  /** Holds back an end that may be the start of a link, but only while more is coming. */
  private Optional<String> readWholeLinks() throws IOException {
    while (true) {
      Optional<byte[]> more = read(held.isEmpty() ? 0 : REST_OF_LINK_MILLIS);
      String text = held + more.map(bytes -> new String(bytes, ISO_8859_1)).orElse("");
      int end = more.isPresent() ? ServerMapping.endOfWholeLinks(text) : text.length();
      held = text.substring(end);
      if (end > 0 || more.isEmpty()) {
        return Optional.of(text.substring(0, end)).filter(piece -> !piece.isEmpty());
      }
    }
  }

  private byte[] mapped(String text) {
    return links.orElseThrow().apply(text).getBytes(ISO_8859_1);
  }
}
