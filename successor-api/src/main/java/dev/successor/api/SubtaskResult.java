package dev.successor.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a {@link Subtask} went. Successor implements this, and may add methods. */
public interface SubtaskResult {
  /** Why a subtask stopped. JSON spells it in lower case. Later releases may add reasons. */
  enum Stop {
    /** Code saw every expectation come true. */
    EXPECTATION_MET,
    /** The decider claims that the goal is met. */
    VERIFY_COMPLETION,
    /** The page stayed the same, and going on would only repeat a step. */
    NO_VISIBLE_PROGRESS,
    /** The decider asked for review, or found no control. */
    REVIEW,
    /** The chosen control, or its form, changed before the step could be taken. */
    STALE,
    /** The next step is not among the subtask's operations. */
    OPERATION_NOT_ALLOWED,
    /** A probability was missing or below the minimum. */
    UNCERTAIN,
    /** An input's name fits several controls, or several inputs fit one. */
    AMBIGUOUS_FIELD,
    /** The decider chose a field for which no text was supplied. */
    NEEDS_FIELD_TEXT,
    /** A list needs an option that was not supplied, or lacks the one that was. */
    NEEDS_OPTION_VALUE,
    /** Code has done what it can, and the session has no decider. */
    NEEDS_DECIDER,
    /** The decisions are spent. */
    STEP_LIMIT,
    /** The subtask's time, or the session's, is up. */
    DEADLINE,
    /** The caller cancelled it, or the session was closed or stopped. */
    CANCELLED,
    /** The decider failed, a step was refused, or the session ended in some other way. */
    STOPPED_ON_ERROR
  }

  /** One entry of the trace. It has a decision, a step, or both. */
  interface Move {
    /** Returns the decision, unless code took the step by itself. */
    Optional<Decision> decision();

    /** Returns what became of the step, if one was tried. */
    Optional<StepResult> step();

    /** Returns the notes of the observation that followed the step. */
    default List<Note> notes() {
      return List.of();
    }
  }

  /** Returns why it stopped. */
  Stop stop();

  /** Says why in a sentence, which may quote the page. */
  String reason();

  /** Returns the code of the failure or refusal that stopped it, if one did. */
  Optional<ErrorCode> error();

  /** Tells whether there were expectations, and code saw all of them hold at the end. */
  boolean isVerified();

  /** Tells whether they held before the first step, so that their holding shows little. */
  boolean heldAtStart();

  /** Returns the inputs that were never entered, nor found already in place. */
  List<Subtask.Input> unusedInputs();

  /** Returns all that was decided and done, in order. */
  List<Move> moves();

  /** Returns how many calls to the decider were reserved. */
  int decisionRequests();

  /** Returns how many steps were taken and observed. */
  int actionsExecuted();

  /** Returns the latest controls, on which the caller can go on, unless the session has ended. */
  Optional<Controls> controls();

  /** Returns how long it took. */
  Duration elapsed();
}
