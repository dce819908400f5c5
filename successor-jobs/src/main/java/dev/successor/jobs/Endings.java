package dev.successor.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.spec.Reviewer;
import dev.successor.spi.Actuator;
import java.util.Optional;
import java.util.function.Function;

/** Carries the end of a run into its binding, whether the run's own process or a recovery does. */
final class Endings {
  private final Successor successor;
  private final Bindings bindings;
  private final Function<String, Actuator> computers;

  Endings(Successor successor, Bindings bindings, Function<String, Actuator> computers) {
    this.successor = successor;
    this.bindings = bindings;
    this.computers = computers;
  }

  /** Recovers a binding's run, unless someone has, and records how it ended. */
  Revision recover(String id) {
    Revision current = bindings.own(id);
    RunRecord run =
        successor.show(
            current.runId().orElseThrow(() -> Cause.NOTHING_TO_RECOVER.refusal(current.jobId())));
    if (run.state() == RunState.QUARANTINED || successor.needsRecovery(run.runId())) {
      successor.recover(
          run.runId(), computers.apply(run.toJson().object("environment").string("image")));
    } else {
      Cause.NOTHING_TO_RECOVER.unless(run.hasEnded() && awaitsEnding(current), current.jobId());
    }
    return record(id, successor.show(run.runId()));
  }

  /** Records the end of a run, unless its binding has moved on. */
  Revision record(String id, RunRecord run) {
    while (true) {
      Revision current = bindings.own(id);
      // A stop stands whatever the run went on to do, unless its container may still be there.
      boolean open = awaitsEnding(current) || run.state() == RunState.QUARANTINED;
      if (!open || !current.runId().equals(Optional.of(run.runId()))) {
        return current;
      }
      Optional<Revision> next = bindings.tryChange(current, "finish", verdict(current, run));
      if (next.isPresent()) {
        return next.get();
      }
    }
  }

  private static boolean awaitsEnding(Revision revision) {
    return revision.state() == State.RUNNING || revision.state() == State.QUARANTINED;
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
    AttemptFolder folder = AttemptFolder.of(successor, current.attemptId().orElseThrow());
    JsonObject.Builder seen = JsonObject.builder();
    try {
      String textHash = run.toJson().string("observed_text_sha256");
      String text = new String(folder.retained("visible-text.txt", textHash), UTF_8);
      seen.put("observed_comparison", Reviewer.observed(text));
      JsonObject result =
          JsonObject.builder()
              .put("delivery", Reviewer.accept(current.spec(), text))
              .put("computer_receipt", folder.signedReceipt())
              .put("observed_text_sha256", textHash)
              .put("visible_text", text)
              .put("permission", current.document().object("permission"))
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
