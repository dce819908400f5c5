package dev.successor.provider.anthropic;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Point;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One reply of the model's: what it asks for, and what of it must be sent back. */
final class ModelMessage {
  private static final Set<String> KNOWN_BLOCKS =
      Set.of("text", "thinking", "redacted_thinking", "tool_use");

  private final JsonNode message;
  private final List<ToolCall> calls;
  private final CallBatch<ToolCall> batch;

  ModelMessage(JsonNode message, Optional<Point> cursor, ActionPolicy policy) {
    this.message = message;
    calls = blocks("tool_use").map(ToolCall::of).toList();
    batch =
        CallBatch.read(
            calls,
            (call, before) -> CallReader.read(call, CallReader.cursorAfter(before, cursor), policy),
            policy);
  }

  Advice advice(Tools tools) {
    return unknownTool(tools).orElseGet(this::byStopReason);
  }

  CallBatch<ToolCall> batch() {
    return batch;
  }

  /** Returns the message as it must be sent back: unchanged, or its thinking would be void. */
  JsonNode echo() {
    return Wire.object().put("role", "assistant").set("content", message.path("content"));
  }

  /** Returns all that the model said in words. */
  String words() {
    return blocks("text").map(block -> Wire.scalar(block.path("text"))).collect(joining("\n"));
  }

  private Optional<Advice> unknownTool(Tools tools) {
    return Stream.concat(
            blocks().map(ModelMessage::type).filter(type -> !KNOWN_BLOCKS.contains(type)),
            calls.stream().filter(call -> !tools.offers(call)).map(ToolCall::name))
        .findFirst()
        .map(
            tool ->
                Advice.review(
                    "the model used a tool that it was not offered: " + Text.quote(tool)));
  }

  private Advice byStopReason() {
    String reason = Wire.scalar(message.path("stop_reason"));
    return switch (reason) {
      case "tool_use" -> actions();
      case "end_turn" -> completion();
      case "refusal" -> Advice.failed("the model refused" + explanation());
      case "max_tokens" -> Advice.failed("the reply was cut short; raise the output cap");
      case "model_context_window_exceeded" ->
          Advice.failed("the model's context is full; lower the most tokens of history");
      default -> Advice.failed("the reply is unfinished: its stop reason is " + Text.quote(reason));
    };
  }

  private Advice actions() {
    List<String> ids = calls.stream().map(ToolCall::id).toList();
    return ids.isEmpty() || ids.contains("") || Set.copyOf(ids).size() < ids.size()
        ? Advice.failed("the reply stopped for tools, but its calls lack IDs of their own")
        : batch.advice();
  }

  private Advice completion() {
    if (!calls.isEmpty()) {
      return Advice.failed("the reply both ends its turn and calls a tool");
    }
    String summary = words();
    return Text.isBlank(Text.bounded(summary, 4000))
        ? Advice.failed("the reply holds neither a call nor a final answer")
        : Advice.done(summary);
  }

  private String explanation() {
    String given = Wire.scalar(message.path("stop_details").path("explanation"));
    return given.isEmpty() ? "" : ": " + given;
  }

  private Stream<JsonNode> blocks(String type) {
    return blocks().filter(block -> type(block).equals(type));
  }

  private Stream<JsonNode> blocks() {
    return Wire.elements(message.path("content"));
  }

  private static String type(JsonNode block) {
    return Wire.scalar(block.path("type"));
  }
}
