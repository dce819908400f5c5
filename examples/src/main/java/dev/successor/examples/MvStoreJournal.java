package dev.successor.examples;

import static java.util.Objects.requireNonNull;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;

/**
 * A journal in H2's key-value store. The store locks its file, so it serves one process, and a
 * monitor is enough to make an append a compare-and-set.
 */
final class MvStoreJournal implements Journal {
  private final MVStore store;
  private final MVMap<String, byte[]> entries; // by kind/name/position
  private final MVMap<String, Long> lengths; // by kind/name
  private final MVMap<String, Long> starts; // by kind/name: its place among the kind's streams

  MvStoreJournal(Path file) {
    // With no commit in the background, an append is stored whole or not at all.
    store =
        new MVStore.Builder()
            .fileName(file.toString())
            .autoCommitDisabled()
            .autoCommitBufferSize(0)
            .open();
    entries = store.openMap("entries");
    lengths = store.openMap("lengths");
    starts = store.openMap("starts");
  }

  @Override
  public synchronized boolean append(StreamId stream, long position, byte[] entry) {
    if (position != length(stream)) {
      return false;
    }
    if (position == 0) {
      MVMap<Long, String> names = namesOf(stream.kind());
      starts.put(stream.toString(), names.sizeAsLong());
      names.put(names.sizeAsLong(), stream.name());
    }
    entries.put(stream + "/" + position, entry.clone());
    lengths.put(stream.toString(), position + 1);
    store.commit();
    store.sync(); // true must mean that the entry would survive a power cut
    return true;
  }

  @Override
  public synchronized List<byte[]> read(StreamId stream, long from, int limit) {
    return LongStream.range(from, length(stream))
        .limit(limit)
        .mapToObj(position -> requireNonNull(entries.get(stream + "/" + position)).clone())
        .toList();
  }

  @Override
  public synchronized long length(StreamId stream) {
    return lengths.getOrDefault(stream.toString(), 0L);
  }

  @Override
  public synchronized List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    MVMap<Long, String> names = namesOf(kind);
    long end =
        after.map(last -> starts.getOrDefault(last.toString(), 0L)).orElse(names.sizeAsLong());
    return LongStream.iterate(end - 1, place -> place >= 0, place -> place - 1)
        .limit(limit)
        .mapToObj(place -> new StreamId(kind, requireNonNull(names.get(place))))
        .toList();
  }

  @Override
  public synchronized void close() {
    store.close();
  }

  private MVMap<Long, String> namesOf(String kind) {
    return store.openMap("names/" + kind);
  }
}
