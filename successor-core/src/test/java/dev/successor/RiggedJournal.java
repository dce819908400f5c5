package dev.successor;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.InMemoryJournal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** The test kit's double, with appends that can fail and entries that can be edited. */
final class RiggedJournal implements Journal {
  final Journal stored = InMemoryJournal.create();
  final AtomicInteger appends = new AtomicInteger();

  /** Which appends fail, counted from 0. */
  volatile IntPredicate fails = number -> false;

  /** Whether an append that fails is kept, as when only the database's answer is lost. */
  volatile boolean keepsFailures;

  volatile UnaryOperator<byte[]> edit = UnaryOperator.identity();

  volatile Runnable onRead = () -> {};

  void breakDown() {
    fails = number -> true;
  }

  void mend() {
    fails = number -> false;
  }

  @Override
  public boolean append(StreamId stream, long position, byte[] entry) {
    if (!fails.test(appends.getAndIncrement())) {
      return stored.append(stream, position, entry);
    }
    if (keepsFailures) {
      stored.append(stream, position, entry);
    }
    throw new IllegalStateException("the disk is gone");
  }

  @Override
  public List<byte[]> read(StreamId stream, long from, int limit) {
    onRead.run();
    return stored.read(stream, from, limit).stream().map(edit).toList();
  }

  @Override
  public long length(StreamId stream) {
    onRead.run();
    return stored.length(stream);
  }

  @Override
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    return stored.streams(kind, after, limit);
  }

  @Override
  public List<String> kinds() {
    return stored.kinds();
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
