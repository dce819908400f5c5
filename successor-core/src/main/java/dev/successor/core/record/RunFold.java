package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.SignedEvent;
import dev.successor.internal.Dollars;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.HarnessLaunch;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's state, which is its events added up. The live run, {@code show}, recovery, verification
 * and the report all read this one fold, so they cannot disagree. Not thread-safe.
 */
public final class RunFold {
  private final SignedEvent first;
  private final RunEvent.Started started;
  private final Activity activity;
  private final JsonObject.Builder fields;
  private final MessageDigest eventsFile = Sha256.start();
  private SignedEvent last;
  private Instant lastSignOfLife;
  private List<RunEvent.Noted> notes = List.of();
  private boolean stopRequested;
  private @Nullable JsonObject ending;

  /** Starts from a run's first event. */
  public RunFold(SignedEvent first) {
    if (!(EventCodec.decode(first) instanceof RunEvent.Started start)) {
      throw first.damaged("it starts no run");
    }
    this.first = first;
    started = start;
    last = first;
    lastSignOfLife = first.time();
    activity = new Activity(runId(), start.image().equals(HarnessLaunch.IMAGE));
    fields =
        start.record().toBuilder()
            .put("state", RunState.RUNNING)
            .put("started_at", SignedEvent.timestamp(first.time()))
            .put("authority", List.of())
            .put("billing", "UNKNOWN");
    hash(first);
  }

  /** Adds the next event. */
  public void accept(SignedEvent stored) {
    RunEvent event = EventCodec.decode(stored);
    try {
      activity.accept(event, stored.position());
      apply(event, stored);
    } catch (SuccessorException e) {
      throw stored.damaged(e.getMessage());
    }
    // A stop and a settlement may be written long after the run's process has died.
    if (!(hasEnded()
        || event instanceof RunEvent.StopRequested
        || event instanceof RunEvent.Settled)) {
      lastSignOfLife = stored.time();
    }
    hash(stored);
    last = stored;
  }

  // What the receipt repeats is taken as it was stored, with any fields from a later release.
  private void apply(RunEvent event, SignedEvent stored) {
    if (event instanceof RunEvent.Reserved reserved) {
      Receipt.pendingName(reserved.intent()).ifPresent(name -> fields.put("pending", name));
    } else if (event instanceof RunEvent.Finished finished) {
      // The first release signed this reading. An end that is written now states its own.
      if (!(finished.result() instanceof Result.Responded
          || finished.result() instanceof Result.Kept
          || finished.result() instanceof Result.Withdrawn)) {
        fields.put("pending", null);
      }
    } else if (event instanceof RunEvent.Completed completed) {
      fields.putAll(stored.data()).put("verified", false).put("state", RunState.CLOSING);
      notes = completed.notes().orElse(List.of());
    } else if (event instanceof RunEvent.Audited audited) {
      fields.put("audit", audited.audit()).put("verified", false);
    } else if (event instanceof RunEvent.StopRequested) {
      stopRequested = true;
    } else if (event instanceof RunEvent.Ended) {
      String time = SignedEvent.timestamp(stored.time());
      ending = stored.data().toBuilder().put("ended_at", time).build();
    } else if (event instanceof RunEvent.Started || event instanceof RunEvent.Voided) {
      throw Require.invalid("only a first event can be " + stored.type());
    }
  }

  private void hash(SignedEvent event) {
    eventsFile.update(event.entry());
    eventsFile.update((byte) '\n');
  }

  /** Returns the run's ID. */
  public String runId() {
    return first.head().stream().name();
  }

  /** Returns the first event as it is stored, with its time and its signer. */
  public SignedEvent first() {
    return first;
  }

  /** Returns the latest event that has been folded. */
  public SignedEvent last() {
    return last;
  }

  /** Returns what the first event says. */
  public RunEvent.Started started() {
    return started;
  }

  /** Returns what the run did. It changes with this fold. */
  public Activity activity() {
    return activity;
  }

  /** Tells whether an operator has asked the run to stop. */
  public boolean isStopRequested() {
    return stopRequested;
  }

  /** Tells whether the run has ended. */
  public boolean hasEnded() {
    return ending != null;
  }

  /** Returns how long the run is known to have been alive. */
  public Duration lifetime() {
    return ending != null
        ? Duration.ofMillis(ending.integer("elapsed_milliseconds"))
        : Duration.between(first.time(), lastSignOfLife);
  }

  List<RunEvent.Noted> notes() {
    return notes;
  }

  /** Returns the dollars charged, if the run has a price. */
  public Optional<BigDecimal> cost() {
    return started.record().has("price") ? Optional.of(activity.costCharged()) : Optional.empty();
  }

  /** Returns what a receipt signs. */
  public JsonObject payload() {
    JsonObject.Builder payload = fields.build().toBuilder();
    Receipt.addLists(payload, activity, started.record().object("provider").string("mode"));
    cost().ifPresent(dollars -> payload.put("cost", Dollars.text(dollars)));
    if (ending != null) {
      return payload.putAll(ending).put("events_sha256", eventsFileHash()).build();
    }
    payload.put("unknown_effects", Receipt.unknownEffects(activity));
    return (stopRequested ? payload.put("state", RunState.STOPPED) : payload).build();
  }

  /** Returns the record as it stands: the payload, with its place in the journal. */
  public RunRecord record() {
    return new Snapshot(this);
  }

  private String eventsFileHash() {
    try {
      return HexFormat.of().formatHex(((MessageDigest) eventsFile.clone()).digest());
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("this platform's SHA-256 cannot be read midway", e);
    }
  }
}
