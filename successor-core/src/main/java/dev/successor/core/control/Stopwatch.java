package dev.successor.core.control;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Measures the time that counts against a limit. Immutable. */
public final class Stopwatch {
  private final InstantSource clock;
  private final Instant startedAt;
  private final long startedNanos = System.nanoTime();

  /** Starts now. */
  public Stopwatch(InstantSource clock) {
    this.clock = clock;
    startedAt = clock.instant();
  }

  /** Returns what the clock said at the start. */
  public Instant startedAt() {
    return startedAt;
  }

  /**
   * Returns the longer of two times: a clock can be set back, and a sleeping laptop stops timers.
   */
  public Duration elapsed() {
    Duration byTimer = Duration.ofNanos(System.nanoTime() - startedNanos);
    Duration byClock = Duration.between(startedAt, clock.instant());
    return byTimer.compareTo(byClock) > 0 ? byTimer : byClock;
  }
}
