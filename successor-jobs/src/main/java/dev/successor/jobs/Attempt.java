package dev.successor.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Json;
import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Reviewer;
import java.nio.file.Path;
import java.util.Optional;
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
  private static final int MAX_FILE_BYTES = 8_000_000;

  private final Successor successor;
  private final Bindings bindings;
  private final Revision admitted;
  private final Consumer<Progress> listener;
  private final String id = UUID.randomUUID().toString();
  private final Path folder;
  private final CompletableFuture<Binding> ending = new CompletableFuture<>();
  private volatile JsonObject permission = JsonObject.empty();

  Attempt(Successor successor, Bindings bindings, Revision admitted, Consumer<Progress> listener) {
    this.successor = successor;
    this.bindings = bindings;
    this.admitted = admitted;
    this.listener = listener;
    this.folder = folder(successor, id);
  }

  /** Returns a file of an attempt's, if it is still the one that the run's record hashes. */
  static byte[] retained(Successor successor, String attemptId, String name, String sha256) {
    Path file = folder(successor, attemptId).resolve(name);
    byte[] bytes = Input.file(file, MAX_FILE_BYTES, content -> content);
    if (!Hashes.sha256(bytes).equals(sha256)) {
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED, file + " is not the file that the run recorded");
    }
    return bytes;
  }

  private static Path folder(Successor successor, String attemptId) {
    return successor.home().resolve("supplier-browser").resolve(attemptId);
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
        ending.complete(bindings.view(finish(successor.show(progress.runId()))));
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
    if (bindings.tryChange(admitted, "execute", running).isEmpty()) {
      throw admitted.conflict("was stopped or changed before this attempt began; nothing ran");
    }
  }

  private Revision finish(RunRecord run) {
    while (true) {
      Revision current = bindings.own(admitted.id());
      // A stop stands whatever the run went on to do, unless its container may still be there.
      boolean open = current.state() == State.RUNNING || run.state() == RunState.QUARANTINED;
      if (!open || !current.attemptId().equals(Optional.of(id))) {
        return current;
      }
      Optional<Revision> next = bindings.tryChange(current, "finish", verdict(current, run));
      if (next.isPresent()) {
        return next.get();
      }
    }
  }

  private JsonObject.Builder verdict(Revision current, RunRecord run) {
    if (run.state() == RunState.REVIEW) {
      return judge(current, run);
    }
    State state =
        switch (run.state()) {
          case QUARANTINED -> State.QUARANTINED;
          case STOPPED -> State.STOPPED;
          default -> State.INTERRUPTED;
        };
    return current.ended(state, run.error().orElseThrow(), run.errorMessage().orElseThrow());
  }

  private JsonObject.Builder judge(Revision current, RunRecord run) {
    JsonObject.Builder seen = JsonObject.builder();
    try {
      String textHash = run.toJson().string("observed_text_sha256");
      String text = new String(retained(successor, id, "visible-text.txt", textHash), UTF_8);
      seen.put("observed_comparison", Reviewer.observed(text));
      JsonObject result =
          JsonObject.builder()
              .put("delivery", Reviewer.accept(current.spec(), text))
              .put(
                  "computer_receipt",
                  Input.file(folder.resolve("signed-receipt.json"), MAX_FILE_BYTES, Json::parse))
              .put("observed_text_sha256", textHash)
              .put("visible_text", text)
              .put("permission", permission)
              .build();
      return current
          .next(State.REVIEW)
          .putAll(seen.build())
          .put("result", result)
          .put("result_hash", Hashes.sha256(result));
    } catch (SuccessorException e) {
      return current
          .ended(State.INTERRUPTED, ErrorCode.VERIFICATION_FAILED, e.getMessage())
          .putAll(seen.build());
    }
  }
}
