package dev.successor.core.journal;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Chains and signs events on their way into a journal, and checks the chain on their way out.
 * Thread-safe.
 */
public final class SignedJournal {
  private static final int PAGE = 64;
  private static final long[] MILLIS_BEFORE_READING_AGAIN = {20, 200};

  private final Journal journal;
  private final EnvelopeSigner signer;
  private final Trust trust;
  private final InstantSource clock;

  /** Joins a journal and a key, without calling either. */
  public SignedJournal(Journal journal, EnvelopeSigner signer, Trust trust, InstantSource clock) {
    this.journal = journal;
    this.signer = signer;
    this.trust = trust;
    this.clock = clock;
  }

  /** Returns whose events are believed. */
  public Trust trust() {
    return trust;
  }

  /** Returns what signs the events. */
  public EnvelopeSigner signer() {
    return signer;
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
  public Optional<SignedEvent> append(Head head, String type, JsonObject data) {
    return store(
        head,
        signer.seal(SignedEvent.DOMAIN, SignedEvent.payload(head, clock.instant(), type, data)));
  }

  /** Appends an event that only stops things, unsigned if the signer has failed. */
  public Optional<SignedEvent> appendStop(Head head, String type) {
    JsonObject payload = SignedEvent.payload(head, clock.instant(), type, JsonObject.empty());
    Envelope envelope;
    try {
      envelope = signer.seal(SignedEvent.DOMAIN, payload);
    } catch (SuccessorException signerFailed) {
      envelope = Envelope.unsigned(SignedEvent.DOMAIN, payload);
    }
    return store(head, envelope);
  }

  /** Hands over each event past a head, a page at a time, and returns the new head. */
  public Head follow(Head from, Consumer<SignedEvent> reader) {
    Head head = from;
    List<byte[]> page;
    do {
      long next = head.length();
      page = read(() -> journal.read(from.stream(), next, PAGE));
      for (byte[] entry : page) {
        SignedEvent event = SignedEvent.after(head, entry);
        reader.accept(event);
        head = event.head();
      }
    } while (page.size() == PAGE);
    return head;
  }

  /** Returns a stream's first event, if it has any. */
  public Optional<SignedEvent> first(StreamId stream) {
    return at(stream, 0);
  }

  /** Returns a stream's last event, if it has any, without reading the others. */
  public Optional<SignedEvent> last(StreamId stream) {
    long length = length(stream);
    if (length == 0) {
      return Optional.empty();
    }
    // Taking a stream with a hole for an empty one would reopen a permit, or unpause.
    return Optional.of(
        at(stream, length - 1)
            .orElseThrow(() -> SignedEvent.damaged(stream, length - 1, "it is missing")));
  }

  /** Returns the number of a stream's events. */
  public long length(StreamId stream) {
    return read(() -> journal.length(stream));
  }

  /** Lists a page of the streams of a kind, the most recently started first. */
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    return read(() -> journal.streams(kind, after, limit));
  }

  /** Lists the kinds of stream, if the journal can. */
  public List<String> kinds() {
    return read(journal::kinds);
  }

  private Optional<SignedEvent> at(StreamId stream, long position) {
    return read(() -> journal.read(stream, position, 1)).stream()
        .findFirst()
        .map(entry -> SignedEvent.at(stream, position, entry));
  }

  private Optional<SignedEvent> store(Head head, Envelope envelope) {
    SignedEvent event = SignedEvent.of(head.stream(), envelope);
    if (HostPart.JOURNAL.call(
        () -> journal.append(head.stream(), head.length(), event.entry().clone()))) {
      return Optional.of(event);
    }
    // Callers catch up and try again, which must not go on for ever.
    if (length(head.stream()) <= head.length()) {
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

  // A read changes nothing, so one that failed quickly, as on a dropped connection, is made again.
  private static <T> T read(Callable<T> query) {
    long start = System.nanoTime();
    for (long millis : MILLIS_BEFORE_READING_AGAIN) {
      try {
        return HostPart.JOURNAL.call(query);
      } catch (SuccessorException e) {
        if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(2)) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
      }
    }
    return HostPart.JOURNAL.call(query);
  }
}
