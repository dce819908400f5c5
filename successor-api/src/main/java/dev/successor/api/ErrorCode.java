package dev.successor.api;

/**
 * Why a call failed, or why a run ended before its work was done. JSON spells a code in lower case.
 * Later releases may add codes.
 */
public enum ErrorCode {
  /** An argument, a file or a setting breaks a rule. */
  INVALID_INPUT,
  /** The permit is not the one for what was prepared. */
  PERMIT_MISMATCH,
  /** The permit already opened a run that has not been reconciled. */
  PERMIT_IN_USE,
  /** The journal holds no such run. */
  NOT_FOUND,
  /** The run is not in a state that allows the request. */
  CONFLICT,
  /** All runs are paused. */
  PAUSED,
  /** An operator stopped the run. */
  STOPPED,
  /** The run's turns, actions, tokens or room in the receipt are spent. */
  BUDGET_SPENT,
  /** The run's time is up. */
  DEADLINE_PASSED,
  /** The action policy refused one batch too many. */
  ACTION_REFUSED,
  /** A step's controls are not the latest, or its target or the target's form has changed. */
  STALE_OBSERVATION,
  /** Something else lies over a step's target. */
  TARGET_COVERED,
  /** A step's target is missing, or cannot be operated in that way. */
  INCOMPATIBLE_TARGET,
  /** A step's list has no single option with that value or label. */
  UNKNOWN_OPTION,
  /** The host's authority denied an effect, failed, or did not answer in time. */
  DENIED,
  /** The provider raised a safety check or used an unknown tool; a person must look. */
  NEEDS_REVIEW,
  /** The host closed the session without completing it. */
  ABANDONED,
  /** The process that ran the session died, and the run was recovered. */
  OWNER_LOST,
  /** The provider failed or gave no usable answer. The call may have been billed. */
  PROVIDER_FAILED,
  /** There is no engine or browser to start. Nothing ran. */
  COMPUTER_UNAVAILABLE,
  /** The engine does not hold the image, which is never pulled. Nothing ran. */
  IMAGE_MISSING,
  /** The computer lacks a restriction that it must have, and was not used. */
  ISOLATION_FAILED,
  /** The computer crashed, vanished or flooded its output. The last effect is unknown. */
  COMPUTER_FAILED,
  /** The computer did not answer in time. The last effect is unknown. */
  COMPUTER_UNRESPONSIVE,
  /** The computer could not be shown to be gone. */
  CLEANUP_FAILED,
  /** A service that a workflow depends on gave no usable answer. Nothing was changed. */
  SERVICE_UNAVAILABLE,
  /** The harness is not installed, is signed out, or cannot do what was asked. Nothing ran. */
  HARNESS_UNAVAILABLE,
  /** The run has no open question, or the answer to it is blank. */
  NOTHING_TO_RESUME,
  /** The journal could not be read or written. */
  JOURNAL_FAILED,
  /** The signer could not sign. */
  SIGNER_FAILED,
  /** The home or the output folder could not be read or written. */
  STORAGE_FAILED,
  /** Evidence is forged, damaged, or not from a trusted key. */
  VERIFICATION_FAILED,
  /** Successor itself has a fault. Its log has the stack trace. */
  INTERNAL_ERROR,
  /** A record has a code from a later release. Its JSON has the code itself. */
  UNKNOWN
}
