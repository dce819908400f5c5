package dev.successor.core.run;

import dev.successor.api.Outcome;
import dev.successor.core.record.Ending;
import java.util.concurrent.CompletableFuture;

/** The host's end of a run that a model drives. Thread-safe. */
public final class StartedRun {
  private final Run run;

  StartedRun(Run run) {
    this.run = run;
  }

  /** Returns the run's ID. */
  public String id() {
    return run.id();
  }

  /** Waits for the receipt, or throws why there is none. */
  public Outcome await() {
    return run.outcome();
  }

  /** Returns a future of the outcome, whose cancellation stops the run. */
  public CompletableFuture<Outcome> future() {
    CompletableFuture<Outcome> future = run.ended().thenApply(unused -> run.outcome());
    var unused =
        future.whenComplete(
            (outcome, failure) -> {
              if (future.isCancelled()) {
                stop();
              }
            });
    return future;
  }

  /** Ends the run before its next effect. */
  public void stop() {
    run.halt(Ending.stopped());
  }
}
