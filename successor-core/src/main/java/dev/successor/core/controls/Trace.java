package dev.successor.core.controls;

import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A finished subtask. */
record Trace(
    Stop stop,
    String reason,
    Optional<ErrorCode> error,
    boolean isVerified,
    boolean heldAtStart,
    List<Subtask.Input> unusedInputs,
    List<Move> moves,
    int decisionRequests,
    Optional<Controls> controls,
    Duration elapsed)
    implements SubtaskResult {

  record Entry(Optional<Decision> decision, Optional<StepResult> step, List<Note> notes)
      implements Move {}

  @Override
  public int actionsExecuted() {
    return (int)
        moves.stream()
            .flatMap(move -> move.step().stream())
            .filter(step -> step.status() == ActionResult.Status.OBSERVED)
            .count();
  }

  @Override
  public String toString() {
    return stop.name().toLowerCase(Locale.ROOT)
        + (isVerified ? ", verified: " : ", not verified: ")
        + reason;
  }
}
