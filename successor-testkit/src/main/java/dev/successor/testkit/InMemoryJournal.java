package dev.successor.testkit;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A test double that forgets everything with its process, and marks every receipt so. */
public final class InMemoryJournal implements Journal {
  private final Map<StreamId, List<byte[]>> streams = new LinkedHashMap<>();

  private InMemoryJournal() {}

  /** Returns an empty journal. */
  public static InMemoryJournal create() {
    return new InMemoryJournal();
  }

  @Override
  public synchronized boolean append(StreamId stream, long position, byte[] entry) {
    if (position != length(stream)) {
      return false;
    }
    streams.computeIfAbsent(stream, unused -> new ArrayList<>()).add(entry.clone());
    return true;
  }

  @Override
  public synchronized List<byte[]> read(StreamId stream, long from, int limit) {
    List<byte[]> entries = streams.getOrDefault(stream, List.of());
    return entries.subList((int) Math.min(from, entries.size()), entries.size()).stream()
        .limit(limit)
        .map(byte[]::clone)
        .toList();
  }

  @Override
  public synchronized long length(StreamId stream) {
    return streams.getOrDefault(stream, List.of()).size();
  }

  @Override
  public synchronized List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    List<StreamId> newestFirst = new ArrayList<>(streams.keySet());
    Collections.reverse(newestFirst);
    return newestFirst.stream()
        .skip(after.map(newestFirst::indexOf).orElse(-1) + 1L)
        .filter(stream -> stream.kind().equals(kind))
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized List<String> kinds() {
    return streams.keySet().stream().map(StreamId::kind).distinct().toList();
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
