package dev.successor.core.journal;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.Notary;
import dev.successor.core.storage.HostPart;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Chains and signs events on their way into a journal, and checks the chain on their way out.
 * Thread-safe.
 */
public final class Ledger {
  private static final int PAGE = 64;

  private final Journal journal;
  private final Notary notary;
  private final InstantSource clock;

  /** Joins a journal and a key, without calling either. */
  public Ledger(Journal journal, Notary notary, InstantSource clock) {
    this.journal = journal;
    this.notary = notary;
    this.clock = clock;
  }

  /** Returns what signs the events. */
  public Notary notary() {
    return notary;
  }

  /** Returns what dates the events. */
  public InstantSource clock() {
    return clock;
  }

  /** Tells whether the journal is a test's. */
  public boolean isTestDouble() {
    return journal.isTestDouble();
  }

  /** Appends a signed event, or returns nothing if the stream has moved past the head. */
  public Optional<Event> append(Head head, String type, JsonObject data) {
    return store(head, notary.seal(Event.DOMAIN, Event.payload(head, clock.instant(), type, data)));
  }

  /** Appends an event that only stops things, unsigned if the signer has failed. */
  public Optional<Event> appendStop(Head head, String type) {
    JsonObject payload = Event.payload(head, clock.instant(), type, JsonObject.empty());
    Envelope envelope;
    try {
      envelope = notary.seal(Event.DOMAIN, payload);
    } catch (SuccessorException signerFailed) {
      envelope = Envelope.unsigned(Event.DOMAIN, payload);
    }
    return store(head, envelope);
  }

  /** Hands over each event past a head, a page at a time, and returns the new head. */
  public Head follow(Head from, Consumer<Event> reader) {
    Head head = from;
    List<byte[]> page;
    do {
      long next = head.length();
      page = HostPart.JOURNAL.call(() -> journal.read(from.stream(), next, PAGE));
      for (byte[] entry : page) {
        Event event = Event.after(head, entry);
        reader.accept(event);
        head = event.head();
      }
    } while (page.size() == PAGE);
    return head;
  }

  /** Returns a stream's first event, if it has any. */
  public Optional<Event> first(StreamId stream) {
    return at(stream, 0);
  }

  /** Returns a stream's last event, if it has any, without reading the others. */
  public Optional<Event> last(StreamId stream) {
    long length = HostPart.JOURNAL.call(() -> journal.length(stream));
    if (length == 0) {
      return Optional.empty();
    }
    // Taking a stream with a hole for an empty one would reopen a permit, or unpause.
    return Optional.of(
        at(stream, length - 1)
            .orElseThrow(() -> Event.damaged(stream, length - 1, "it is missing")));
  }

  /** Lists a page of the streams of a kind, the most recently started first. */
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    return HostPart.JOURNAL.call(() -> journal.streams(kind, after, limit));
  }

  /** Lists the kinds of stream, if the journal can. */
  public List<String> kinds() {
    return HostPart.JOURNAL.call(journal::kinds);
  }

  private Optional<Event> at(StreamId stream, long position) {
    return HostPart.JOURNAL.call(() -> journal.read(stream, position, 1)).stream()
        .findFirst()
        .map(entry -> Event.at(stream, position, entry));
  }

  private Optional<Event> store(Head head, Envelope envelope) {
    Event event = Event.of(head.stream(), envelope);
    if (HostPart.JOURNAL.call(
        () -> journal.append(head.stream(), head.length(), event.entry().clone()))) {
      return Optional.of(event);
    }
    // Callers catch up and try again, which must not go on for ever.
    if (HostPart.JOURNAL.call(() -> journal.length(head.stream())) <= head.length()) {
      throw new SuccessorException(
          ErrorCode.JOURNAL_FAILED,
          "the journal refused event "
              + head.length()
              + " of "
              + head.stream()
              + " and has none there");
    }
    return Optional.empty();
  }
}
