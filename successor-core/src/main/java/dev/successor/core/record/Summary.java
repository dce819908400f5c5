package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.core.journal.Event;
import dev.successor.internal.Require;
import java.time.Instant;

/** What a run's first event and its state say. */
class Summary implements RunSummary {
  private final Event started;
  private final RunState state;

  /** Takes the state from a record or from an {@code ended} event. */
  Summary(Event started, JsonObject latest) {
    this.started = started;
    this.state = Require.oneOf("state", latest.string("state"), RunState.values());
  }

  @Override
  public String runId() {
    return started.head().stream().name();
  }

  @Override
  public RunState state() {
    return state;
  }

  @Override
  public Permit permit() {
    return Permit.parse(started.data().object("record").string("commitment"));
  }

  @Override
  public String title() {
    return started.data().string("title");
  }

  @Override
  public Instant startedAt() {
    return started.time();
  }

  @Override
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("run_id", runId())
        .put("state", state)
        .put("commitment", permit().toString())
        .put("title", title())
        .put("started_at", Event.timestamp(startedAt()))
        .build();
  }

  @Override
  public String toString() {
    return "run " + runId() + " (" + state + ")";
  }
}
