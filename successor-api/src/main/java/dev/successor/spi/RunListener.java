package dev.successor.spi;

import dev.successor.api.EffectRecord;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;

/**
 * Hears of runs and their effects as the record has them, for logs, metrics and traces. It cannot
 * refuse anything: that is an {@link Authority}'s job.
 *
 * <p>Calls come from many threads, in the host's {@linkplain ContextPropagator context}. The run
 * waits for each, so none may wait for the run. An exception is logged, and the run goes on.
 */
public interface RunListener {
  /** The run is in the journal, and can be stopped by its ID. */
  default void runStarted(RunRecord run) {}

  /** An effect is in the journal, and will happen unless it is withdrawn at the last moment. */
  default void effectReserved(EffectRecord effect) {}

  /**
   * An effect has ended, once for each, even if it was denied or given up unreserved. One that has
   * no result is reported when the run ends.
   */
  default void effectEnded(EffectRecord effect) {}

  /** The run's receipt is written. */
  default void runEnded(Outcome outcome) {}

  /** The run is over and has no receipt, since the journal, the signer or the disk failed. */
  default void runLost(String runId, SuccessorException why) {}
}
