package dev.successor.jobs;

import dev.successor.Prepared;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;

/** An attempt that has not happened, in the form to show to whoever approves it. */
public final class PreparedAttempt {
  private final Order order;
  private final Prepared prepared;

  PreparedAttempt(Order order, Prepared prepared) {
    this.order = order;
    this.prepared = prepared;
  }

  /** Returns the permit for exactly this attempt. Any change to the binding voids it. */
  public Permit permit() {
    return Permit.parse(terms().string("permit"));
  }

  /** Returns the assignment, image, provider, goal and limits, as the command line prints them. */
  public JsonObject toJson() {
    return Evidence.addTo(terms().toBuilder())
        .put("assignment", order.assignment().json())
        .put("goal", order.task().goal())
        .put("worker_sha256", prepared.toJson().string("worker_sha256"))
        .put("scripted", order.executor().isScripted())
        .build();
  }

  JsonObject terms() {
    return order.permission(prepared.permit().toString());
  }

  @Override
  public String toString() {
    return "permit " + permit() + " for job " + order.assignment().jobId();
  }
}
