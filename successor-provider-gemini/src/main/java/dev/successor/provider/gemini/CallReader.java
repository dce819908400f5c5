package dev.successor.provider.gemini;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.LongActions;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads one call, of either of the tool's sets of functions, as actions. */
final class CallReader {
  private static final int GRID = 1000;
  private static final int DEFAULT_SCROLL_PIXELS = 300;
  private static final int DEFAULT_SCROLL_ON_GRID = 800;
  private static final int MAX_SCROLL = 10_000;

  /** The arguments that are not yet read. */
  private final ObjectNode arguments;

  private final Viewport screen;
  private final ActionPolicy policy;

  private CallReader(ObjectNode arguments, Briefing briefing) {
    this.arguments = arguments;
    this.screen = briefing.task().viewport();
    this.policy = briefing.policy();
  }

  /**
   * Returns a call's actions.
   *
   * @throws dev.successor.api.SuccessorException in words for the model
   */
  static List<Action> read(FunctionCall call, Briefing briefing) {
    Require.that(call.arguments().isObject(), "the arguments must be a JSON object");
    ObjectNode arguments = call.arguments().deepCopy();
    arguments.properties().removeIf(field -> field.getValue().isNull());
    arguments.remove(List.of("intent", FunctionCall.SAFETY_DECISION));
    List<Action> actions = new CallReader(arguments, briefing).actions(call.name());
    if (!arguments.isEmpty()) {
      throw Require.invalid(
          call.name() + " takes no argument " + Text.quote(arguments.fieldNames().next()));
    }
    return actions;
  }

  private List<Action> actions(String name) {
    return switch (name) {
      case "click", "click_at" -> List.of(respelled("click", "x", "y"));
      case "right_click", "middle_click" -> {
        Point at = point("");
        yield List.of(
            Action.click(
                at.x(),
                at.y(),
                name.equals("right_click") ? MouseButton.RIGHT : MouseButton.MIDDLE));
      }
      case Functions.CLICK_WITH_KEYS -> List.of(respelled("click", "x", "y", "button", "keys"));
      case "double_click", "triple_click" -> List.of(respelled(name, "x", "y"));
      case "move", "hover_at" -> List.of(respelled("move", "x", "y"));
      case "drag_and_drop" -> List.of(drag());
      case "scroll" -> scroll(point(""), /* onGrid= */ arguments.has("magnitude"));
      case "scroll_at" -> scroll(point(""), /* onGrid= */ !arguments.has("magnitude_in_pixels"));
      case "scroll_document" ->
          scroll(new Point(screen.width() / 2, screen.height() / 2), /* onGrid= */ true);
      case "type" -> typing(List.of(), /* enterByDefault= */ false);
      case "type_text_at" -> typing(focusing(), /* enterByDefault= */ true);
      case "press_key" -> List.of(Action.keypress(text("key")));
      case "hotkey", "key_combination" -> List.of(respelled("keypress", "keys"));
      case "wait" -> LongActions.waitFor(take("seconds"), policy);
      case "wait_5_seconds" -> LongActions.waitFor(arguments.numberNode(5), policy);
      case "navigate" -> List.of(Action.navigate(text("url")));
      case "go_back" -> List.of(Action.back());
      case "go_forward" -> List.of(Action.forward());
      case "take_screenshot" -> List.of(Action.screenshot());
      case Functions.READ_TEXT -> List.of(respelled(name, "offset"));
      case Functions.READ_DOWNLOAD -> List.of(respelled(name, "name", "offset"));
      case Functions.UPLOAD -> List.of(respelled(name, "x", "y", "files", "file"));
      case "open_web_browser" -> List.of();
      default -> throw Require.invalid(Text.quote(name) + " is not available here");
    };
  }

  /** Reads arguments that have the names that every supplier reads. */
  private Action respelled(String type, String... names) {
    ObjectNode action = Wire.object().put("type", type);
    Stream.of(names).filter(arguments::has).forEach(name -> action.set(name, take(name)));
    return ActionReader.read(action, this::toPixel);
  }

  /** The guide and Google's own agent name these differently. */
  private Action drag() {
    return Action.drag(
        List.of(
            point(arguments.has("start_x") ? "start_" : ""),
            point(arguments.has("end_x") ? "end_" : "destination_")));
  }

  private List<Action> scroll(Point at, boolean onGrid) {
    String direction = text("direction");
    int side =
        direction.equals("left") || direction.equals("right") ? screen.width() : screen.height();
    double pixels =
        onGrid
            ? number("magnitude", DEFAULT_SCROLL_ON_GRID) * side / GRID
            : number("magnitude_in_pixels", DEFAULT_SCROLL_PIXELS);
    return LongActions.scroll(
        at, direction, Require.inRange("the scroll in pixels", Math.round(pixels), 1, MAX_SCROLL));
  }

  private List<Action> focusing() {
    Action click = respelled("click", "x", "y");
    return flag("clear_before_typing", /* byDefault= */ true)
        ? List.of(click, Action.keypress("CTRL", "A"), Action.keypress("DELETE"))
        : List.of(click);
  }

  private List<Action> typing(List<Action> first, boolean enterByDefault) {
    List<Action> actions = new ArrayList<>(first);
    String text = text("text");
    if (!text.isEmpty()) {
      actions.add(Action.type(text));
    }
    if (flag("press_enter", enterByDefault)) {
      actions.add(Action.keypress("ENTER"));
    }
    return actions;
  }

  private Point point(String prefix) {
    return toPixel(number(prefix + "x"), number(prefix + "y"));
  }

  /** Checked here, because the session's refusal would speak of pixels that the model never saw. */
  private Point toPixel(double x, double y) {
    Require.that(Math.min(x, y) >= 0 && Math.max(x, y) <= GRID, "x and y must be from 0 to 999");
    return new Point(
        (int) Math.min(x * screen.width() / GRID, screen.width() - 1),
        (int) Math.min(y * screen.height() / GRID, screen.height() - 1));
  }

  private double number(String name, int byDefault) {
    return arguments.has(name) ? number(name) : byDefault;
  }

  private double number(String name) {
    JsonNode value = take(name);
    Require.that(value.isNumber(), name + " must be a number");
    return value.asDouble();
  }

  private boolean flag(String name, boolean byDefault) {
    JsonNode value = take(name);
    Require.that(value.isMissingNode() || value.isBoolean(), name + " must be true or false");
    return value.asBoolean(byDefault);
  }

  private String text(String name) {
    JsonNode value = take(name);
    Require.that(value.isTextual(), name + " must be a string");
    return value.asText();
  }

  private JsonNode take(String name) {
    JsonNode value = arguments.path(name);
    arguments.remove(name);
    return value;
  }
}
