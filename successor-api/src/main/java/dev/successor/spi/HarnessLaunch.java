package dev.successor.spi;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.time.Duration;
import java.util.Optional;

/**
 * One launch of a harness: a program that brings its own model and works on the host's own desktop.
 * Successor admits, gates, stops and signs it as a run of one effect. All that is stated here is
 * recorded for good, so it holds hashes in place of content.
 */
public interface HarnessLaunch {
  /** The {@code image} in the permit and the receipt of every launch. */
  String IMAGE = "macos-desktop";

  /** What a launch came to. */
  interface Result {
    /** Returns the verdict, and the hashes of what it rests on. The receipt repeats it. */
    JsonObject audit();

    /** Tells whether the harness ended by itself and in order. If not, its effect is unknown. */
    boolean ranToItsEnd();

    /** Returns the tokens that the harness reported. */
    Optional<Usage> usage();

    /** Returns why its work is not ready for review. */
    Optional<SuccessorException> failure();
  }

  /** Returns a new UUID, the same on every call. */
  String runId();

  /** Returns what a list of runs calls it. */
  String title();

  /** Returns what it is to do. */
  JsonObject task();

  /** Returns the harness and its model. The settings say how it is started. */
  SupplierIdentity identity();

  /** Returns {@code HARNESS_LAUNCH} or {@code SCREEN_TAKEOVER}. */
  Effect.Kind kind();

  /** Tells whether what the harness does is {@linkplain Effect#isAudited checked}. */
  boolean isAudited();

  /** Returns how long {@link #run} lets the harness work. */
  Duration limit();

  /**
   * Starts the harness and waits for it, once the launch is reserved. It is called at most once, on
   * the run's own thread. An exception ends the run with the effect unknown.
   *
   * @param check to be called several times a second; when it throws, the harness must be ended
   */
  Result run(Runnable check);

  /**
   * Ends whatever the launch left running, whether or not it ran, in a bounded time. An exception
   * quarantines the run.
   */
  void ensureGone();
}
