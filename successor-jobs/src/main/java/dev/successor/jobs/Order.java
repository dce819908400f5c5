package dev.successor.jobs;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.api.Task;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.format.Hashes;
import dev.successor.spi.Actuator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * All that one attempt at a job is bound to. Preparing, executing and verifying derive their hashes
 * here, so they cannot disagree.
 *
 * @param assignment the observation made at admission
 * @param revision the binding's revision, which makes each permit good for one attempt
 */
record Order(Assignment assignment, long revision, ExecutorProfile executor, Task task) {
  /** Computes the run's own permit. It calls no model, starts nothing and writes nothing. */
  Prepared prepare(
      Successor successor, Function<String, Actuator> computers, Consumer<Progress> listener) {
    return successor.prepare(
        task,
        executor
            .options(computers)
            .executionContext(executionContext())
            .listener(listener)
            .build());
  }

  String executionContext() {
    return Hashes.sha256(atRevision().put("assignment", assignment.json()).build());
  }

  /** Returns the permission for the run that has this commitment, as an artifact holds it. */
  JsonObject permission(String commitment) {
    JsonObject limits =
        JsonObject.builder()
            .put("turns", task.maxTurns())
            .put("actions", task.maxActions())
            .put("seconds", task.maxTime().toSeconds())
            .build();
    return atRevision()
        .put("permit", permit(commitment))
        .put("computer_commitment", commitment)
        .put("execution_context", executionContext())
        .put("executor_profile", executor.toJson())
        .put("limits", limits)
        .put("billing", "UNKNOWN. These limits are not a cap on money. Set one with the provider.")
        .put("scope", ExecutorProfile.SCOPE)
        .put("authority", List.of())
        .put("productionApproved", false)
        .build();
  }

  private String permit(String commitment) {
    // Here alone, the format spells the profile's "schema" as "schema_id".
    JsonObject profile =
        executor.toJson().toBuilder()
            .remove("schema")
            .put("schema_id", executor.toJson().string("schema"))
            .build();
    return Hashes.sha256(
        atRevision()
            .put("observation", assignment.json())
            .put("executor_profile", profile)
            .put("computer_commitment", commitment)
            .build());
  }

  private JsonObject.Builder atRevision() {
    return JsonObject.builder()
        .put("binding", Binding.PREFIX + assignment.bindingName())
        .put("binding_revision", revision);
  }
}
