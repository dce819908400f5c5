package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.signing.SourceKey;
import dev.successor.internal.Require;
import dev.successor.spi.StreamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Records of a host's own, kept in the journal beside the runs and chained and signed as they are.
 * A record has a name, of 1 to 128 ASCII letters, digits, hyphens and underscores, and grows by
 * entries that are never changed. Thread-safe.
 *
 * <p>Every write says which entry it follows. Of all who race to follow one entry, in whichever
 * process, exactly one succeeds, so a workflow needs no lock.
 */
public final class Logbook {
  private final SignedJournal journal;
  private final String kind;

  Logbook(SignedJournal journal, String kind) {
    Require.that(
        kind.matches("[A-Za-z0-9_-]{1,100}"),
        "a logbook's kind must be 1 to 100 ASCII letters, digits, - or _");
    this.journal = journal;
    // The prefix keeps hosts out of the streams of runs, guards and pauses.
    this.kind = "host-" + kind;
  }

  /** Writes a record's first entry, or returns nothing if the record exists. */
  public Optional<Entry> start(String name, String type, JsonObject data) {
    return write(Head.start(new StreamId(kind, name)), type, data);
  }

  /** Writes the entry that follows another, or returns nothing if one already does. */
  public Optional<Entry> append(Entry after, String type, JsonObject data) {
    Require.that(after.logbook.journal == journal, "that entry is from another Successor");
    Require.that(after.logbook.kind.equals(kind), "that entry is from another logbook");
    return write(after.event.head(), type, data);
  }

  /** Returns a record's newest entry, without reading the others. */
  public Optional<Entry> latest(String name) {
    return journal.last(new StreamId(kind, name)).map(event -> new Entry(this, event));
  }

  /** Returns a record's entries, oldest first, having checked that each quotes the one before. */
  public List<Entry> read(String name) {
    List<Entry> entries = new ArrayList<>();
    journal.follow(
        Head.start(new StreamId(kind, name)), event -> entries.add(new Entry(this, event)));
    return List.copyOf(entries);
  }

  /** Lists the names of the most recently started records, 1 to 1,000 of them. */
  public List<String> names(int limit) {
    return names(Optional.empty(), limit);
  }

  private List<String> names(Optional<StreamId> after, int limit) {
    return journal.streams(kind, after, Require.inRange("limit", limit, 1, 1000)).stream()
        .map(StreamId::name)
        .toList();
  }

  /** Lists the names that come after one in {@link #names}'s order. */
  public List<String> namesAfter(String name, int limit) {
    return names(Optional.of(new StreamId(kind, name)), limit);
  }

  private Optional<Entry> write(Head head, String type, JsonObject data) {
    return journal
        .append(head, Require.nonBlank("the type", type, 100), data)
        .map(event -> new Entry(this, event));
  }

  /** One entry of a record. Before acting on it, ask for its {@link #signer}. */
  public static final class Entry {
    private final Logbook logbook;
    private final SignedEvent event;

    private Entry(Logbook logbook, SignedEvent event) {
      this.logbook = logbook;
      this.event = event;
    }

    /** Returns the record's name. */
    public String name() {
      return event.head().stream().name();
    }

    /** Returns this entry's place in its record, from 1. */
    public long revision() {
      return event.head().length();
    }

    /** Returns the hash of this entry, which covers all before it. */
    public String digest() {
      return event.head().digest();
    }

    /** Returns when it was written, by its writer's clock. */
    public Instant time() {
      return event.time();
    }

    /** Returns what its writer said had happened. */
    public String type() {
      return event.type();
    }

    /** Returns the details. */
    public JsonObject data() {
      return event.data();
    }

    /** Checks the signature, and returns the key that made it in hex, or nothing if it is wrong. */
    public Optional<String> signer() {
      return event.envelope().signer().map(SourceKey::hex);
    }

    @Override
    public String toString() {
      return type() + " at revision " + revision() + " of " + name();
    }
  }
}
