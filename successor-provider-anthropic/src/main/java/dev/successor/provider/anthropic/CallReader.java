package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Point;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.ActionReader.Scale;
import dev.successor.core.provider.LongActions;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads one tool call as actions, by respelling it in the form that every supplier reads. */
final class CallReader {
  private static final int MAX_COUNT = 100;

  /** The fields that are not yet read. */
  private final ObjectNode input;

  private final Optional<Point> cursor;
  private final ActionPolicy policy;

  private CallReader(ObjectNode input, Optional<Point> cursor, ActionPolicy policy) {
    this.input = input;
    this.cursor = cursor;
    this.policy = policy;
  }

  /**
   * Returns a call's actions: one, or several for a repeated key or a long scroll, or none for a
   * question.
   *
   * @param cursor where the pointer will be, which a click with no coordinate means
   * @throws dev.successor.api.SuccessorException in words for the model
   */
  static List<Action> read(ToolCall call, Optional<Point> cursor, ActionPolicy policy) {
    Require.that(call.input().isObject(), "the input must be a JSON object");
    ObjectNode input = call.input().deepCopy();
    if (call.toolset().isEmpty() && !call.isEarlierTool()) {
      Require.that(!input.has("type"), call.name() + " takes no field \"type\"");
      return List.of(read(input.put("type", call.name())));
    }
    input.properties().removeIf(field -> field.getValue().isNull());
    var reader = new CallReader(input, cursor, policy);
    String name = call.isEarlierTool() ? reader.text("action") : call.name();
    List<Action> actions = reader.actions(name);
    if (!input.isEmpty()) {
      throw Require.invalid(name + " takes no field " + Text.quote(input.fieldNames().next()));
    }
    return actions;
  }

  private static Action read(ObjectNode respelled) {
    return ActionReader.read(respelled, Scale.PIXELS);
  }

  static Optional<Point> cursorAfter(List<Action> actions, Optional<Point> before) {
    return actions.stream()
        .flatMap(action -> action.points().stream())
        .reduce((earlier, later) -> later)
        .or(() -> before);
  }

  private List<Action> actions(String name) {
    return switch (name) {
      case "left_click", "right_click", "middle_click" ->
          List.of(read(pointer("click").put("button", name.substring(0, name.indexOf('_')))));
      case "double_click", "triple_click" -> List.of(read(pointer(name)));
      case "mouse_move" -> List.of(read(pointer("move")));
      case "left_click_drag" -> List.of(read(drag()));
      case "scroll" -> scroll();
      case "type" -> List.of(Action.type(text("text")));
      case "key" -> Collections.nCopies(repeats(), Action.keypress(text("text")));
      case "wait" -> LongActions.waitFor(take("duration"), policy);
      case "screenshot" -> List.of(Action.screenshot());
      case "cursor_position" -> List.of();
      default -> throw Require.invalid(Text.quote(name) + " is not available here");
    };
  }

  private ObjectNode pointer(String type) {
    JsonNode at = coordinateOrCursor("coordinate");
    return holding(type).<ObjectNode>set("x", at.get(0)).set("y", at.get(1));
  }

  private ObjectNode drag() {
    ObjectNode drag = holding("drag");
    drag.putArray("path").add(coordinateOrCursor("start_coordinate")).add(coordinate("coordinate"));
    return drag;
  }

  private List<Action> scroll() {
    int pixels = count("scroll_amount") * Protocol.PIXELS_A_NOTCH;
    Action aim = read(pointer("move"));
    return LongActions.scroll(aim.points().get(0), text("scroll_direction"), pixels).stream()
        .map(scroll -> scroll.holding(aim.modifiers()))
        .toList();
  }

  /** Starts a pointer action. Anthropic's samples name its held keys in either of two fields. */
  private ObjectNode holding(String type) {
    ObjectNode action = Wire.object().put("type", type);
    String field = input.has("key") ? "key" : "text";
    String held = input.has(field) ? text(field) : "";
    if (!held.isEmpty()) {
      List.of(held.split("\\+", -1)).forEach(action.putArray("keys")::add);
    }
    return action;
  }

  private int repeats() {
    return input.has("repeat") ? count("repeat") : 1;
  }

  private int count(String name) {
    JsonNode value = take(name);
    Require.that(value.isInt(), name + " must be a whole number");
    return Require.inRange(name, value.asInt(), 1, MAX_COUNT);
  }

  private JsonNode coordinateOrCursor(String name) {
    if (input.has(name)) {
      return coordinate(name);
    }
    Point at =
        cursor.orElseThrow(
            () -> Require.invalid("give a " + name + ", as the pointer has not been moved yet"));
    return input.arrayNode().add(at.x()).add(at.y());
  }

  private JsonNode coordinate(String name) {
    JsonNode value = take(name);
    Require.that(value.isArray() && value.size() == 2, name + " must be [x, y]");
    return value;
  }

  private String text(String name) {
    JsonNode value = take(name);
    Require.that(value.isTextual(), name + " must be a string");
    return value.asText();
  }

  private JsonNode take(String name) {
    JsonNode value = input.path(name);
    input.remove(name);
    return value;
  }
}
