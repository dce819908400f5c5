package dev.successor.api;

import java.time.Instant;
import java.util.Optional;

/** A run as a list shows it. Successor implements this, and may add methods. */
public interface RunSummary {
  /** Returns the run's UUID. */
  String runId();

  /** Returns where the run stood when this was read. */
  RunState state();

  /** Returns the permit that opened it. */
  Permit permit();

  /** Returns the first 120 characters of its goal. */
  String title();

  /** Returns when it started, by its host's clock. */
  Instant startedAt();

  /**
   * Returns why the run cannot be read, if its events are damaged or its state is from a later
   * release. Then {@link #state} is {@code QUARANTINED}, and what could not be read throws.
   */
  default Optional<String> damage() {
    return Optional.empty();
  }

  /** Returns the same as JSON. */
  JsonObject toJson();
}
