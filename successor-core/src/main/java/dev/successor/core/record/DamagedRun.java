package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import java.time.Instant;
import java.util.Optional;

/** A listed run whose events cannot be read or believed, with what its first one says, if any. */
record DamagedRun(String runId, Optional<RunRecord> start, SuccessorException why)
    implements RunSummary {
  @Override
  public RunState state() {
    return RunState.QUARANTINED;
  }

  @Override
  public Optional<String> damage() {
    return Optional.of(why.getMessage());
  }

  @Override
  public Permit permit() {
    return start.orElseThrow(() -> why).permit();
  }

  @Override
  public String title() {
    return start.map(RunSummary::title).orElse("");
  }

  @Override
  public Instant startedAt() {
    return start.orElseThrow(() -> why).startedAt();
  }

  @Override
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("run_id", runId)
        .put("state", "damaged")
        .put("title", title())
        .put("damage", why.getMessage())
        .build();
  }

  @Override
  public String toString() {
    return "run " + runId + " (damaged): " + why.getMessage();
  }
}
