package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.time.Duration;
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

  private static final int MAX_MESSAGE = 2000;
  private static final long MAX_ELAPSED_MILLIS = Duration.ofDays(1).toMillis();

  /** Returns the failure that an operator's stop is recorded as. */
  public static SuccessorException stopped() {
    return new SuccessorException(ErrorCode.STOPPED, "an operator stopped the run");
  }

  /** Returns the fields that the {@code ended} event lends to the record. */
  JsonObject toJson(boolean stopRequested) {
    Optional<SuccessorException> cause =
        failure.or(() -> stopRequested ? Optional.of(stopped()) : Optional.empty());
    JsonObject.Builder json =
        JsonObject.builder()
            .put("state", state(stopRequested))
            .put("cleanup", cleanupFailure.isPresent() ? "FAILED" : "VERIFIED")
            .put(
                "elapsed_milliseconds",
                Math.max(0, Math.min(elapsed.toMillis(), MAX_ELAPSED_MILLIS)));
    if (cleanupFailure.isPresent()) {
      String before = cause.map(e -> "; before that, " + e.getMessage()).orElse("");
      explain(json, ErrorCode.CLEANUP_FAILED, cleanupFailure.get().getMessage() + before);
    } else {
      cause.ifPresent(e -> explain(json, e.code(), e.getMessage()));
    }
    return json.build();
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

  private static void explain(JsonObject.Builder json, ErrorCode code, String message) {
    json.put("error", code)
        .put("error_message", Text.bounded(message, MAX_MESSAGE))
        .put(
            "reconciliation",
            "Whatever is reserved and not observed may have happened. Inspect the screenshots and"
                + " events, then reconcile the run before its permit is used again.");
  }
}
