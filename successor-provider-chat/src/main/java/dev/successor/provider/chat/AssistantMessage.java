package dev.successor.provider.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.ChatChoice;
import dev.successor.core.provider.ModelText;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.Wire;
import java.util.ArrayList;
import java.util.List;

/** One reply of the model's: what it asks for, and what of it must be sent back. */
final class AssistantMessage {
  /** Some servers refuse a history that lacks the reasoning which led to its calls. */
  private static final List<String> REASONING = List.of("reasoning_content", "reasoning_details");

  private final ObjectNode echo = Wire.object().put("role", "assistant");
  private final List<ToolCall> calls = new ArrayList<>();
  private final String words;

  /** Reads a reply, whose number tells its calls from earlier ones if the server gives no IDs. */
  AssistantMessage(ChatChoice choice, int number) {
    words = ModelText.answerIn(choice.text());
    echo.put("content", choice.text());
    REASONING.stream()
        .filter(choice.message()::hasNonNull)
        .forEach(name -> echo.set(name, choice.message().get(name)));
    Wire.elements(choice.message().path("tool_calls")).forEach(call -> add(call, number));
  }

  /**
   * Echoes the call whole, since Gemini keeps a signature in it, but mends what would be refused.
   */
  private void add(JsonNode received, int number) {
    ObjectNode call = received.isObject() ? received.deepCopy() : Wire.object();
    String given = Wire.scalar(call.path("id"));
    boolean usable = !given.isEmpty() && calls.stream().map(ToolCall::id).noneMatch(given::equals);
    String id = usable ? given : "call_" + number + "_" + calls.size();
    String name = Wire.scalar(call.at("/function/name"));
    JsonNode written = call.at("/function/arguments");
    String arguments = written.isContainerNode() ? written.toString() : Wire.scalar(written);
    calls.add(new ToolCall(id, name, arguments));
    call.put("id", id).put("type", "function").remove("index");
    call.putObject("function")
        .put("name", name)
        .put("arguments", Wire.read(arguments).isObject() ? arguments : "{}");
    echo.withArray("/tool_calls").add(call);
  }

  JsonNode echo() {
    return echo;
  }

  List<ToolCall> calls() {
    return List.copyOf(calls);
  }

  /** Returns what the model said, less its thoughts. */
  String words() {
    return words;
  }

  /** Returns the turn in words, for when it is no longer shown. */
  Recap recap() {
    return calls.stream()
        .map(call -> Recap.of(call.name() + " " + call.arguments(), List.of()))
        .reduce(Recap.of(words, List.of()), Recap::plus);
  }
}
