package dev.successor.provider.visionjson;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import java.util.Optional;

/** One chat completion, read as a step. */
final class ChatAnswer {
  private static final String END_OF_THOUGHT = "</think>";
  private static final String FENCE = "```";

  private final JsonNode choice;
  private final JsonNode message;
  private final String text;
  private final Optional<JsonNode> step;

  ChatAnswer(JsonNode completion) {
    choice = completion.path("choices").path(0);
    message = choice.path("message");
    text = unfenced(afterThought(content(message.path("content")).strip()));
    step = Wire.parse(text).filter(JsonNode::isObject);
  }

  /** Returns what the model wrote, less its thoughts, to remind it later. */
  String written() {
    return step.map(JsonNode::toString).orElse(text);
  }

  Advice advice(Grid grid) {
    String finish = Wire.scalar(choice.path("finish_reason"));
    String refusal = Wire.scalar(message.path("refusal"));
    if (finish.equals("tool_calls") || has("tool_calls") || has("function_call")) {
      return Advice.review("the model called a tool, though it was offered none");
    }
    if (!refusal.isEmpty()) {
      return Advice.failed("the model refused: " + refusal);
    }
    if (!finish.equals("stop")) {
      return Advice.failed(unfinished(finish));
    }
    if (text.isEmpty()) {
      return Advice.failed(
          has("reasoning") || has("reasoning_content")
              ? "the model wrote only reasoning, which is never run; turn its thinking off on the"
                  + " server, or choose another response format"
              : "the model's answer is empty");
    }
    return step.map(json -> read(json, grid))
        .orElseGet(
            () -> Advice.malformed("answer with exactly one JSON object, with no repeated name"));
  }

  private String unfinished(String finish) {
    String error = Wire.scalar(choice.path("error").path("message"));
    return "the reply is not a finished answer: its finish_reason is "
        + Text.quote(finish)
        + (finish.equals("length") ? "; raise the output cap or the server's context size" : "")
        + (error.isEmpty() ? "" : ": " + error);
  }

  private static Advice read(JsonNode step, Grid grid) {
    JsonNode actions = step.path("actions");
    JsonNode done = step.path("done");
    if (step.hasNonNull("done") && !done.isBoolean()) {
      return Advice.malformed("done must be true or false");
    }
    if (!done.asBoolean()) {
      return actions.isArray()
          ? ActionReader.batch(actions, grid)
          : Advice.malformed("actions must be a list of actions");
    }
    if (!Wire.isNothing(actions)) {
      return Advice.malformed("done may be true only with no actions: act, look, and then finish");
    }
    JsonNode summary = step.path("summary");
    return summary.isTextual() && !Text.isBlank(Text.bounded(summary.asText(), 4000))
        ? Advice.done(summary.asText())
        : Advice.malformed("when done is true, summary must give the result");
  }

  private boolean has(String field) {
    return !Wire.isNothing(message.path(field));
  }

  private static String content(JsonNode content) {
    return content.isArray()
        ? content
            .valueStream()
            .filter(part -> Wire.scalar(part.path("type")).equals("text"))
            .map(part -> Wire.scalar(part.path("text")))
            .collect(joining())
        : Wire.scalar(content);
  }

  /** Some templates open the thought themselves, so only its end can be relied on. */
  private static String afterThought(String text) {
    int end = text.indexOf(END_OF_THOUGHT);
    // An answer may itself hold that tag, in text to type.
    return end < 0 || Wire.parse(unfenced(text)).isPresent()
        ? text
        : text.substring(end + END_OF_THOUGHT.length()).strip();
  }

  private static String unfenced(String text) {
    if (text.length() < 2 * FENCE.length() || !text.startsWith(FENCE) || !text.endsWith(FENCE)) {
      return text;
    }
    return text.substring(FENCE.length(), text.length() - FENCE.length())
        .replaceFirst("(?i)^json", "")
        .strip();
  }
}
