package dev.successor.core.run;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.SuccessorException;
import dev.successor.core.controls.Steps;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes steps on named controls. Each is checked against the page as it is now, and then runs as an
 * ordinary batch of one. Only the run's own thread calls it.
 */
final class StepRunner {
  private static final int STEPS_REMEMBERED = 4;

  private final Budget budget;
  private final StopWatcher stop;
  private final Redactor redactor;
  private final RecordedComputer computer;
  private final ActionRunner actions;
  private final Deque<StepResult> recent = new ArrayDeque<>();
  private @Nullable Controls latest;
  private @Nullable Controls real;

  StepRunner(
      Budget budget,
      StopWatcher stop,
      Redactor redactor,
      RecordedComputer computer,
      ActionRunner actions) {
    this.budget = budget;
    this.stop = stop;
    this.redactor = redactor;
    this.computer = computer;
    this.actions = actions;
  }

  /** Reads the controls as the driver may see them, and makes all earlier readings stale. */
  Controls read() {
    real = computer.controlsWithVisibleText();
    latest = redactor.forDriver(real);
    return latest;
  }

  /** Returns the last reading with nothing hidden. */
  Controls real() {
    return requireNonNull(real);
  }

  /** Makes the latest reading stale, since something else is about to act on the page. */
  void forget() {
    latest = null;
  }

  /** Returns the latest reading, if that is the one with an ID. */
  Controls requireLatest(String id) {
    if (latest == null || !latest.id().equals(id)) {
      throw Steps.stale("the observation is not the latest, or has been acted on");
    }
    return latest;
  }

  StepResult act(String id, Step step, BooleanSupplier isCancelled) {
    int turn = budget.nextTurn();
    Controls seen;
    Optional<Control> target;
    Action action;
    try {
      seen = requireLatest(id);
      int part = seen.part() + partsTurnedBy(step);
      if (part != seen.part() && part >= 0 && part < seen.parts()) {
        latest = seen.inPart(part);
        return StepResult.observed(step, null, latest);
      }
      target = Steps.targetOf(step, seen).map(this::requireUnchanged);
      action =
          target
              .map(control -> Steps.actionOn(control, step))
              .orElseGet(() -> Steps.actionOn(seen, step));
    } catch (SuccessorException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      return StepResult.notRun(step, e.code(), actions.decline(turn, e));
    }

    BooleanSupplier isStillMeant = () -> target.map(this::isStillThere).orElse(true);
    var conditions = new ActionRunner.Conditions(Optional.empty(), isStillMeant, isCancelled);
    ActionResult done = actions.run(turn, List.of(action), conditions).results().get(0);
    if (done.status() != ActionResult.Status.OBSERVED) {
      String reason = done.reason().orElseThrow();
      return done.status() == ActionResult.Status.NOT_RUN
          ? StepResult.notRun(step, done.error().orElseThrow(), reason)
          : StepResult.unknown(step, done.error().orElseThrow(), reason);
    }
    StepResult result = StepResult.observed(step, target.orElse(null), readAfter(step, seen));
    recent.add(result);
    if (recent.size() > STEPS_REMEMBERED) {
      recent.remove();
    }
    return result;
  }

  /** Returns the last few steps that reached the page, oldest first. */
  List<StepResult> recent() {
    return List.copyOf(recent);
  }

  /** Returns a control of the last reading as it is now, or throws if its real self has changed. */
  Control requireUnchanged(Control seen) {
    Controls now = computer.controls();
    Steps.requireUnchanged(Steps.find(seen, real()), now);
    return Steps.find(seen, redactor.forDriver(now));
  }

  private boolean isStillThere(Control approved) {
    try {
      requireUnchanged(approved);
      return true;
    } catch (SuccessorException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      return false;
    }
  }

  /** Reads the controls after a step. A failure ends the run, but the step has still happened. */
  private @Nullable Controls readAfter(Step step, Controls before) {
    forget();
    try {
      Controls after = read();
      int last = after.parts() - 1;
      boolean stayed = after.url().equals(before.url()) && partsTurnedBy(step) == 0;
      latest =
          after.inPart(stayed ? Math.min(before.part(), last) : partsTurnedBy(step) < 0 ? last : 0);
    } catch (SuccessorException e) {
      stop.halt(e);
    }
    return latest;
  }

  private static int partsTurnedBy(Step step) {
    return switch (step.operation()) {
      case SCROLL_DOWN -> step.target().isEmpty() ? 1 : 0;
      case SCROLL_UP -> step.target().isEmpty() ? -1 : 0;
      default -> 0;
    };
  }

  static boolean isRefusal(SuccessorException e) {
    return e.code() == ErrorCode.STALE_OBSERVATION
        || e.code() == ErrorCode.TARGET_COVERED
        || e.code() == ErrorCode.INCOMPATIBLE_TARGET
        || e.code() == ErrorCode.UNKNOWN_OPTION;
  }
}
