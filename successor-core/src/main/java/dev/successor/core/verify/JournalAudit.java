package dev.successor.core.verify;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.Pause;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.permit.PermitGuards;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.Runs;
import dev.successor.core.run.HostedRun;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.internal.Require;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Reads a whole journal once, while others may be writing to it. A chain shows any change but the
 * loss of its end, so each stream is also held to what other streams and receipts say of it. It
 * keeps a few hashes for each run, and no events. Not thread-safe.
 */
public final class JournalAudit {
  private static final int PAGE = 500;

  private final SignedJournal journal;
  private final EventSignatures signatures;
  private final Findings findings = new Findings();
  private final Map<String, String> guardByRun = new HashMap<>();
  private final Set<String> damagedGuards = new HashSet<>();
  private final Map<String, Witnesses> witnessesByRun = new HashMap<>();
  private long streams;
  private long events;

  /** What others quote of a run's stream, and which reading the stream crosses off. */
  private static final class Witnesses {
    final Set<String> eventsHashes = new HashSet<>();
    final Set<String> reconciledDigests = new HashSet<>();
    boolean superseded;

    boolean areNone() {
      return eventsHashes.isEmpty() && reconciledDigests.isEmpty() && !superseded;
    }
  }

  private JournalAudit(SignedJournal journal, TrustedKeys keys) {
    this.journal = journal;
    this.signatures = new EventSignatures(keys);
  }

  /**
   * Verifies a journal, or throws naming every stream at fault.
   *
   * @param receipts the records of runs that must be in it whole, whose signatures are good
   */
  public static JournalAudit verify(
      SignedJournal journal, TrustedKeys keys, List<JsonObject> receipts) {
    var audit = new JournalAudit(journal, keys);
    for (JsonObject receipt : receipts) {
      audit.witnesses(receipt.string("run_id")).eventsHashes.add(receipt.string("events_sha256"));
    }
    audit.readAll();
    audit.findings.requireClean("the journal");
    // A mistyped home would otherwise pass, as a new journal in which nothing is wrong.
    if (audit.streams == 0) {
      throw new SuccessorException(ErrorCode.NOT_FOUND, "the journal is empty; check the home");
    }
    return audit;
  }

  /** Returns how many streams were read. */
  public long streams() {
    return streams;
  }

  /** Returns how many events were read. */
  public long events() {
    return events;
  }

  /** Returns what could not be checked. */
  public List<String> unchecked() {
    return findings.unchecked();
  }

  private void readAll() {
    // A guard is taken before its run starts, so every run listed now has its claim in place.
    Set<String> runs = new TreeSet<>();
    forEachStream(Runs.KIND, run -> runs.add(run.name()));
    Set<String> guards = new HashSet<>();
    forEachStream(PermitGuards.KIND, guard -> guards.add(guard.name()));
    guards.stream().sorted().forEach(this::readGuard);
    runs.addAll(guardByRun.keySet());
    runs.addAll(witnessesByRun.keySet());
    runs.forEach(this::readRun);

    read(Pause.STREAM, signatures::check);
    List<String> kinds = journal.kinds();
    for (String kind : kinds) {
      if (!kind.equals(Runs.KIND) && !kind.equals(PermitGuards.KIND)) {
        forEachStream(kind, this::readOther);
      }
    }
    if (kinds.isEmpty()) {
      findings.unchecked("any streams but runs, guards and the pause: the journal lists no kinds");
    }
    if (signatures.anonymousStops() > 0) {
      findings.unchecked(
          "who wrote " + signatures.anonymousStops() + " stops: no trusted key signed them");
    }
  }

  private void readOther(StreamId stream) {
    if (!stream.equals(Pause.STREAM)) {
      read(stream, signatures::check);
    }
  }

  private void readGuard(String name) {
    List<String> holder = new ArrayList<>(1);
    Consumer<SignedEvent> reader =
        event -> {
          signatures.check(event);
          if (event.type().equals(PermitGuards.RESERVED)) {
            holder.forEach(earlier -> witnesses(earlier).superseded = true);
            holder.clear();
            holder.add(event.data().string("run_id"));
            guardByRun.put(holder.get(0), name);
          } else if (event.data().has("record_digest")) {
            witnesses(event.data().string("run_id"))
                .reconciledDigests
                .add(event.data().string("record_digest"));
            holder.clear();
          }
        };
    if (read(new StreamId(PermitGuards.KIND, name), reader).isEmpty()) {
      damagedGuards.add(name);
    }
  }

  private void readRun(String runId) {
    Witnesses witnesses = witnesses(runId);
    var replay = new RunReplay(signatures);
    var stream = new StreamId(Runs.KIND, runId);
    Consumer<SignedEvent> reader =
        event -> {
          replay.accept(event);
          requireSpent(event);
          witnesses.reconciledDigests.remove(event.head().digest());
          // Recovery may have added to a run since its receipt, so any ending can be the one.
          replay
              .fold()
              .filter(fold -> fold.hasEnded() && !witnesses.eventsHashes.isEmpty())
              .ifPresent(
                  fold -> witnesses.eventsHashes.remove(fold.payload().string("events_sha256")));
        };
    read(stream, reader)
        .ifPresent(
            head ->
                findings.attempt(stream.toString(), () -> requireWhole(head, witnesses, replay)));
    replay.fold().ifPresent(fold -> requireClaim(runId, fold));
  }

  private static void requireWhole(Head head, Witnesses witnesses, RunReplay replay) {
    Require.that(head.length() > 0 || witnesses.areNone(), "removed, or in another journal");
    Require.that(
        witnesses.eventsHashes.isEmpty(), "truncated, and lacks events that its receipt covers");
    Require.that(
        witnesses.reconciledDigests.isEmpty(),
        "truncated, and lacks the event that its reconciliation quotes");
    Require.that(
        !witnesses.superseded || replay.fold().isEmpty(),
        "its permit opened another run although this one was never reconciled");
  }

  // Removing the one event that spends a gateway's action ID would let the action run again.
  private void requireSpent(SignedEvent event) {
    if (EventCodec.decode(event) instanceof RunEvent.Asked asked && !asked.effect().contains(":")) {
      var action = new StreamId(HostedRun.ACTION_KIND, asked.effect());
      findings.attempt(
          action.toString(),
          () -> Require.that(journal.first(action).isPresent(), "removed, though a run used it"));
    }
  }

  private void requireClaim(String runId, RunFold fold) {
    String guard = fold.started().guard();
    if (!guard.equals(guardByRun.get(runId)) && !damagedGuards.contains(guard)) {
      findings.fault(
          PermitGuards.KIND + "/" + guard,
          "removed or truncated, and lacks the claim of run " + runId);
    }
  }

  /** Returns the head of a stream, unless the stream is at fault. */
  private Optional<Head> read(StreamId stream, Consumer<SignedEvent> reader) {
    Optional<Head> head =
        findings.resultOf(stream.toString(), () -> journal.follow(Head.start(stream), reader));
    long length = head.map(Head::length).orElse(0L);
    streams += length > 0 ? 1 : 0;
    events += length;
    return head;
  }

  private void forEachStream(String kind, Consumer<StreamId> reader) {
    List<StreamId> page = journal.streams(kind, Optional.empty(), PAGE);
    while (!page.isEmpty()) {
      page.forEach(reader);
      page = journal.streams(kind, Optional.of(page.get(page.size() - 1)), PAGE);
    }
  }

  private Witnesses witnesses(String runId) {
    return witnessesByRun.computeIfAbsent(runId, unused -> new Witnesses());
  }
}
