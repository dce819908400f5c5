package dev.successor.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of one action. */
public final class ActionResult {
  /** How far an action got. */
  public enum Status {
    /** It was sent to the computer, and the computer was observed afterwards. */
    OBSERVED,
    /** It was never sent: it was refused or skipped, or the computer held it back. */
    NOT_RUN,
    /** It may have been sent, but the run ended before anything was observed. */
    UNKNOWN
  }

  private final Action action;
  private final Status status;
  private final @Nullable Target target;
  private final @Nullable Observation observation;
  private final boolean changed;
  private final @Nullable String reason;
  private final @Nullable ErrorCode error;

  private ActionResult(
      Action action,
      Status status,
      @Nullable Target target,
      @Nullable Observation observation,
      boolean changed,
      @Nullable String reason,
      @Nullable ErrorCode error) {
    this.action = action;
    this.status = status;
    this.target = target;
    this.observation = observation;
    this.changed = changed;
    this.reason = reason;
    this.error = error;
  }

  /** Returns the result of an action that ran. */
  public static ActionResult observed(
      Action action, @Nullable Target target, Observation observation, boolean changed) {
    return new ActionResult(action, Status.OBSERVED, target, observation, changed, null, null);
  }

  /** Returns the result of an action that was refused or skipped. */
  public static ActionResult notRun(Action action, String reason) {
    return new ActionResult(action, Status.NOT_RUN, null, null, false, reason, null);
  }

  /** Returns the result of an action during which the run ended. */
  public static ActionResult unknown(Action action, String reason) {
    return new ActionResult(action, Status.UNKNOWN, null, null, false, reason, null);
  }

  /** Returns this result with the code for its reason. */
  public ActionResult withError(ErrorCode error) {
    return new ActionResult(action, status, target, observation, changed, reason, error);
  }

  /** Returns the action. */
  public Action action() {
    return action;
  }

  /** Returns how far it got. */
  public Status status() {
    return status;
  }

  /** Returns what an observed action reached, if it was aimed at anything. */
  public Optional<Target> target() {
    return Optional.ofNullable(target);
  }

  /**
   * Returns what the computer showed afterwards.
   *
   * @throws IllegalStateException with the {@linkplain #reason() reason}, unless the status is
   *     {@code OBSERVED}, so that an action that did not run cannot pass for one that did
   */
  public Observation observation() {
    if (observation == null) {
      throw new IllegalStateException(toString());
    }
    return observation;
  }

  /** Tells whether the screenshot differs from the one before. A change is not a success. */
  public boolean changedScreen() {
    return changed;
  }

  /** Returns why the action was not observed. It may quote the page. */
  public Optional<String> reason() {
    return Optional.ofNullable(reason);
  }

  /** Returns the code for that reason, which a session always gives. */
  public Optional<ErrorCode> error() {
    return Optional.ofNullable(error);
  }

  @Override
  public String toString() {
    return switch (status) {
      case OBSERVED ->
          action + (target == null ? "" : " on " + target) + (changed ? "" : ", no visible change");
      case NOT_RUN -> action + " did not run: " + reason;
      case UNKNOWN -> action + " has an unknown effect: " + reason;
    };
  }
}
