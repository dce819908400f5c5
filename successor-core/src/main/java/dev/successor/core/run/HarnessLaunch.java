package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.Commitment;
import dev.successor.internal.Sha256;
import dev.successor.spi.Effect;
import dev.successor.spi.Usage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * One launch of a program that brings its own model and drives the host's own desktop. All that is
 * given here is kept for good, so it holds hashes in place of content.
 *
 * @param runId a new UUID
 * @param title what a list calls it
 * @param task what it is to do
 * @param provider its mode, model and endpoint
 * @param manifest how it is started
 * @param kind what the authority is asked about
 * @param limit how long the work lets it run
 * @param output a new folder for the receipt
 * @param isTestDouble whether the desktop is a test's
 */
public record HarnessLaunch(
    String runId,
    String title,
    JsonObject task,
    JsonObject provider,
    JsonObject manifest,
    Effect.Kind kind,
    Duration limit,
    Path output,
    boolean isTestDouble) {
  /** The {@code image} of every such run. */
  public static final String IMAGE = "macos-desktop";

  /** The launch itself. */
  public interface Work {
    /**
     * Starts the harness and waits for it.
     *
     * @param check to be called several times a second; when it throws, the harness must be ended
     */
    Result run(Runnable check);
  }

  /**
   * What a launch came to.
   *
   * @param audit the verdict, and the hashes of what it rests on
   * @param ranToItsEnd whether the harness ended by itself and in order
   * @param usage the tokens that it reported
   * @param failure why its work is not ready for review
   */
  public record Result(
      JsonObject audit,
      boolean ranToItsEnd,
      Optional<Usage> usage,
      Optional<SuccessorException> failure) {}

  /**
   * Returns what its permit is the digest of. With the run's ID in it, no two launches share one.
   */
  Commitment commitment() {
    return new Commitment(
        task,
        provider,
        IMAGE,
        Sha256.of(CanonicalJson.bytes(manifest)),
        Optional.of(Sha256.of(runId)));
  }
}
