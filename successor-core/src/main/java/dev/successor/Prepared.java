package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.Task;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.permit.Commitment;
import dev.successor.core.permit.Plan;
import dev.successor.internal.Dollars;
import dev.successor.spi.Authority;
import java.util.List;
import java.util.Optional;

/** A run that has not happened, in the form to show to whoever approves it. */
public final class Prepared {
  final Plan plan;
  final RunOptions options;
  final Optional<Authority> hostAuthority;

  Prepared(Plan plan, RunOptions options, Optional<Authority> hostAuthority) {
    this.plan = plan;
    this.options = options;
    this.hostAuthority = hostAuthority;
  }

  /** Returns the permit that an approver hands back to allow exactly this run. */
  public Permit permit() {
    return plan.permit();
  }

  /** Returns the task. */
  public Task task() {
    return plan.task();
  }

  /** Returns all else that shapes the run: policy, sites, isolation, flags, prompts' digests. */
  public JsonObject manifest() {
    return plan.manifest();
  }

  /** Returns all that the permit binds, as the command line prints it. */
  public JsonObject toJson() {
    Commitment commitment = plan.commitment();
    JsonObject bounds =
        JsonObject.builder()
            .put("turns", task().maxTurns())
            .put("actions", task().maxActions())
            .put("seconds", task().maxTime().toSeconds())
            .build();
    JsonObject.Builder json =
        JsonObject.builder()
            .put("commitment", permit().toString())
            .put("task", commitment.task())
            .put("provider", commitment.provider())
            .put("image", commitment.image())
            .put("worker_sha256", commitment.workerSha256())
            .put("manifest", manifest())
            .put("bounds", bounds)
            .put("authority", List.of())
            .put("billing", billing());
    commitment.executionContext().ifPresent(context -> json.put("execution_context", context));
    plan.terms().attempt().ifPresent(attempt -> json.put("attempt", attempt));
    plan.terms()
        .handoff()
        .map(handoff -> handoff.identifiers().toBuilder().put("schema", Handoff.SCHEMA).build())
        .ifPresent(handoff -> json.put("handoff", handoff));
    return json.build();
  }

  private String billing() {
    return plan.terms()
        .model()
        .maxCost()
        .map(
            most ->
                "No call is made that could take the cost past $"
                    + Dollars.text(most)
                    + ", at the price given.")
        .orElse("These limits are not a cap on money. Set one with the provider.");
  }

  @Override
  public String toString() {
    return task() + " with permit " + permit();
  }
}
