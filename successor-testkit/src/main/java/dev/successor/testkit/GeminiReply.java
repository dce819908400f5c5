package dev.successor.testkit;

import static dev.successor.testkit.ScriptedReply.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.testkit.ScriptedReply.Http;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a script's line as Gemini's {@code generateContent} would, on its grid of thousandths. */
final class GeminiReply {
  private static final int GRID = 1000;

  /** The script is in pixels, and only the supplier's instructions give the size of the screen. */
  private static final Pattern SCREEN = Pattern.compile("(\\d{3,4})x(\\d{3,4}) pixels");

  private final Viewport screen;

  private GeminiReply(Viewport screen) {
    this.screen = screen;
  }

  static Http acting(List<Action> batch, String request, int number) {
    Matcher size = SCREEN.matcher(request);
    var reply =
        new GeminiReply(
            size.find()
                ? new Viewport(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
                : Viewport.DEFAULT);
    if (!batch.stream().allMatch(GeminiReply::canBeSaid)) {
      return Http.error(
          500, "script drags of two points, scrolls one way, and held keys only on a click");
    }
    // A reply with no call is a final answer, and this is the call that does nothing.
    List<JsonObject> calls =
        batch.isEmpty()
            ? List.of(call("open_web_browser", object()))
            : batch.stream().map(reply::call).toList();
    return candidate(calls.stream().map(call -> object("functionCall", call)).toList(), number);
  }

  static Http finishing(String summary, int number) {
    return candidate(List.of(object("text", summary)), number);
  }

  private static boolean canBeSaid(Action action) {
    boolean oneWay =
        action.type() != Action.Type.SCROLL || (action.scrollX() == 0) != (action.scrollY() == 0);
    return oneWay
        && action.points().size() <= 2
        && (action.modifiers().isEmpty() || action.type() == Action.Type.CLICK);
  }

  private JsonObject call(Action action) {
    return switch (action.type()) {
      case CLICK -> click(action);
      case DOUBLE_CLICK, TRIPLE_CLICK, MOVE -> call(action.type(), at("", action, 0).build());
      case DRAG ->
          call(
              "drag_and_drop",
              at("start_", action, 0).putAll(at("end_", action, 1).build()).build());
      case SCROLL ->
          call(
              "scroll",
              at("", action, 0)
                  .put("direction", MessagesReply.direction(action))
                  .put("magnitude_in_pixels", MessagesReply.distance(action))
                  .build());
      case KEYPRESS -> call("hotkey", object("keys", action.chord().names()));
      case SCREENSHOT -> call("take_screenshot", object());
      case UPLOAD -> call(action.type(), at("", action, 0).put("files", action.files()).build());
      case BACK -> call("go_back", object());
      case FORWARD -> call("go_forward", object());
      case TYPE, WAIT, NAVIGATE, READ_TEXT, FILL, SELECT, READ_DOWNLOAD ->
          call(action.type(), action.toJson().toBuilder().remove("type").build());
    };
  }

  private static JsonObject call(Object name, JsonObject arguments) {
    return object("name", name, "args", arguments);
  }

  private JsonObject click(Action action) {
    JsonObject.Builder at = at("", action, 0);
    if (!action.modifiers().isEmpty()) {
      List<String> keys = action.modifiers().stream().map(Enum::name).toList();
      return call("click_with_keys", at.put("button", action.button()).put("keys", keys).build());
    }
    return call(
        switch (action.button()) {
          case LEFT -> "click";
          case MIDDLE -> "middle_click";
          case RIGHT -> "right_click";
        },
        at.build());
  }

  private JsonObject.Builder at(String prefix, Action action, int index) {
    Point point = action.points().get(index);
    return JsonObject.builder()
        .put(prefix + "x", -Math.floorDiv(-point.x() * GRID, screen.width()))
        .put(prefix + "y", -Math.floorDiv(-point.y() * GRID, screen.height()));
  }

  private static Http candidate(List<JsonObject> unsigned, int number) {
    List<JsonObject> parts = new ArrayList<>(unsigned);
    String signature = Base64.getEncoder().encodeToString(("scripted-" + number).getBytes(UTF_8));
    parts.set(0, parts.get(0).toBuilder().put("thoughtSignature", signature).build());
    JsonObject candidate =
        object("content", object("role", "model", "parts", parts), "finishReason", "STOP");
    JsonObject usage =
        object("promptTokenCount", 1000, "candidatesTokenCount", 10, "totalTokenCount", 1010);
    return new Http(
        200, object("candidates", List.of(candidate), "usageMetadata", usage).toString());
  }
}
