package dev.successor.core.permit;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.Ledger;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.internal.Require;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Lets a permit open one run, and no other until an operator has reconciled it. Thread-safe. */
public final class Guards {
  /** The kind of a guard's stream. */
  public static final String KIND = "guard";

  /** The type of the event by which a run takes a guard. */
  public static final String RESERVED = "reserved";

  private static final String RECONCILED = "reconciled";

  private final Ledger ledger;
  private final Runs runs;

  /** Reads and writes through a ledger. */
  public Guards(Ledger ledger, Runs runs) {
    this.ledger = ledger;
    this.runs = runs;
  }

  /** Refuses a plan whose guard is held, and otherwise returns where a claim would go. */
  public Head requireOpen(Plan plan) {
    var stream = new StreamId(KIND, plan.commitment().guard());
    Optional<Event> last = ledger.last(stream);
    if (last.isPresent() && !last.get().type().equals(RECONCILED)) {
      String holder = last.get().data().string("run_id");
      // A holder that died before its first event did nothing, and must not block the permit.
      if (runs.startedElseVoid(holder)) {
        throw inUse(plan, "run " + holder);
      }
    }
    return last.map(Event::head).orElse(Head.start(stream));
  }

  /** Takes the guard and starts the run's stream. Of all who race for a guard, one returns. */
  public RunLog claim(Plan plan, Claim claim, JsonObject started) {
    return ledger
        .append(requireOpen(plan), RESERVED, claim.toJson())
        .flatMap(unused -> runs.start(claim.runId(), started))
        .orElseThrow(() -> inUse(plan, "a run that started at the same moment"));
  }

  /**
   * Starts a run whose commitment is made with its own ID, so that nobody else can hold its guard.
   */
  public RunLog claimNew(Commitment commitment, Claim claim, JsonObject started) {
    return ledger
        .append(Head.start(new StreamId(KIND, commitment.guard())), RESERVED, claim.toJson())
        .flatMap(unused -> runs.start(claim.runId(), started))
        .orElseThrow(
            () ->
                new SuccessorException(
                    ErrorCode.CONFLICT, "run " + claim.runId() + " already exists"));
  }

  /** Tells whether a run whose claim failed can be shown never to have started. */
  public boolean provesUnstarted(String runId) {
    try {
      return !runs.startedElseVoid(runId);
    } catch (SuccessorException stillFailing) {
      return false;
    }
  }

  /** Returns the claim that a run made. */
  public Claim claimOf(RunLog run) {
    List<Claim> claims = new ArrayList<>();
    Head head =
        ledger.follow(
            Head.start(guardOf(run)),
            event -> {
              if (isHeldBy(event, run)) {
                requireSignedByTheRun(event, run);
                claims.add(Claim.fromJson(event.data()));
              }
            });
    return claims.stream()
        .findFirst()
        .orElseThrow(
            () -> Event.damaged(head.stream(), head.length(), "the run's claim is missing"));
  }

  /** Records that an operator has looked at what a run did, which opens its permit again. */
  public void reconcile(RunLog run, String recordDigest, String note) {
    Require.nonBlank("the note", note, 2000);
    String digest =
        Require.sha256("the record digest", recordDigest.strip().toLowerCase(Locale.ROOT));
    RunRecord record = run.read(RunFold::record);
    if (!record.hasEnded()) {
      throw conflict(run, "has not ended; let it end, or if its process has died, recover it");
    }
    if (record.state() == RunState.QUARANTINED) {
      throw conflict(run, "is quarantined, since its computer may still be there; recover it");
    }
    if (!record.digest().equals(digest)) {
      throw conflict(run, "has another record digest; show the run, and inspect what it says now");
    }
    JsonObject judgment =
        JsonObject.builder()
            .put("run_id", run.runId())
            .put("record_digest", digest)
            .put("note", note)
            .put("operator", ledger.notary().key().principal())
            .put("independent", false)
            .build();
    Optional<Event> recorded =
        ledger
            .last(guardOf(run))
            .filter(last -> isHeldBy(last, run))
            .flatMap(last -> ledger.append(last.head(), RECONCILED, judgment));
    if (recorded.isEmpty()) {
      throw conflict(run, "is already reconciled");
    }
  }

  // A claim says where recovery looks for the computer, so a false one could hide it.
  private static void requireSignedByTheRun(Event claim, RunLog run) {
    String owner = run.read(RunFold::started).envelope().principal();
    if (claim.envelope().signer().filter(key -> key.principal().equals(owner)).isEmpty()) {
      throw Event.damaged(
          claim.head().stream(), claim.position(), "the run's own key did not sign it");
    }
  }

  private static StreamId guardOf(RunLog run) {
    return new StreamId(KIND, run.read(fold -> fold.started().data().string("guard")));
  }

  private static boolean isHeldBy(Event event, RunLog run) {
    return event.type().equals(RESERVED) && event.data().string("run_id").equals(run.runId());
  }

  private static SuccessorException conflict(RunLog run, String problem) {
    return new SuccessorException(ErrorCode.CONFLICT, "run " + run.runId() + " " + problem);
  }

  private static SuccessorException inUse(Plan plan, String holder) {
    return new SuccessorException(
        ErrorCode.PERMIT_IN_USE,
        "this task's permit was spent on "
            + holder
            + "; inspect and reconcile that run, or to do the task again "
            + (plan.terms().handoff().isPresent()
                ? "export a new handoff"
                : "name a new attempt (--attempt ID)"));
  }
}
