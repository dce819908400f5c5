package dev.successor.cli.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.successor.Session;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.api.Outcome;
import dev.successor.api.StepResult;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words the library's values as the tools' results. */
final class Results {
  static final ObjectMapper JSON = new ObjectMapper();

  private Results() {}

  static ObjectNode doctor(ObjectNode report, Provisions provisions) {
    report.remove("provider_calls");
    report.set("browserReady", report.remove("ready"));
    report
        .put("providerCalls", 0)
        .put(
            "decider",
            provisions.decider().map(decider -> decider.identity().endpoint()).orElse(null));
    report.set("origins", origins(provisions));
    return report;
  }

  static ObjectNode started(Session session, String url, Provisions provisions) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("session", "dedicated-browser")
            .put("runId", session.runId())
            .put("origin", Origin.of(url.strip()).orElseThrow().toString())
            .put("isolation", lower(provisions.requireActuator().identity().isolation()))
            .put("expiresInSeconds", provisions.maxTime().toSeconds());
    ObjectNode limits =
        json.putObject("limits")
            .put("turns", Provisions.MAX_TURNS)
            .put("actions", Provisions.MAX_ACTIONS);
    limits.set("origins", origins(provisions));
    provisions
        .secrets()
        .forEach(
            secret ->
                json.withObjectProperty("secrets")
                    .put(secret.placeholder(), "may be typed on " + secret.origin()));
    session.observe().notes().forEach(note -> json.withArrayProperty("notes").add(note.toString()));
    return json;
  }

  static ObjectNode ended(Outcome outcome) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("runId", outcome.runId())
            .put("state", lower(outcome.state()))
            .put("folder", outcome.folder().toString())
            .put("receipt", outcome.folder().resolve("signed-receipt.json").toString());
    outcome.errorMessage().ifPresent(message -> json.put("endedBecause", message));
    return json;
  }

  static ObjectNode decided(Decision decision) {
    if (decision.kind() == Decision.Kind.FAILED) {
      throw new SuccessorException(ErrorCode.PROVIDER_FAILED, decision.reason());
    }
    return decision(decision);
  }

  static Result performed(List<ActionResult> results) {
    ObjectNode json = JSON.createObjectNode();
    ArrayNode list = json.putArray("results");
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
    }
    return Result.of(
        results.stream().map(ActionResult::toString).collect(Collectors.joining("\n")), json);
  }

  static Result ran(SubtaskResult result, Optional<Result> last) {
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
            ? "; go on with computer_act, or have the operator give --model or --connection"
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
      text.append("\n" + steps.size() + ". " + entry.path("by").asText() + ": " + what);
    }
    text.append(unused.isEmpty() ? "" : "\nnever entered: " + unused);
    json.set("final", last.map(Result::json).orElse(null));
    return new Result(
        text + last.map(view -> "\n" + view.text()).orElse("\nThe session is over."),
        json,
        last.flatMap(Result::jpeg),
        /* isError= */ false);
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

  private static ArrayNode origins(Provisions provisions) {
    return JSON.valueToTree(
        provisions.sites().stream().map(site -> site.origin().toString()).toList());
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
    return TextNode.valueOf(text).toString();
  }

  static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
