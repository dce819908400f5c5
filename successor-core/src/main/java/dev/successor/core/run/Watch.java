package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.RunLog;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows whether a run must end: by a stop, a pause, its deadline or a failure. Thread-safe. */
final class Watch {
  private final RunLog log;
  private final Runnable requireUnpaused;
  private final InstantSource clock;
  private final Duration limit;
  private final Instant startedAt;
  private final long startedNanos = System.nanoTime();
  private @Nullable SuccessorException cause;
  private long haltedNanos;

  Watch(RunLog log, Runnable requireUnpaused, InstantSource clock, Duration limit) {
    this.log = log;
    this.requireUnpaused = requireUnpaused;
    this.clock = clock;
    this.limit = limit;
    this.startedAt = clock.instant();
  }

  /** Ends the run at its next check. The first cause stands, and is returned. */
  synchronized SuccessorException halt(SuccessorException cause) {
    if (this.cause == null) {
      this.cause = cause;
      haltedNanos = System.nanoTime();
    }
    return this.cause;
  }

  /** Returns why the run must end, if that is already known. */
  synchronized Optional<SuccessorException> cause() {
    return Optional.ofNullable(cause);
  }

  /** Looks at the journal and the clock, and throws the cause if the run must end. */
  void check() {
    look();
    throwIfHalted();
  }

  /** Throws the cause if it is already known that the run must end. */
  synchronized void throwIfHalted() {
    if (cause != null) {
      throw cause;
    }
  }

  /** Is like {@link #check}, but stays quiet for a while after the halt. */
  void checkWithGrace(Duration grace) {
    look();
    synchronized (this) {
      if (cause != null && System.nanoTime() - haltedNanos > grace.toNanos()) {
        throw cause;
      }
    }
  }

  /**
   * Returns the longer of two times: a clock can be set back, and a sleeping laptop stops timers.
   */
  Duration elapsed() {
    Duration byTimer = Duration.ofNanos(System.nanoTime() - startedNanos);
    Duration byClock = Duration.between(startedAt, clock.instant());
    return byTimer.compareTo(byClock) > 0 ? byTimer : byClock;
  }

  private void look() {
    if (cause().isPresent()) {
      return;
    }
    try {
      log.catchUp();
      log.requireLive();
      requireUnpaused.run();
      if (elapsed().compareTo(limit) >= 0) {
        throw new SuccessorException(
            ErrorCode.DEADLINE_PASSED, "the run's " + limit.toSeconds() + " seconds are spent");
      }
    } catch (SuccessorException e) {
      halt(e);
    }
  }
}
