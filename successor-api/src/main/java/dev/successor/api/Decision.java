package dev.successor.api;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a decider proposed for one reading of the controls. Nothing has been done about it.
 * Successor implements this, and may add methods.
 */
public interface Decision {
  /** What the decider's reply amounts to. */
  enum Kind {
    /** An operation, with its control if it needs one. */
    STEP,
    /** The decider claims that the goal is met, which proves nothing. */
    DONE,
    /** The decider asks for review, or found no control for its operation. */
    REVIEW,
    /** The controls were not the latest, or the chosen one changed during the call. */
    STALE,
    /** There was no usable reply. The call may have been billed. */
    FAILED
  }

  /** Returns what the reply amounts to. */
  Kind kind();

  /** Returns the ID of the controls that the decider was shown. */
  String controlsId();

  /** Returns the operation that was chosen, unless that was to finish or to ask for review. */
  Optional<Step.Operation> operation();

  /** Returns the control that was chosen. Its text or option must come from the caller. */
  Optional<Control> control();

  /** Returns the probability of the operation, or of finishing, if the decider gave one. */
  OptionalDouble operationProbability();

  /** Returns the probability of the control, if the decider gave one. */
  OptionalDouble controlProbability();

  /** Returns why no step is proposed, or else an empty text. It may quote the page. */
  String reason();

  /** Returns the answer to each question, by the question's key. */
  Map<String, Answer> answers();

  /** Returns the provider's ID for the request, if it gave one. */
  Optional<String> requestId();

  /** Returns the tokens that the call used, if the provider reported them. */
  OptionalLong tokens();

  /** Returns how long the decision took. */
  Duration elapsed();
}
