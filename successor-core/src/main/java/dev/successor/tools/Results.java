package dev.successor.tools;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.api.StepResult;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Escapes;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Words the library's values as the tools' results. */
final class Results {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Results() {}

  static ToolResult error(SuccessorException e) {
    return error(e, nextAfter(e.code()));
  }

  /** Words a failure, followed by what to do next. */
  static ToolResult error(SuccessorException e, String next) {
    ObjectNode json =
        JSON.createObjectNode().put("error", lower(e.code())).put("message", e.getMessage());
    return ToolResult.failed(
        ToolResult.lines(lower(e.code()) + ": " + e.getMessage(), next),
        next.isEmpty() ? json : json.put("next", next));
  }

  private static String nextAfter(ErrorCode code) {
    return switch (code) {
      case CONFLICT, ABANDONED -> ""; // The message says it, or the caller chose to cancel.
      case INVALID_INPUT -> "Nothing was done. Mend the call, and make it again.";
      case STALE_OBSERVATION ->
          "Nothing was done. Call computer_observe, and choose from what it shows.";
      case TARGET_COVERED -> "Close what covers it, or scroll it clear, and try again.";
      case INCOMPATIBLE_TARGET -> "Choose another target or operation, or use computer_input.";
      case UNKNOWN_OPTION -> "Give one of those labels, exactly.";
      case ACTION_REFUSED -> "Find another way: the same action would be refused again.";
      case DENIED -> "Do not try to get around this. Tell the user what was not allowed.";
      case BUDGET_SPENT -> "Send fewer actions, or finish and tell the user what is left to do.";
      case PROVIDER_FAILED -> "Choose the step yourself, with computer_act.";
      case COMPUTER_UNAVAILABLE, IMAGE_MISSING, ISOLATION_FAILED ->
          "Call computer_doctor, and tell the user what it finds.";
      default -> "Stop, and tell the user.";
    };
  }

  /** Tells a model that its session has ended. */
  static String over(Outcome outcome) {
    return "The session is over, and takes no more actions: " + ended(outcome);
  }

  static ObjectNode ended(Outcome outcome) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("runId", outcome.runId())
            .put("state", lower(outcome.state()))
            .put("folder", outcome.folder().toString())
            .put("receipt", outcome.folder().resolve("signed-receipt.json").toString());
    outcome.errorMessage().ifPresent(message -> json.put("endedBecause", message));
    ArrayNode unknown = json.putArray("unknownEffects");
    outcome.unknownEffects().forEach(effect -> unknown.add(effect.toString()));
    ArrayNode notes = json.putArray("notes");
    for (Note note : outcome.notes()) {
      notes.addObject().put("kind", lower(note.kind())).put("text", note.text());
    }
    if (!unknown.isEmpty()) {
      json.put(
          "warning",
          "Each of unknownEffects may have happened. Tell the user, and look before doing it again.");
    }
    return json;
  }

  static ObjectNode decided(Decision decision) {
    if (decision.kind() == Decision.Kind.FAILED) {
      throw new SuccessorException(ErrorCode.PROVIDER_FAILED, decision.reason());
    }
    return decision(decision);
  }

  static ToolResult performed(List<ActionResult> results, Views views) {
    ObjectNode json = JSON.createObjectNode();
    ArrayNode list = json.putArray("results");
    List<String> lines = new ArrayList<>();
    for (ActionResult result : results) {
      ObjectNode entry =
          list.addObject()
              .put("type", lower(result.action().type()))
              .put("status", lower(result.status()));
      result
          .target()
          .ifPresent(target -> entry.put("role", target.role()).put("name", target.name()));
      result
          .error()
          .ifPresent(
              code -> entry.put("error", lower(code)).put("message", result.reason().orElse("")));
      boolean observed = result.status() == ActionResult.Status.OBSERVED;
      List<Note> notes = observed ? result.observation().notes() : List.of();
      lines.add(ToolResult.lines(result.toString(), tell(notes, entry, views)));
    }
    return ToolResult.of(String.join("\n", lines), json);
  }

  static ToolResult ran(SubtaskResult result, Views views, Remedies remedies) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("stop", lower(result.stop()))
            .put("reason", result.reason())
            .put("verified", result.isVerified())
            .put("heldAtStart", result.heldAtStart())
            .put("elapsedMs", result.elapsed().toMillis())
            .put("decisionRequests", result.decisionRequests())
            .put("actionsExecuted", result.actionsExecuted());
    result.error().ifPresent(code -> json.put("error", lower(code)));
    ArrayNode unused = json.putArray("unusedInputs");
    result.unusedInputs().forEach(input -> unused.add(input.toString()));

    var text =
        new StringBuilder(
            result + (result.heldAtStart() ? "; the expectation held already at the start" : ""));
    text.append(
        result.stop() == SubtaskResult.Stop.NEEDS_DECIDER
            ? "; go on with computer_act. " + remedies.toDecide()
            : "");
    ArrayNode steps = json.putArray("steps");
    for (SubtaskResult.Move move : result.moves()) {
      ObjectNode entry =
          steps
              .addObject()
              .put("step", steps.size())
              .put("by", move.decision().isPresent() ? "decider" : "code");
      move.decision().ifPresent(decision -> entry.setAll(decision(decision)));
      move.step().ifPresent(step -> entry.setAll(step(step)));
      entry.put("executed", move.step().filter(step -> step.error().isEmpty()).isPresent());
      String what =
          move.step()
              .map(StepResult::toString)
              .orElseGet(() -> "not followed: " + move.decision().orElseThrow());
      text.append(
          "\n"
              + steps.size()
              + ". "
              + entry.path("by").asText()
              + ": "
              + ToolResult.lines(what, tell(move.notes(), entry, views)));
    }
    text.append(unused.isEmpty() ? "" : "\nnever entered: " + unused);
    return ToolResult.of(text.toString(), json);
  }

  /** Adds the notes of one step among several to its entry, and returns their lines. */
  private static String tell(List<Note> notes, ObjectNode entry, Views views) {
    if (!notes.isEmpty()) {
      entry.set("notes", views.toJson(notes));
    }
    return views.isShownNext(notes) ? "" : views.toText(notes);
  }

  /** Describes a step, and never its text. */
  static ObjectNode step(StepResult result) {
    ObjectNode json =
        JSON.createObjectNode().put("operation", result.step().operation().toString());
    result.step().target().ifPresent(id -> json.put("target", id));
    result
        .control()
        .ifPresent(
            control ->
                json.put("name", control.name())
                    .set("context", JSON.valueToTree(control.context())));
    return json;
  }

  private static ObjectNode decision(Decision decision) {
    boolean proposes =
        decision.kind() == Decision.Kind.STEP || decision.kind() == Decision.Kind.DONE;
    ObjectNode json =
        JSON.createObjectNode()
            .put("observationId", decision.controlsId())
            .put("status", proposes ? "proposed" : lower(decision.kind()))
            .put("elapsedMs", decision.elapsed().toMillis());
    if (proposes) {
      ObjectNode proposal =
          json.putObject("proposal")
              .put("operation", decision.operation().map(Object::toString).orElse("done"));
      decision
          .control()
          .ifPresent(
              control ->
                  proposal.put("target", control.id()).set("control", tree(control.toJson())));
      decision
          .control()
          .filter(control -> control.kind() != Control.Kind.CLICK)
          .ifPresent(
              control ->
                  proposal.put("needs", control.kind() == Control.Kind.TYPE ? "text" : "option"));
    } else {
      json.put("reason", decision.reason());
    }
    ObjectNode probabilities = json.putObject("probabilities");
    decision.operationProbability().ifPresent(p -> probabilities.put("operation", p));
    decision.controlProbability().ifPresent(p -> probabilities.put("target", p));
    ObjectNode answers = json.putObject("answers");
    decision
        .answers()
        .forEach(
            (question, answer) ->
                answers
                    .putObject(question)
                    .put("choice", answer.choice())
                    .set("probabilities", JSON.valueToTree(answer.probabilities())));
    decision.requestId().ifPresent(id -> json.put("requestId", id));
    decision.tokens().ifPresent(tokens -> json.put("tokens", tokens));
    return json;
  }

  static ObjectNode tree(JsonObject json) {
    try {
      return (ObjectNode) JSON.readTree(json.toString());
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Quotes a page's words on one line, so that they cannot pass for ours. */
  static String quote(String text) {
    return Escapes.quoted(text);
  }

  static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
