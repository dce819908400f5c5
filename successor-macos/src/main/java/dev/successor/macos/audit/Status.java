package dev.successor.macos.audit;

/** The four verdicts. */
public enum Status {
  DONE,
  NEEDS_CONFIRMATION,
  BLOCKED,
  FAILED
}
