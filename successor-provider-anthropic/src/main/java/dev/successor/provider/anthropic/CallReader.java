package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.Point;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.ActionReader.Scale;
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

  private CallReader(ObjectNode input, Optional<Point> cursor) {
    this.input = input;
    this.cursor = cursor;
  }

  /**
   * Returns a call's actions: one, or several for a repeated key, or none for a question.
   *
   * @param cursor where the pointer will be, which a click with no coordinate means
   * @throws dev.successor.api.SuccessorException in words for the model
   */
  static List<Action> read(ToolCall call, Optional<Point> cursor) {
    Require.that(call.input().isObject(), "the input must be a JSON object");
    ObjectNode input = call.input().deepCopy();
    if (call.toolset().isEmpty()) {
      Require.that(!input.has("type"), call.name() + " takes no field \"type\"");
      return List.of(ActionReader.read(input.put("type", call.name()), Scale.PIXELS));
    }
    var reader = new CallReader(input.removeNulls(), cursor);
    List<Action> actions =
        reader.respell(call.name()).stream()
            .map(it -> ActionReader.read(it, Scale.PIXELS))
            .toList();
    if (!input.isEmpty()) {
      throw Require.invalid(
          call.name() + " takes no field " + Text.quote(input.fieldNames().next()));
    }
    return actions;
  }

  private List<ObjectNode> respell(String name) {
    return switch (name) {
      case "left_click", "right_click", "middle_click" ->
          List.of(pointer("click").put("button", name.substring(0, name.indexOf('_'))));
      case "double_click", "triple_click" -> List.of(pointer(name));
      case "mouse_move" -> List.of(pointer("move"));
      case "left_click_drag" -> List.of(drag());
      case "scroll" -> List.of(scroll());
      case "type" -> List.of(action("type").put("text", text("text")));
      case "key" -> Collections.nCopies(repeats(), action("keypress").put("keys", text("text")));
      case "wait" -> {
        input.remove("duration");
        yield List.of(action("wait"));
      }
      case "screenshot" -> List.of(action("screenshot"));
      case "cursor_position" -> List.of();
      default -> throw Require.invalid(Text.quote(name) + " is not available here");
    };
  }

  private ObjectNode pointer(String type) {
    ObjectNode action = holding(action(type));
    if (input.has("coordinate")) {
      JsonNode at = coordinate("coordinate");
      return action.<ObjectNode>set("x", at.get(0)).set("y", at.get(1));
    }
    Point at =
        cursor.orElseThrow(
            () -> Require.invalid("give a coordinate, as the pointer has not been moved yet"));
    return action.put("x", at.x()).put("y", at.y());
  }

  private ObjectNode drag() {
    ObjectNode drag = holding(action("drag"));
    drag.putArray("path").add(coordinate("start_coordinate")).add(coordinate("coordinate"));
    return drag;
  }

  private ObjectNode scroll() {
    int pixels = count("scroll_amount") * Protocol.PIXELS_A_NOTCH;
    ObjectNode scroll = pointer("scroll");
    return switch (text("scroll_direction")) {
      case "up" -> scroll.put("scroll_y", -pixels);
      case "down" -> scroll.put("scroll_y", pixels);
      case "left" -> scroll.put("scroll_x", -pixels);
      case "right" -> scroll.put("scroll_x", pixels);
      default -> throw Require.invalid("scroll_direction must be up, down, left or right");
    };
  }

  private ObjectNode holding(ObjectNode action) {
    String held = input.has("text") ? text("text") : "";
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

  private static ObjectNode action(String type) {
    return Wire.object().put("type", type);
  }
}
