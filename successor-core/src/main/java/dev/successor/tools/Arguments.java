package dev.successor.tools;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.Expectation;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.internal.Require;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Parses a call's arguments, and reads them once they have met their tool's schema. */
final class Arguments {
  private static final int MAX_CHARACTERS = 1_000_000;
  private static final Set<String> AIMED =
      Set.of("click", "double_click", "triple_click", "move", "scroll");

  private Arguments() {}

  static JsonNode parse(String json) {
    Require.that(
        json.length() <= MAX_CHARACTERS, "the arguments may have at most 1,000,000 characters");
    try {
      return json.isBlank() ? Results.JSON.createObjectNode() : Results.JSON.readTree(json);
    } catch (JsonProcessingException e) {
      // The parser's own message would quote the arguments, which may hold a password.
      String where =
          e.getLocation() == null ? "" : "; see character " + e.getLocation().getCharOffset();
      throw Require.invalid("the arguments are not one JSON object with distinct names" + where);
    }
  }

  static Stream<JsonNode> elements(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), /* parallel= */ false);
  }

  static Step step(JsonNode arguments) {
    Optional<String> pane = optional(arguments, "target");
    return switch (constant(Step.Operation.class, arguments.path("operation"))) {
      case CLICK -> Step.click(text(arguments, "target"));
      case TYPE -> Step.type(text(arguments, "target"), text(arguments, "text"));
      case SELECT -> select(arguments).byLabel();
      case SCROLL_DOWN -> pane.map(Step::scrollDown).orElseGet(Step::scrollDown);
      case SCROLL_UP -> pane.map(Step::scrollUp).orElseGet(Step::scrollUp);
      case SCROLL_LEFT -> pane.map(Step::scrollLeft).orElseGet(Step::scrollLeft);
      case SCROLL_RIGHT -> pane.map(Step::scrollRight).orElseGet(Step::scrollRight);
      case UPLOAD -> Step.upload(text(arguments, "target"), files(arguments));
      case HOVER -> Step.hover(text(arguments, "target"));
      case WAIT -> Step.waitForPage();
    };
  }

  private static String[] files(JsonNode json) {
    Require.that(json.has("file") != json.has("files"), "upload takes either file or files");
    return json.has("file")
        ? new String[] {text(json, "file")}
        : texts(json.path("files")).toArray(String[]::new);
  }

  private static Step select(JsonNode arguments) {
    Require.that(
        arguments.has("option") != arguments.has("options"),
        "select takes either option or options");
    String list = text(arguments, "target");
    return arguments.has("option")
        ? Step.select(list, text(arguments, "option"))
        : Step.selectOnly(list, texts(arguments.path("options")));
  }

  static Subtask.Builder subtask(JsonNode arguments) {
    Subtask.Builder subtask =
        Subtask.builder(
            text(arguments, "goal"),
            elements(arguments.path("allowedOperations"))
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
          grouped(
              Subtask.Input.selection(text(list, "name"), text(list, "option")).byLabel(), list));
    }
    JsonNode expect = arguments.path("expect");
    optional(expect, "text").map(Expectation::text).ifPresent(subtask::expect);
    if (expect.has("control")) {
      subtask.expect(expectation(expect.path("control")));
    }
    return subtask;
  }

  /** Reads a batch, asking where its first action's target is if it has one. */
  static List<Action> actions(JsonNode arguments, Function<String, Point> pointOf) {
    Require.that(
        elements(arguments.path("actions")).skip(1).noneMatch(each -> each.has("target")),
        "only the first action may have a target, since an action may move what follows");
    if (arguments.at("/actions/0") instanceof ObjectNode first && first.has("target")) {
      Require.that(
          AIMED.contains(text(first, "type")) && !first.has("x") && !first.has("y"),
          "target stands in place of x and y, for a click of any kind, a move or a scroll");
      Point point = pointOf.apply(text(first, "target"));
      first.put("x", point.x()).put("y", point.y());
    }
    return elements(arguments.path("actions"))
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
          Action.drag(elements(required(json, "path")).map(at -> new Point(x(at), y(at))).toList());
      case SCROLL ->
          Action.scroll(
              x(json), y(json), json.path("scroll_x").asInt(), json.path("scroll_y").asInt());
      case TYPE -> Action.type(text(json, "text"));
      case KEYPRESS -> Action.keypress(texts(required(json, "keys")).toArray(String[]::new));
      case NAVIGATE -> Action.navigate(text(json, "url"));
      case BACK -> Action.back();
      case UPLOAD -> Action.upload(x(json), y(json), files(json));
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
    expectation = optional(control, "value").map(expectation::withShownValue).orElse(expectation);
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

  static List<String> texts(JsonNode list) {
    return elements(list).map(JsonNode::asText).toList();
  }

  static Optional<String> optional(JsonNode json, String name) {
    return Optional.ofNullable(json.path(name).textValue());
  }

  private static JsonNode required(JsonNode json, String name) {
    Require.that(json.has(name), name + " is required for this operation");
    return json.path(name);
  }

  private static <T extends Enum<T>> T constant(Class<T> type, JsonNode word) {
    return Enum.valueOf(type, word.asText().toUpperCase(Locale.ROOT));
  }
}
