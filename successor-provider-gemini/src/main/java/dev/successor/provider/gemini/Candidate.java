package dev.successor.provider.gemini;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.CallFailure;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One reply of the model's: what it asks for, and what of it must be sent back. */
final class Candidate {
  /** The parts that a tool of the provider's own would leave. */
  private static final List<String> OTHER_TOOLS =
      List.of("executableCode", "codeExecutionResult", "toolCall");

  private final JsonNode response;
  private final List<FunctionCall> calls;
  private final CallBatch<FunctionCall> batch;

  Candidate(JsonNode response, Briefing briefing) {
    this.response = response;
    calls =
        parts()
            .filter(part -> part.hasNonNull("functionCall"))
            .map(part -> FunctionCall.of(part.path("functionCall")))
            .toList();
    batch =
        CallBatch.read(calls, (call, before) -> CallReader.read(call, briefing), briefing.policy());
  }

  Advice advice(Functions functions) {
    return unknownTool(functions)
        .or(this::unfinished)
        .or(this::safetyDecision)
        .orElseGet(() -> calls.isEmpty() ? completion() : batch.advice());
  }

  CallBatch<FunctionCall> batch() {
    return batch;
  }

  /** Returns the content as it must be sent back: every part whole, with its thought signature. */
  JsonNode echo() {
    return Wire.object()
        .put("role", "model")
        .set("parts", response.at("/candidates/0/content/parts"));
  }

  /** Returns all that the model said in words, but for its thoughts. */
  String words() {
    return parts()
        .filter(part -> !part.path("thought").asBoolean())
        .map(part -> Wire.scalar(part.path("text")))
        .collect(joining());
  }

  private Optional<Advice> unknownTool(Functions functions) {
    return Stream.concat(
            parts().flatMap(part -> OTHER_TOOLS.stream().filter(part::hasNonNull)),
            calls.stream().map(FunctionCall::name).filter(name -> !functions.offers(name)))
        .findFirst()
        .map(
            tool ->
                Advice.review(
                    "the model used a tool that it was not offered: " + Text.quote(tool)));
  }

  private Optional<Advice> unfinished() {
    String blocked = Wire.scalar(response.at("/promptFeedback/blockReason"));
    if (!blocked.isEmpty()) {
      return Optional.of(
          Advice.failed("the provider blocked the prompt, for " + Text.quote(blocked)));
    }
    String reason = Wire.scalar(response.at("/candidates/0/finishReason"));
    String problem = "the reply is unfinished: its finish reason is " + Text.quote(reason);
    return switch (reason) {
      case "STOP" -> Optional.empty();
      case "MAX_TOKENS" -> Optional.of(Advice.failed(problem + "; raise the output cap"));
      // Google's own agent asks again after this.
      case "MALFORMED_FUNCTION_CALL" ->
          Optional.of(Advice.failed(problem, CallFailure.temporary()));
      default -> Optional.of(Advice.failed(problem));
    };
  }

  /** Only a request for confirmation can be met. Any other decision holds nothing to allow. */
  private Optional<Advice> safetyDecision() {
    List<JsonNode> decisions =
        calls.stream().flatMap(call -> call.safetyDecision().stream()).toList();
    if (decisions.isEmpty()) {
      return Optional.empty();
    }
    if (!decisions.stream()
        .allMatch(it -> Wire.scalar(it.path("decision")).equals("require_confirmation"))) {
      return Optional.of(Advice.review("the provider made a safety decision: " + decisions));
    }
    String why =
        decisions.stream()
            .map(it -> Wire.scalar(it.path("explanation")))
            .distinct()
            .collect(joining(" "));
    return Optional.of(
        Advice.review("the provider asks for confirmation: " + why, batch.advice().actions()));
  }

  private Advice completion() {
    return Text.isBlank(Text.bounded(words(), 4000))
        ? Advice.failed("the reply holds neither a call nor a final answer")
        : Advice.done(words());
  }

  private Stream<JsonNode> parts() {
    return Wire.elements(response.at("/candidates/0/content/parts"));
  }
}
