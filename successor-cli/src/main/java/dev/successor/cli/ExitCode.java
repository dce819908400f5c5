package dev.successor.cli;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import java.util.Optional;

/** How a command ended, for a script. */
enum ExitCode {
  DONE(0),
  NOTHING_TO_RESUME(1),
  REFUSED(2),
  NEEDS_CONFIRMATION(3),
  BLOCKED(4),
  FAILED(5);

  private final int number;

  ExitCode(int number) {
    this.number = number;
  }

  /** Returns the code for a command that threw. */
  static ExitCode of(ErrorCode error) {
    return switch (error) {
      case INVALID_INPUT,
          PERMIT_MISMATCH,
          PERMIT_IN_USE,
          NOT_FOUND,
          CONFLICT,
          PAUSED,
          HARNESS_UNAVAILABLE,
          COMPUTER_UNAVAILABLE,
          IMAGE_MISSING ->
          REFUSED;
      case NOTHING_TO_RESUME -> NOTHING_TO_RESUME;
      default -> FAILED;
    };
  }

  /** Returns the code for a run that ended with a receipt. */
  static ExitCode of(Outcome outcome) {
    return ofEnding(outcome.error());
  }

  /** Returns the code for work that started, and ended for this reason or for none. */
  static ExitCode ofEnding(Optional<ErrorCode> error) {
    if (error.isEmpty()) {
      return DONE;
    }
    return switch (error.get()) {
      case STOPPED, PAUSED, BUDGET_SPENT, DEADLINE_PASSED, ACTION_REFUSED, DENIED, NEEDS_REVIEW ->
          BLOCKED;
      default -> FAILED;
    };
  }

  int number() {
    return number;
  }
}
