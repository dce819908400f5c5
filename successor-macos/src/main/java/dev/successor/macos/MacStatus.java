package dev.successor.macos;

/** How a subtask ended, going by the record. JSON spells a status in lower case. */
public enum MacStatus {
  /** The model said that it was done, and nothing in the record speaks against that. */
  DONE,
  /** The model stopped before a consequential step and has a question for the person. */
  NEEDS_CONFIRMATION,
  /** A limit, a missing permission or a broken rule ended it. A person must look. */
  BLOCKED,
  /** The harness, the helper or the model's reply did not work. */
  FAILED
}
