package dev.successor.testkit;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Require;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A clock that moves only when it is told to. Given to a {@code Successor}, it dates the events,
 * and advancing it past a run's deadline ends that run. It is not the page's clock. Thread-safe.
 */
public final class ManualClock implements InstantSource {
  private final AtomicReference<Instant> now;

  private ManualClock(Instant start) {
    now = new AtomicReference<>(start);
  }

  /** Returns a clock that stands at an instant. */
  public static ManualClock at(Instant start) {
    return new ManualClock(requireNonNull(start));
  }

  /** Moves the clock forward. */
  public void advance(Duration time) {
    Require.that(!time.isNegative(), "a clock advances by a time that is not negative");
    now.updateAndGet(instant -> instant.plus(time));
  }

  @Override
  public Instant instant() {
    return requireNonNull(now.get());
  }

  @Override
  public String toString() {
    return "a manual clock at " + instant();
  }
}
