package dev.successor.core.run;

import static java.util.Objects.requireNonNullElse;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.Pause;
import dev.successor.core.control.Stopwatch;
import dev.successor.core.host.HostPart;
import dev.successor.core.record.RunLog;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether a run must end early: by a stop, a pause, its deadline or a failure. Thread-safe.
 */
final class StopWatcher {
  // Only polling bears failures. No effect happens without a good look at the journal.
  private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(30);

  private static final Duration NAP = Duration.ofMillis(50);

  private final RunLog log;
  private final Pause pause;
  private final long pausesAtStart;
  private final Stopwatch time;
  private final Duration limit;
  private @Nullable SuccessorException cause;
  private long haltedNanos;
  private @Nullable Duration outageSince;

  StopWatcher(RunLog log, Pause pause, long pausesAtStart, Stopwatch time, Duration limit) {
    this.log = log;
    this.pause = pause;
    this.pausesAtStart = pausesAtStart;
    this.time = time;
    this.limit = limit;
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

  /** Throws the cause if the run must end, going by the clock and what has been read. */
  void check() {
    HostPart.SUCCESSOR.attempt(log::requireLive).ifPresent(this::halt);
    if (elapsed().compareTo(limit) >= 0) {
      String message = "the run's " + limit.toSeconds() + " seconds are spent";
      halt(new SuccessorException(ErrorCode.DEADLINE_PASSED, message));
    }
    Optional<SuccessorException> halted = cause();
    if (halted.isPresent()) {
      throw halted.get();
    }
  }

  /** Is like {@link #check}, but stays quiet for a while after the halt. */
  synchronized void checkWithGrace(Duration grace) {
    if (HostPart.SUCCESSOR.attempt(this::check).isPresent()
        && System.nanoTime() - haltedNanos > grace.toNanos()) {
      check();
    }
  }

  /** Is like {@link #check}, but first reads the journal, and ends the run if it cannot. */
  void checkJournal() {
    if (cause().isEmpty()) {
      HostPart.SUCCESSOR.attempt(() -> look(log::catchUp, pause.changes())).ifPresent(this::halt);
    }
    check();
  }

  /** Reads the journal for the poller, which counts the pauses once for all of its runs. */
  void poll(LongSupplier pauses) {
    Optional<SuccessorException> failure =
        HostPart.SUCCESSOR.attempt(() -> look(log::catchUpIfIdle, pauses.getAsLong()));
    synchronized (this) {
      outageSince = failure.isEmpty() ? null : requireNonNullElse(outageSince, elapsed());
      boolean tooLong =
          outageSince != null && elapsed().minus(outageSince).compareTo(LONGEST_OUTAGE) > 0;
      failure.filter(e -> tooLong || e.code() != ErrorCode.JOURNAL_FAILED).ifPresent(this::halt);
    }
  }

  /** Lets time pass, and throws as soon as the run must end or a further check does. */
  void sleep(Duration time, Runnable furtherCheck) {
    long end = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
      check();
      furtherCheck.run();
      try {
        TimeUnit.NANOSECONDS.sleep(Math.min(left, NAP.toNanos()));
      } catch (InterruptedException e) {
        // The flag stays clear: this thread has yet to write the receipt.
        throw halt(new SuccessorException(ErrorCode.STOPPED, "the run's thread was interrupted"));
      }
    }
  }

  Duration timeLeft() {
    return limit.minus(elapsed());
  }

  Duration elapsed() {
    return time.elapsed();
  }

  private void look(Runnable catchUp, long pauses) {
    catchUp.run();
    log.requireLive();
    if (pauses > pausesAtStart) {
      throw Pause.failure();
    }
  }
}
