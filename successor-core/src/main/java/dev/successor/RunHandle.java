package dev.successor;

import dev.successor.api.Outcome;
import dev.successor.core.run.StartedRun;
import java.util.concurrent.CompletableFuture;

/** A run that a model is driving while the host does other things. Thread-safe. */
public final class RunHandle {
  private final StartedRun run;

  RunHandle(StartedRun run) {
    this.run = run;
  }

  /** Returns the run's UUID. */
  public String runId() {
    return run.id();
  }

  /** Waits for the receipt, as {@link Successor#run} does. Interrupting the wait stops the run. */
  public Outcome await() {
    return run.await();
  }

  /**
   * Returns a new future of what {@link #await} gives or throws. Cancelling it stops the run, whose
   * receipt is still written and can be awaited. Stages that are not async run on the run's own
   * thread, after it has ended.
   */
  public CompletableFuture<Outcome> future() {
    return run.future();
  }

  /**
   * Stops the run before its next effect, and returns at once. It needs neither the journal nor the
   * signer. A run that has ended stays as it is.
   */
  public void stop() {
    run.stop();
  }
}
