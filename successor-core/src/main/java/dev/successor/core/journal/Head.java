package dev.successor.core.journal;

import dev.successor.spi.StreamId;

/**
 * How far a stream has been read.
 *
 * @param stream the stream
 * @param length the number of events so far, and so the position of the next
 * @param digest the SHA-256 of the last entry, which the next must quote
 */
public record Head(StreamId stream, long length, String digest) {
  /** Returns the head of a stream of which nothing has been read. */
  public static Head start(StreamId stream) {
    return new Head(stream, 0, "0".repeat(64));
  }
}
