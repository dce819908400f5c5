package dev.successor.core.host;

import org.jspecify.annotations.Nullable;

/** The classes and stack frames of an exception and its causes, to be logged in its place. */
final class WithoutMessages extends Exception {
  private static final long serialVersionUID = 1L;
  // A chain of causes may be a ring.
  private static final int MAX_CAUSES = 20;

  private WithoutMessages(Throwable thrown, @Nullable WithoutMessages cause) {
    super(thrown.getClass().getName(), cause);
    setStackTrace(thrown.getStackTrace());
  }

  static WithoutMessages of(Throwable thrown) {
    return of(thrown, MAX_CAUSES);
  }

  private static WithoutMessages of(Throwable thrown, int causes) {
    Throwable cause = thrown.getCause();
    return new WithoutMessages(thrown, cause == null || causes == 0 ? null : of(cause, causes - 1));
  }
}
