package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.json.JsonRecords;
import dev.successor.internal.Text;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a run's first event and its state say. */
class Summary implements RunSummary {
  private final SignedEvent first;
  private final RunEvent.Started started;
  private final String state;

  Summary(RunFold run, String state) {
    this.first = run.first();
    this.started = run.started();
    this.state = state;
  }

  /** Reads a stored word, unless it is from a later release. */
  static <T extends Enum<T>> Optional<T> known(String word, T[] constants) {
    return Arrays.stream(constants).filter(each -> JsonRecords.spell(each).equals(word)).findAny();
  }

  @Override
  public String runId() {
    return first.head().stream().name();
  }

  @Override
  public RunState state() {
    return known(state, RunState.values()).orElse(RunState.QUARANTINED);
  }

  @Override
  public Optional<String> damage() {
    return known(state, RunState.values()).isPresent()
        ? Optional.empty()
        : Optional.of("its state " + Text.quote(state) + " is from a later release; upgrade");
  }

  @Override
  public Permit permit() {
    return Permit.parse(started.record().string("commitment"));
  }

  @Override
  public String title() {
    return started.title();
  }

  @Override
  public Instant startedAt() {
    return first.time();
  }

  @Override
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("run_id", runId())
        .put("state", state)
        .put("commitment", permit().toString())
        .put("title", title())
        .put("started_at", SignedEvent.timestamp(startedAt()))
        .build();
  }

  @Override
  public String toString() {
    return "run " + runId() + " (" + state.toUpperCase(Locale.ROOT) + ")";
  }
}
