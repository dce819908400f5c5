package dev.successor.core.record;

import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.TokenUsage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A run's record at one moment. */
class Snapshot extends Summary implements RunRecord {
  private final JsonObject json;

  private final List<RecordedEffect> effects;

  Snapshot(RunFold run) {
    this(run, run.payload());
  }

  private Snapshot(RunFold run, JsonObject payload) {
    super(run, payload.string("state"));
    effects = run.activity().effects();
    json =
        payload.toBuilder()
            .put("id", "@successor-computer:" + run.runId())
            .put("revision", run.last().head().length())
            .put("digest", run.last().head().digest())
            .build();
  }

  @Override
  public List<EffectRecord> effects() {
    return List.copyOf(effects);
  }

  @Override
  public TokenUsage usage() {
    return TokenSum.of(effects);
  }

  @Override
  public Optional<BigDecimal> cost() {
    return json.optionalString("cost").map(BigDecimal::new);
  }

  @Override
  public String digest() {
    return json.string("digest");
  }

  @Override
  public boolean hasEnded() {
    return json.has("ended_at");
  }

  @Override
  public int turnsReserved() {
    return (int) json.integer("turns_reserved");
  }

  @Override
  public int actionsReserved() {
    return (int) json.integer("actions_reserved");
  }

  @Override
  public Optional<String> claim() {
    return json.optionalString("completion_claim");
  }

  @Override
  public Optional<ErrorCode> error() {
    return json.optionalString("error")
        .map(code -> known(code, ErrorCode.values()).orElse(ErrorCode.UNKNOWN));
  }

  @Override
  public Optional<String> errorMessage() {
    return json.optionalString("error_message");
  }

  @Override
  public JsonObject toJson() {
    return json;
  }

  @Override
  public String toString() {
    return super.toString() + errorMessage().map(message -> ": " + message).orElse("");
  }
}
