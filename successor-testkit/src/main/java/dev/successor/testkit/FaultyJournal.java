package dev.successor.testkit;

import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.util.List;
import java.util.Optional;

/** A journal that does all that another does, unless a fault strikes. */
record FaultyJournal(Journal real, Faults faults) implements Journal {
  @Override
  public boolean append(StreamId stream, long position, byte[] entry) {
    faults.reach(Faults.Moment.JOURNAL_WRITE);
    return real.append(stream, position, entry);
  }

  @Override
  public List<byte[]> read(StreamId stream, long from, int limit) {
    return real.read(stream, from, limit);
  }

  @Override
  public long length(StreamId stream) {
    return real.length(stream);
  }

  @Override
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    return real.streams(kind, after, limit);
  }

  @Override
  public List<String> kinds() {
    return real.kinds();
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }

  @Override
  public void close() {
    real.close();
  }
}
