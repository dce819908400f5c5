package dev.successor.spi;

import java.util.List;
import java.util.Optional;

/**
 * Durable, append-only streams of opaque entries. Successor chains and signs the entries itself, so
 * an implementation only has to keep bytes in order.
 *
 * <p>Every method is called from many threads, perhaps in many processes, sees every append that
 * has returned, and bounds its own time to about 30 seconds. Any exception means that storage has
 * failed. A read is then tried again, twice; an append never is, and the effect that it was to
 * reserve does not happen.
 */
public interface Journal extends AutoCloseable {
  /**
   * Appends an entry of up to 2,000,000 bytes if the stream now has exactly {@code position}
   * entries. Of all who race for one position, exactly one wins.
   *
   * @return true once the entry would survive a power cut; false if the stream has another length,
   *     and nothing was written
   */
  boolean append(StreamId stream, long position, byte[] entry);

  /** Returns the entries from position {@code from} on, in order, up to {@code limit} of them. */
  List<byte[]> read(StreamId stream, long from, int limit);

  /** Returns the number of entries, which is 0 for a stream that does not exist. */
  long length(StreamId stream);

  /**
   * Lists up to {@code limit} streams of a kind, the most recently started first.
   *
   * @param after the last stream of the previous page, if this is not the first
   */
  List<StreamId> streams(String kind, Optional<StreamId> after, int limit);

  /**
   * Lists the kinds of stream that the journal holds, in any order. A journal that lists none has
   * only Successor's own kinds verified, and not a host's.
   */
  default List<String> kinds() {
    return List.of();
  }

  /** Tells whether entries are not really durable, as in a test. Every receipt will then say so. */
  default boolean isTestDouble() {
    return false;
  }

  /** Releases connections. Whoever made the journal closes it. */
  @Override
  default void close() {}
}
