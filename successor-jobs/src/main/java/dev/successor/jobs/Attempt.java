package dev.successor.jobs;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.format.Cause;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Keeps a binding in step with one run, as that run's listener.
 *
 * <p>The binding turns to running only once the run is in the journal and before its container
 * starts. So a running binding always has a run to stop, and a refusal such as a missing image
 * spends nothing. The end is recorded on the run's thread too, which a closing host waits for.
 */
final class Attempt implements Consumer<Progress> {

  private final Successor successor;
  private final Bindings bindings;
  private final Revision admitted;
  private final Consumer<Progress> listener;
  private final String id = UUID.randomUUID().toString();
  private final Path folder;
  private final Endings endings;
  private final CompletableFuture<Binding> ending = new CompletableFuture<>();
  private volatile JsonObject permission = JsonObject.empty();

  Attempt(
      Successor successor,
      Bindings bindings,
      Endings endings,
      Revision admitted,
      Consumer<Progress> listener) {
    this.successor = successor;
    this.bindings = bindings;
    this.admitted = admitted;
    this.listener = listener;
    this.folder = AttemptFolder.of(successor, id).path();
    this.endings = endings;
  }

  /** Runs what was prepared with this as its listener, and returns the binding that results. */
  Binding run(Prepared prepared, PreparedAttempt granted) {
    permission = granted.terms();
    successor.run(prepared, prepared.permit(), folder);
    if (ending.handle((binding, failure) -> failure).join() instanceof RuntimeException failure) {
      throw failure;
    }
    return ending.join();
  }

  @Override
  public void accept(Progress progress) {
    try {
      if (progress.kind() == Progress.Kind.STARTED) {
        begin(progress.runId());
      } else if (progress.kind() == Progress.Kind.ENDED && !ending.isDone()) {
        ending.complete(
            bindings.view(endings.record(admitted.id(), successor.show(progress.runId()))));
      }
    } catch (RuntimeException e) {
      // A listener's exception would only be logged, and the run would go on with no binding.
      ending.completeExceptionally(e);
      successor.stop(progress.runId());
    }
    listener.accept(progress);
  }

  private void begin(String runId) {
    JsonObject.Builder running =
        admitted
            .next(State.RUNNING)
            .put("permission", permission)
            .put("attempt_id", id)
            .put("run_id", runId)
            .put("output_directory", folder.toString());
    Cause.STOPPED_EARLY.unless(
        bindings.tryChange(admitted, "execute", running).isPresent(), admitted.jobId());
  }
}
