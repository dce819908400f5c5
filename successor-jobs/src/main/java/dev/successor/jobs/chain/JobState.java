package dev.successor.jobs.chain;

/** Where a job stands in the registry. */
enum JobState {
  NONE(0),
  CREATED(1),
  APPLIED(2),
  SUBMITTED(3),
  COMPLETED(4),
  DISPUTED(5),
  FINALIZED(6),
  CANCELLED(7);

  private final int code;

  JobState(int code) {
    this.code = code;
  }

  /** Reads the registry's three bits. */
  static JobState of(int code) {
    return values()[code];
  }

  int code() {
    return code;
  }

  boolean holdsResult() {
    return code >= SUBMITTED.code && code <= FINALIZED.code;
  }
}
