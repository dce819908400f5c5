package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.core.provider.Wire;

/**
 * A {@code tool_use} block, which the next request must answer.
 *
 * @param toolset empty for an earlier computer tool, and for a tool of our own
 */
record ToolCall(String id, String toolset, String name, JsonNode input) {
  static ToolCall of(JsonNode block) {
    return new ToolCall(
        Wire.scalar(block.path("id")),
        Wire.scalar(block.path("toolset_name")),
        Wire.scalar(block.path("name")),
        block.path("input"));
  }

  /** Tells whether this calls an earlier computer tool, which names the action in its input. */
  boolean isEarlierTool() {
    return toolset.isEmpty() && name.equals(Protocol.COMPUTER);
  }
}
