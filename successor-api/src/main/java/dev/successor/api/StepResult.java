package dev.successor.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of one {@link Step}. */
public final class StepResult {
  private final Step step;
  private final ActionResult.Status status;
  private final @Nullable Control control;
  private final @Nullable Controls next;
  private final @Nullable ErrorCode error;
  private final String reason;

  private StepResult(
      Step step,
      ActionResult.Status status,
      @Nullable Control control,
      @Nullable Controls next,
      @Nullable ErrorCode error,
      String reason) {
    this.step = step;
    this.status = status;
    this.control = control;
    this.next = next;
    this.error = error;
    this.reason = reason;
  }

  /** Returns the result of a step that ran. There is no next reading if the run then ended. */
  public static StepResult observed(Step step, @Nullable Control control, @Nullable Controls next) {
    return new StepResult(step, ActionResult.Status.OBSERVED, control, next, null, "");
  }

  /** Returns the result of a step that was refused. */
  public static StepResult notRun(Step step, ErrorCode error, String reason) {
    return new StepResult(step, ActionResult.Status.NOT_RUN, null, null, error, reason);
  }

  /** Returns the result of a step during which the run ended. */
  public static StepResult unknown(Step step, ErrorCode error, String reason) {
    return new StepResult(step, ActionResult.Status.UNKNOWN, null, null, error, reason);
  }

  /** Returns the step. */
  public Step step() {
    return step;
  }

  /** Returns how far it got. */
  public ActionResult.Status status() {
    return status;
  }

  /** Returns the control that an observed step reached, as it was just before. */
  public Optional<Control> control() {
    return Optional.ofNullable(control);
  }

  /**
   * Returns the controls after the step, on which the next one is taken.
   *
   * @throws IllegalStateException with the {@linkplain #reason() reason}, unless the step was
   *     observed and the run goes on, so that a step that did not run cannot pass for one that did
   */
  public Controls next() {
    if (next == null) {
      throw new IllegalStateException(error == null ? "the run ended after " + step : toString());
    }
    return next;
  }

  /** Returns the code of the refusal or failure, unless the step was observed. */
  public Optional<ErrorCode> error() {
    return Optional.ofNullable(error);
  }

  /** Returns why the step was not observed. It may quote the page. */
  public Optional<String> reason() {
    return error().map(unused -> reason);
  }

  @Override
  public String toString() {
    return switch (status) {
      case OBSERVED -> step + (control == null ? "" : " on " + control);
      case NOT_RUN -> step + " did not run: " + reason;
      case UNKNOWN -> step + " has an unknown effect: " + reason;
    };
  }
}
