package dev.successor.core.controls;

import dev.successor.api.Answer;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.JsonObject;
import dev.successor.api.Step;
import dev.successor.spi.Answers;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A decider's reply, as a session has understood it. */
public record Proposal(
    Kind kind,
    String controlsId,
    Optional<Step.Operation> operation,
    Optional<Control> control,
    String reason,
    Answers reply,
    Duration elapsed)
    implements Decision {

  /** Returns a proposal that has yet to choose anything. */
  public static Proposal of(Controls page, Answers reply, Duration elapsed) {
    return new Proposal(
        Kind.STEP, page.id(), Optional.empty(), Optional.empty(), "", reply, elapsed);
  }

  /** Returns this as something other than a step, and why. */
  public Proposal as(Kind other, String why) {
    return new Proposal(other, controlsId, operation, control, why, reply, elapsed);
  }

  Proposal choosing(Optional<Step.Operation> chosen, Optional<Control> target) {
    return new Proposal(kind, controlsId, chosen, target, reason, reply, elapsed);
  }

  @Override
  public OptionalDouble operationProbability() {
    return probabilityOf(Questionnaire.OPERATION);
  }

  @Override
  public OptionalDouble controlProbability() {
    return control.isEmpty()
        ? OptionalDouble.empty()
        : probabilityOf(Questionnaire.targetKey(operation.orElseThrow()));
  }

  @Override
  public Map<String, Answer> answers() {
    return reply.byQuestion();
  }

  @Override
  public Optional<String> requestId() {
    return reply.requestId();
  }

  @Override
  public OptionalLong tokens() {
    return reply
        .usage()
        .map(usage -> OptionalLong.of(usage.total()))
        .orElseGet(OptionalLong::empty);
  }

  /** Returns what the journal keeps. It has no fractions, so probabilities are in thousandths. */
  public JsonObject toJson(UnaryOperator<String> redact) {
    return JsonObject.builder()
        .put("operation", operation.orElse(null))
        .put("operation_permille", permille(operationProbability()))
        .put(
            "target",
            control
                .map(
                    c ->
                        JsonObject.builder()
                            .put("role", c.role())
                            .put("name", redact.apply(c.name()))
                            .build())
                .orElse(null))
        .put("target_permille", permille(controlProbability()))
        .build();
  }

  @Override
  public String toString() {
    return kind == Kind.STEP
        ? operation.orElseThrow() + control.map(target -> " " + target).orElse("")
        : kind + ": " + reason;
  }

  private OptionalDouble probabilityOf(String question) {
    Answer answer = answers().get(question);
    return answer == null ? OptionalDouble.empty() : answer.probability();
  }

  private static @Nullable Long permille(OptionalDouble probability) {
    return probability.isEmpty() ? null : Math.round(probability.getAsDouble() * 1000);
  }
}
