package dev.successor.api;

/** Where a run stands. JSON spells a state in lower case. */
public enum RunState {
  /** The run has started. If its process has died, it stays so until it is recovered. */
  RUNNING,
  /** Completion was claimed, and the computer is being removed. */
  CLOSING,
  /** Completion was claimed and the computer is gone. A person has yet to judge the work. */
  REVIEW,
  /** The run ended early: a spent budget, a refusal, a pause or a failure. */
  INTERRUPTED,
  /** An operator stopped the run. Nothing further is reserved from the moment of the request. */
  STOPPED,
  /** The computer could not be shown to be gone. Only recovery leads out of this state. */
  QUARANTINED
}
