package dev.successor.provider.responses;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.ActionReader.Scale;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One response: what it asks for, and what of it must be sent back. */
final class ModelOutput {
  private static final String COMPUTER_CALL = "computer_call";
  private static final String FUNCTION_CALL = "function_call";
  private static final Set<String> PLAIN_ITEMS = Set.of(COMPUTER_CALL, "reasoning", "message");

  /** The API sends these empty, and then refuses them empty. */
  private static final List<String> OMITTED_IF_EMPTY =
      List.of("pending_safety_checks", "acknowledged_safety_checks");

  /** A call, which the next request must answer. */
  record Call(String id, boolean computer) {}

  private final JsonNode response;
  private final List<JsonNode> items;

  ModelOutput(JsonNode response) {
    this.response = response;
    this.items = Wire.elements(response.path("output")).toList();
  }

  /** Returns what the response amounts to, given the function tools that were offered. */
  Advice advice(List<String> functions) {
    return safetyCheck()
        .or(() -> unknownTool(functions))
        .or(this::unfinished)
        .or(this::refusal)
        .orElseGet(() -> calls().isEmpty() ? completion() : batch());
  }

  List<Call> calls() {
    return callItems()
        .map(item -> new Call(field(item, "call_id"), is(item, COMPUTER_CALL)))
        .toList();
  }

  /** Returns the items as they must be sent back: as received, but for fields the API refuses. */
  List<byte[]> echo() {
    return items.stream().map(ModelOutput::echo).toList();
  }

  private static byte[] echo(JsonNode received) {
    ObjectNode item = received.deepCopy();
    item.remove("created_by");
    OMITTED_IF_EMPTY.stream().filter(name -> Wire.isNothing(item.path(name))).forEach(item::remove);
    Stream.of("action", "actions").filter(name -> item.path(name).isNull()).forEach(item::remove);
    return Wire.bytes(item);
  }

  /** Returns all that the model said in words. */
  String words() {
    return text(message -> true);
  }

  private Optional<Advice> safetyCheck() {
    return items.stream()
        .map(item -> item.path("pending_safety_checks"))
        .filter(checks -> !Wire.isNothing(checks))
        .findFirst()
        .map(checks -> Advice.review("the provider raised a safety check: " + checks));
  }

  private Optional<Advice> unknownTool(List<String> functions) {
    return items.stream()
        .filter(item -> !PLAIN_ITEMS.contains(field(item, "type")))
        .filter(item -> !(is(item, FUNCTION_CALL) && functions.contains(field(item, "name"))))
        .findFirst()
        .map(item -> Text.quote(field(item, is(item, FUNCTION_CALL) ? "name" : "type")))
        .map(tool -> Advice.review("the model used a tool that it was not offered: " + tool));
  }

  private Optional<Advice> unfinished() {
    String status = field(response, "status");
    if (!status.equals("completed")) {
      String reason = field(response.path("incomplete_details"), "reason");
      return Optional.of(
          Advice.failed(
              "the response's status is "
                  + Text.quote(status)
                  + (reason.isEmpty() ? "" : ", because of " + Text.quote(reason))
                  + (reason.equals("max_output_tokens") ? "; raise the output cap" : "")));
    }
    return callItems().allMatch(ModelOutput::isCompleted)
        ? Optional.empty()
        : Optional.of(Advice.failed("the response holds a call that is not completed"));
  }

  private Optional<Advice> refusal() {
    return parts(message -> true)
        .filter(part -> is(part, "refusal"))
        .findFirst()
        .map(part -> Advice.failed("the model refused: " + field(part, "refusal")));
  }

  private Advice completion() {
    String summary = text(ModelOutput::isFinalAnswer);
    return Text.isBlank(Text.bounded(summary, 4000))
        ? Advice.failed("the response holds neither a call nor a final answer")
        : Advice.done(summary);
  }

  private Advice batch() {
    List<String> ids = calls().stream().map(Call::id).toList();
    if (ids.contains("") || Set.copyOf(ids).size() < ids.size()) {
      return Advice.failed("the response holds a call with no call_id of its own");
    }
    if (ids.size() > 1) {
      return Advice.malformed("make one tool call a turn, not " + ids.size());
    }
    JsonNode call = callItems().findFirst().orElseThrow();
    return is(call, COMPUTER_CALL) ? computerActions(call) : functionAction(call);
  }

  private static Advice computerActions(JsonNode call) {
    if (call.path("actions").isArray() && !call.hasNonNull("action")) {
      return ActionReader.batch(call.path("actions"), Scale.PIXELS);
    }
    if (call.hasNonNull("action") && !call.hasNonNull("actions")) {
      return ActionReader.batch(List.of(call.path("action")), Scale.PIXELS);
    }
    return Advice.malformed("a computer call must hold either a list of actions or one action");
  }

  private static Advice functionAction(JsonNode call) {
    JsonNode arguments = Wire.parse(field(call, "arguments")).orElse(null);
    if (!(arguments instanceof ObjectNode action) || action.has("type")) {
      return Advice.malformed("the arguments must be one JSON object of the tool's parameters");
    }
    return ActionReader.batch(List.of(action.put("type", field(call, "name"))), Scale.PIXELS);
  }

  private Stream<JsonNode> callItems() {
    return items.stream().filter(item -> is(item, COMPUTER_CALL) || is(item, FUNCTION_CALL));
  }

  private String text(Predicate<JsonNode> ofMessages) {
    return parts(ofMessages)
        .filter(part -> is(part, "output_text") && part.path("text").isTextual())
        .map(part -> field(part, "text"))
        .collect(joining("\n"));
  }

  private Stream<JsonNode> parts(Predicate<JsonNode> ofMessages) {
    return items.stream()
        .filter(item -> is(item, "message") && ofMessages.test(item))
        .flatMap(message -> Wire.elements(message.path("content")));
  }

  private static boolean isFinalAnswer(JsonNode message) {
    return isCompleted(message)
        && isAbsentOr(message, "phase", "final_answer")
        && isAbsentOr(message, "role", "assistant");
  }

  private static boolean isCompleted(JsonNode item) {
    return isAbsentOr(item, "status", "completed");
  }

  private static boolean isAbsentOr(JsonNode item, String name, String value) {
    return !item.hasNonNull(name) || field(item, name).equals(value);
  }

  private static boolean is(JsonNode item, String type) {
    return field(item, "type").equals(type);
  }

  private static String field(JsonNode item, String name) {
    return Wire.scalar(item.path(name));
  }
}
