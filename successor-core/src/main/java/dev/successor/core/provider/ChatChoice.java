package dev.successor.core.provider;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.internal.Text;
import dev.successor.spi.Usage;
import java.util.Optional;

/** The first choice of a chat completion, as the many compatible servers write it. */
public final class ChatChoice {
  private final JsonNode choice;

  /** Reads a completion. */
  public ChatChoice(JsonNode completion) {
    choice = completion.path("choices").path(0);
  }

  /** Says so if a server ignored the output cap, and so kept to neither the permit nor a bound. */
  public static Optional<String> ignoredCap(Optional<Usage> usage, int maxOutputTokens) {
    return usage
        .map(Usage::output)
        .filter(output -> output > maxOutputTokens)
        .map(
            output ->
                "the server ignored the cap of %s output tokens and used %s; choose the other token-cap field"
                    .formatted(maxOutputTokens, output));
  }

  /** Returns the message as it was received. */
  public JsonNode message() {
    return choice.path("message");
  }

  /** Returns the message's text, which may have come in parts. */
  public String text() {
    JsonNode content = message().path("content");
    return content.isArray()
        ? Wire.elements(content)
            .filter(part -> Wire.scalar(part.path("type")).equals("text"))
            .map(part -> Wire.scalar(part.path("text")))
            .collect(joining())
        : Wire.scalar(content);
  }

  /** Tells whether the model called a tool, or says that it did. */
  public boolean callsTools() {
    return finishReason().equals("tool_calls") || has("tool_calls") || has("function_call");
  }

  /** Returns why the choice is no answer: it is a refusal, or unfinished, or empty. */
  public Optional<String> problem() {
    String refusal = Wire.scalar(message().path("refusal"));
    if (!refusal.isEmpty()) {
      return Optional.of("the model refused: " + refusal);
    }
    if (!finishReason().equals("stop") && !finishReason().equals("tool_calls")) {
      return Optional.of(unfinished());
    }
    if (has("tool_calls") || !ModelText.answerIn(text()).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        has("reasoning") || has("reasoning_content")
            ? "the model wrote only reasoning, which is never run; turn its thinking off on the"
                + " server, or choose another response format"
            : "the model's answer is empty");
  }

  private String unfinished() {
    String error = Wire.scalar(choice.path("error").path("message"));
    return "the reply is not a finished answer: its finish_reason is "
        + Text.quote(finishReason())
        + (finishReason().equals("length")
            ? "; raise the output cap or the server's context size"
            : "")
        + (error.isEmpty() ? "" : ": " + error);
  }

  private String finishReason() {
    return Wire.scalar(choice.path("finish_reason"));
  }

  private boolean has(String field) {
    return !Wire.isNothing(message().path(field));
  }
}
