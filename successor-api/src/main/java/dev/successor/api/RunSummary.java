package dev.successor.api;

import java.time.Instant;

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

  /** Returns the same as JSON. */
  JsonObject toJson();
}
