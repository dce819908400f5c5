package dev.successor.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Expectation;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.api.SuccessorException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads arguments that have met their tool's schema. */
final class Arguments {
  private Arguments() {}

  static Step step(JsonNode arguments) {
    Optional<String> pane = optional(arguments, "target");
    return switch (constant(Step.Operation.class, arguments.path("operation"))) {
      case CLICK -> Step.click(text(arguments, "target"));
      case TYPE -> Step.type(text(arguments, "target"), text(arguments, "text"));
      case SELECT -> Step.select(text(arguments, "target"), text(arguments, "option"));
      case SCROLL_DOWN -> pane.map(Step::scrollDown).orElseGet(Step::scrollDown);
      case SCROLL_UP -> pane.map(Step::scrollUp).orElseGet(Step::scrollUp);
      case SCROLL_LEFT -> pane.map(Step::scrollLeft).orElseGet(Step::scrollLeft);
      case SCROLL_RIGHT -> pane.map(Step::scrollRight).orElseGet(Step::scrollRight);
      case HOVER -> Step.hover(text(arguments, "target"));
      case WAIT -> Step.waitForPage();
    };
  }

  static Subtask.Builder subtask(JsonNode arguments) {
    Subtask.Builder subtask =
        Subtask.builder(
            text(arguments, "goal"),
            arguments
                .path("allowedOperations")
                .valueStream()
                .map(each -> constant(Step.Operation.class, each))
                .toList());
    if (arguments.has("maxSteps")) {
      subtask.maxSteps(arguments.path("maxSteps").asInt());
    }
    if (arguments.has("minimumProbability")) {
      subtask.minimumProbability(arguments.path("minimumProbability").asDouble());
    }
    if (arguments.has("clickOnly")) {
      subtask.clickOnly(texts(arguments.path("clickOnly")));
    }
    for (JsonNode field : arguments.path("fields")) {
      subtask.input(grouped(Subtask.Input.field(text(field, "name"), text(field, "text")), field));
    }
    for (JsonNode list : arguments.path("selections")) {
      subtask.input(
          grouped(Subtask.Input.selection(text(list, "name"), text(list, "option")), list));
    }
    JsonNode expect = arguments.path("expect");
    optional(expect, "text").map(Expectation::text).ifPresent(subtask::expect);
    if (expect.has("control")) {
      subtask.expect(expectation(expect.path("control")));
    }
    return subtask;
  }

  static List<Action> actions(JsonNode arguments) {
    return arguments
        .path("actions")
        .valueStream()
        .map(
            each ->
                action(each)
                    .holding(texts(each.path("modifiers")).stream().map(Modifier::parse).toList()))
        .toList();
  }

  private static Action action(JsonNode json) {
    return switch (constant(Action.Type.class, json.path("type"))) {
      case CLICK ->
          Action.click(
              x(json),
              y(json),
              json.has("button")
                  ? constant(MouseButton.class, json.path("button"))
                  : MouseButton.LEFT);
      case DOUBLE_CLICK -> Action.doubleClick(x(json), y(json));
      case TRIPLE_CLICK -> Action.tripleClick(x(json), y(json));
      case MOVE -> Action.move(x(json), y(json));
      case DRAG ->
          Action.drag(
              required(json, "path").valueStream().map(at -> new Point(x(at), y(at))).toList());
      case SCROLL ->
          Action.scroll(
              x(json), y(json), json.path("scroll_x").asInt(), json.path("scroll_y").asInt());
      case TYPE -> Action.type(text(json, "text"));
      case KEYPRESS -> Action.keypress(texts(required(json, "keys")).toArray(String[]::new));
      case NAVIGATE -> Action.navigate(text(json, "url"));
      case BACK -> Action.back();
      case FORWARD -> Action.forward();
      case WAIT -> Action.waitForPage();
      default -> Action.screenshot();
    };
  }

  private static Subtask.Input grouped(Subtask.Input input, JsonNode json) {
    return optional(json, "group").map(input::in).orElse(input);
  }

  private static Expectation expectation(JsonNode control) {
    Expectation expectation = Expectation.control(text(control, "name"));
    expectation = optional(control, "group").map(expectation::in).orElse(expectation);
    expectation = optional(control, "value").map(expectation::withValue).orElse(expectation);
    for (Map.Entry<String, JsonNode> state : control.path("states").properties()) {
      expectation = expectation.withState(state.getKey(), state.getValue().asBoolean());
    }
    return expectation;
  }

  private static int x(JsonNode json) {
    return required(json, "x").asInt();
  }

  private static int y(JsonNode json) {
    return required(json, "y").asInt();
  }

  private static String text(JsonNode json, String name) {
    return required(json, name).asText();
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private static Optional<String> optional(JsonNode json, String name) {
    return Optional.ofNullable(json.path(name).textValue());
  }

  private static JsonNode required(JsonNode json, String name) {
    if (!json.has(name)) {
      throw new SuccessorException(
          ErrorCode.INVALID_INPUT, name + " is required for this operation");
    }
    return json.path(name);
  }

  private static <T extends Enum<T>> T constant(Class<T> type, JsonNode word) {
    return Enum.valueOf(type, word.asText().toUpperCase(Locale.ROOT));
  }
}
