package dev.successor.testkit;

import static dev.successor.testkit.ScriptedReply.object;
import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.Modifier;
import dev.successor.api.Point;
import dev.successor.testkit.ScriptedReply.Http;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a script's line as Anthropic's Messages API would. */
final class MessagesReply {
  private static final int PIXELS_A_NOTCH = 100;

  private MessagesReply() {}

  static Http acting(List<Action> batch, boolean earlierTool, int number) {
    if (!batch.stream().allMatch(MessagesReply::canBeSaid)) {
      return Http.error(
          500, "script drags of two points, and scrolls one way by hundreds of pixels");
    }
    // A reply that stops for tools must call one, and this is the one that does nothing.
    List<JsonObject> calls =
        batch.isEmpty()
            ? List.of(computer("cursor_position", object()))
            : batch.stream().map(MessagesReply::call).toList();
    List<JsonObject> blocks = new ArrayList<>();
    for (JsonObject call : calls) {
      String id = "toolu_" + number + "_" + blocks.size();
      blocks.add(
          (earlierTool ? forEarlierTool(call) : call)
              .toBuilder()
                  .put("type", "tool_use")
                  .put("id", id)
                  .put("caller", object("type", "direct"))
                  .build());
    }
    return message(blocks, "tool_use", number);
  }

  static Http finishing(String summary, int number) {
    return message(List.of(object("type", "text", "text", summary)), "end_turn", number);
  }

  private static JsonObject forEarlierTool(JsonObject call) {
    return call.has("toolset_name")
        ? object(
            "name",
            "computer",
            "input",
            call.object("input").toBuilder().put("action", call.string("name")).build())
        : call;
  }

  private static boolean canBeSaid(Action action) {
    if (action.type() != Action.Type.SCROLL) {
      return action.points().size() <= 2;
    }
    boolean oneWay = (action.scrollX() == 0) != (action.scrollY() == 0);
    return oneWay && distance(action) % PIXELS_A_NOTCH == 0;
  }

  private static JsonObject call(Action action) {
    return switch (action.type()) {
      case CLICK -> pointer(lower(action.button()) + "_click", action, object());
      case DOUBLE_CLICK, TRIPLE_CLICK -> pointer(lower(action.type()), action, object());
      case MOVE -> pointer("mouse_move", action, object());
      case DRAG ->
          pointer(
              "left_click_drag", action, object("start_coordinate", pair(action.points().get(0))));
      case SCROLL ->
          pointer(
              "scroll",
              action,
              object(
                  "scroll_direction",
                  direction(action),
                  "scroll_amount",
                  distance(action) / PIXELS_A_NOTCH));
      case TYPE -> computer("type", object("text", action.text()));
      case KEYPRESS -> computer("key", object("text", String.join("+", action.chord().names())));
      case WAIT -> computer("wait", object("duration", action.waitTime().toSeconds()));
      case SCREENSHOT -> computer("screenshot", object());
      case BACK, FORWARD, NAVIGATE, READ_TEXT, FILL, SELECT, UPLOAD, READ_DOWNLOAD ->
          object(
              "name", action.type(), "input", action.toJson().toBuilder().remove("type").build());
    };
  }

  private static JsonObject pointer(String name, Action action, JsonObject more) {
    JsonObject.Builder input =
        more.toBuilder().put("coordinate", pair(action.points().get(action.points().size() - 1)));
    if (!action.modifiers().isEmpty()) {
      input.put("text", action.modifiers().stream().map(Modifier::name).collect(joining("+")));
    }
    return computer(name, input.build());
  }

  private static JsonObject computer(String name, JsonObject input) {
    return object("toolset_name", "computer", "name", name, "input", input);
  }

  private static Http message(List<JsonObject> blocks, String stopReason, int number) {
    List<JsonObject> content = new ArrayList<>(blocks);
    content.add(0, object("type", "thinking", "thinking", "", "signature", "scripted-" + number));
    JsonObject message =
        object("id", "msg_" + number, "type", "message", "role", "assistant").toBuilder()
            .put("model", "scripted")
            .put("content", content)
            .put("stop_reason", stopReason)
            .put("usage", object("input_tokens", 1000, "output_tokens", 10))
            .build();
    return new Http(200, message.toString());
  }

  static String direction(Action scroll) {
    if (scroll.scrollX() == 0) {
      return scroll.scrollY() < 0 ? "up" : "down";
    }
    return scroll.scrollX() < 0 ? "left" : "right";
  }

  static int distance(Action scroll) {
    return Math.abs(scroll.scrollX() + scroll.scrollY());
  }

  private static List<Integer> pair(Point point) {
    return List.of(point.x(), point.y());
  }

  private static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
