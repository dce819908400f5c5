package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.JsonRecords;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a run ended.
 *
 * @param failure why it ended early, or nothing if completion was claimed
 * @param cleanupFailure why its computer may still be there
 * @param elapsed its time, through cleanup
 */
public record Ending(
    Optional<SuccessorException> failure,
    Optional<SuccessorException> cleanupFailure,
    Duration elapsed) {

  private static final String RECONCILIATION =
      "Whatever is reserved and not observed may have happened. Inspect the screenshots and"
          + " events, then reconcile the run before its permit is used again.";
  private static final int MAX_MESSAGE = 2000;
  private static final long MAX_ELAPSED_MILLIS = Duration.ofDays(1).toMillis();

  /** Returns the failure that an operator's stop is recorded as. */
  public static SuccessorException stopped() {
    return new SuccessorException(ErrorCode.STOPPED, "an operator stopped the run");
  }

  /** Returns the event that ends a run in this way, with its account of the run's effects. */
  RunEvent.Ended toEvent(RunFold run) {
    Optional<SuccessorException> cause = cause(run.isStopRequested());
    List<JsonObject> unknown = Receipt.unknownEffects(run.activity());
    return new RunEvent.Ended(
        JsonRecords.spell(state(run.isStopRequested())),
        Optional.of(cleanupFailure.isPresent() ? "FAILED" : "VERIFIED"),
        Math.max(0, Math.min(elapsed.toMillis(), MAX_ELAPSED_MILLIS)),
        cause.map(e -> JsonRecords.spell(e.code())),
        cause.map(e -> Text.bounded(e.getMessage(), MAX_MESSAGE)),
        cause.map(unused -> RECONCILIATION),
        Receipt.pending(run.activity()),
        Optional.of(unknown),
        Optional.of(run.activity().unknownEffects().size() - unknown.size()).filter(n -> n > 0),
        Optional.of(Receipt.unsentActions(run.activity())).filter(list -> !list.isEmpty()));
  }

  private Optional<SuccessorException> cause(boolean stopRequested) {
    Optional<SuccessorException> first =
        failure.or(() -> stopRequested ? Optional.of(stopped()) : Optional.empty());
    String before = first.map(e -> "; before that, " + e.getMessage()).orElse("");
    return cleanupFailure
        .map(e -> new SuccessorException(ErrorCode.CLEANUP_FAILED, e.getMessage() + before))
        .or(() -> first);
  }

  private RunState state(boolean stopRequested) {
    Optional<ErrorCode> code = failure.map(SuccessorException::code);
    if (cleanupFailure.isPresent()) {
      return RunState.QUARANTINED;
    }
    if (code.equals(Optional.of(ErrorCode.OWNER_LOST))) {
      return RunState.INTERRUPTED;
    }
    if (stopRequested || code.equals(Optional.of(ErrorCode.STOPPED))) {
      return RunState.STOPPED;
    }
    return code.isPresent() ? RunState.INTERRUPTED : RunState.REVIEW;
  }
}
