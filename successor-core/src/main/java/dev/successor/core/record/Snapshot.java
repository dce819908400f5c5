package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.core.journal.Event;
import dev.successor.internal.Require;
import java.util.Optional;

/** A run's record at one moment. */
class Snapshot extends Summary implements RunRecord {
  private final JsonObject json;

  Snapshot(Event started, JsonObject json) {
    super(started, json);
    this.json = json;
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
        .map(code -> Require.oneOf("error", code, ErrorCode.values()));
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
