package dev.successor.provider.gemini;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.core.provider.Wire;
import java.util.Optional;

/**
 * A {@code functionCall} part, which the next request must answer.
 *
 * @param id empty if the model gave none
 */
record FunctionCall(String id, String name, JsonNode arguments) {
  static final String SAFETY_DECISION = "safety_decision";

  static FunctionCall of(JsonNode call) {
    JsonNode arguments = call.hasNonNull("args") ? call.path("args") : Wire.object();
    return new FunctionCall(
        Wire.scalar(call.path("id")), Wire.scalar(call.path("name")), arguments);
  }

  Optional<JsonNode> safetyDecision() {
    return Optional.of(arguments.path(SAFETY_DECISION))
        .filter(decision -> !Wire.isNothing(decision));
  }
}
