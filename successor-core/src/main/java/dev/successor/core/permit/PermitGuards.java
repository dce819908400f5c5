package dev.successor.core.permit;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.internal.Require;
import dev.successor.spi.StreamId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Lets a permit open one run, and no other until an operator has reconciled it. Thread-safe. */
public final class PermitGuards {
  /** The kind of a guard's stream. */
  public static final String KIND = "guard";

  /** The type of the event by which a run takes a guard. */
  public static final String RESERVED = "reserved";

  private static final String RECONCILED = "reconciled";

  private final SignedJournal journal;
  private final Runs runs;

  /** Reads and writes through a journal. */
  public PermitGuards(SignedJournal journal, Runs runs) {
    this.journal = journal;
    this.runs = runs;
  }

  /**
   * Refuses a commitment whose guard is held, and otherwise returns where a claim would go.
   *
   * @param remedy how to do the task again
   */
  public Head requireOpen(Commitment commitment, String remedy) {
    Set<String> holders = new LinkedHashSet<>();
    Head head = follow(commitment.guard(), holders);
    for (String holder : holders) {
      // A holder that died before its first event did nothing, and must not block the permit.
      if (runs.startedElseVoid(holder)) {
        throw inUse("run " + holder, remedy);
      }
    }
    return head;
  }

  /** Takes the guard and starts the run's stream. Of all who race for a guard, one returns. */
  public RunLog claim(Commitment commitment, String remedy, Claim claim, RunEvent.Started started) {
    return journal
        .append(requireOpen(commitment, remedy), RESERVED, claim.toJson())
        .flatMap(unused -> runs.start(claim.runId(), started))
        .orElseThrow(() -> inUse("a run that started at the same moment", remedy));
  }

  /** Finds the runs that hold a guard. Anyone's claim binds, but only a trusted word releases. */
  private Head follow(String guard, Set<String> holders) {
    return journal.follow(
        Head.start(new StreamId(KIND, guard)),
        event -> {
          String runId = event.data().string("run_id");
          if (event.type().equals(RECONCILED)) {
            holders.removeIf(holder -> holder.equals(runId) && journal.trust().mayLift(event));
          } else {
            holders.add(runId);
          }
        });
  }

  /** Tells whether a run whose claim failed can be shown never to have started. */
  public boolean provesUnstarted(String runId) {
    try {
      return !runs.startedElseVoid(runId);
    } catch (SuccessorException stillFailing) {
      return false;
    }
  }

  /** Tells whether a run still holds its guard, as it does until it is reconciled. */
  public boolean isHeldBy(RunLog run) {
    Set<String> holders = new HashSet<>();
    follow(guardOf(run), holders);
    return holders.contains(run.runId());
  }

  /** Returns the claim that a run made. */
  public Claim claimOf(RunLog run) {
    List<Claim> claims = new ArrayList<>();
    Head head =
        journal.follow(
            Head.start(new StreamId(KIND, guardOf(run))),
            event -> {
              if (isClaimOf(event, run)) {
                requireSignedByTheRun(event, run);
                claims.add(Claim.fromJson(event.data()));
              }
            });
    return claims.stream()
        .findFirst()
        .orElseThrow(
            () -> SignedEvent.damaged(head.stream(), head.length(), "the run's claim is missing"));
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
            .put("operator", journal.signer().key().principal())
            .put("independent", false)
            .build();
    Set<String> holders = new HashSet<>();
    Head head = follow(guardOf(run), holders);
    if (!holders.contains(run.runId()) || journal.append(head, RECONCILED, judgment).isEmpty()) {
      throw conflict(run, "is already reconciled");
    }
  }

  // A claim says where recovery looks for the computer, so a false one could hide it.
  private static void requireSignedByTheRun(SignedEvent claim, RunLog run) {
    String owner = run.read(RunFold::first).envelope().principal();
    if (claim.envelope().signer().filter(key -> key.principal().equals(owner)).isEmpty()) {
      throw claim.damaged("the run's own key did not sign it");
    }
  }

  private static String guardOf(RunLog run) {
    return run.read(RunFold::started).guard();
  }

  private static boolean isClaimOf(SignedEvent event, RunLog run) {
    return event.type().equals(RESERVED) && event.data().string("run_id").equals(run.runId());
  }

  private static SuccessorException conflict(RunLog run, String problem) {
    return new SuccessorException(ErrorCode.CONFLICT, "run " + run.runId() + " " + problem);
  }

  private static SuccessorException inUse(String holder, String remedy) {
    return new SuccessorException(
        ErrorCode.PERMIT_IN_USE,
        "this task's permit was spent on "
            + holder
            + "; inspect and reconcile that run, or to do the task again "
            + remedy);
  }
}
