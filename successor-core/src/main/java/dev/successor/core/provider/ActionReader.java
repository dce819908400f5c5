package dev.successor.core.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Chord;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads actions as models write them. It forgives spelling, but never guesses at meaning: a field
 * that it would have to ignore, or a number that it would have to change, spoils the batch.
 */
public final class ActionReader {
  /** Turns a model's coordinates into a pixel. */
  @FunctionalInterface
  public interface Scale {
    /** The scale of a model that counts in the screenshot's pixels. */
    Scale PIXELS = (x, y) -> new Point((int) Math.round(x), (int) Math.round(y));

    /**
     * Returns the pixel, which the session checks against the screen.
     *
     * @throws SuccessorException in words for the model, if the numbers mean nothing on this scale
     */
    Point toPixel(double x, double y);
  }

  private static final int MAX_MAGNITUDE = 1_000_000;

  private final JsonNode json;
  private final Scale scale;
  private final Set<String> fieldsRead = new HashSet<>();

  private ActionReader(JsonNode json, Scale scale) {
    this.json = json;
    this.scale = scale;
  }

  /** Returns the batch, or says which action could not be read and why. */
  public static Advice batch(Iterable<JsonNode> written, Scale scale) {
    List<Action> actions = new ArrayList<>();
    for (JsonNode action : written) {
      try {
        actions.add(read(action, scale));
      } catch (SuccessorException e) {
        return Advice.malformed("action " + (actions.size() + 1) + ": " + e.getMessage());
      }
    }
    return Advice.act(actions);
  }

  /**
   * Returns one action.
   *
   * @throws SuccessorException in words for the model
   */
  public static Action read(JsonNode written, Scale scale) {
    return new ActionReader(written, scale).read();
  }

  private Action read() {
    Require.that(json.isObject(), "an action must be a JSON object");
    Action action = ofType(Require.oneOf("type", word("type"), Action.Type.values()));
    if (!action.points().isEmpty()) {
      List<String> held = new ArrayList<>(strings("keys"));
      held.addAll(strings("modifiers"));
      action = action.holding(held.stream().map(Modifier::parse).toList());
    }
    requireAllRead();
    return action;
  }

  private Action ofType(Action.Type type) {
    return switch (type) {
      case CLICK -> click();
      case DOUBLE_CLICK -> Action.doubleClick(point().x(), point().y());
      case TRIPLE_CLICK -> Action.tripleClick(point().x(), point().y());
      case MOVE -> Action.move(point().x(), point().y());
      case DRAG -> Action.drag(path());
      case SCROLL -> Action.scroll(point().x(), point().y(), whole("scroll_x"), whole("scroll_y"));
      case TYPE -> Action.type(string("text"));
      case KEYPRESS -> Action.keypress(Chord.of(strings("keys")));
      case WAIT -> Action.waitForPage(Duration.ofSeconds(Math.max(1, whole("seconds"))));
      case SCREENSHOT -> Action.screenshot();
      case BACK -> Action.back();
      case FORWARD -> Action.forward();
      case NAVIGATE -> Action.navigate(string("url"));
      case UPLOAD ->
          Action.upload(
              point().x(),
              point().y(),
              Stream.concat(strings("files").stream(), strings("file").stream())
                  .toArray(String[]::new));
      case READ_DOWNLOAD -> Action.readDownload(string("name"), whole("offset"));
      case READ_TEXT -> Action.readText(whole("offset"));
      case FILL -> Action.fill(point().x(), point().y(), string("text"));
      case SELECT -> Action.select(point().x(), point().y(), string("option")).byLabel();
    };
  }

  private Action click() {
    String button = Wire.isNothing(field("button")) ? "left" : word("button");
    Point at = point();
    return switch (button) {
      case "back" -> Action.back();
      case "forward" -> Action.forward();
      case "wheel" -> Action.click(at.x(), at.y(), MouseButton.MIDDLE);
      default ->
          Action.click(at.x(), at.y(), Require.oneOf("button", button, MouseButton.values()));
    };
  }

  private List<Point> path() {
    JsonNode path = field("path");
    Require.that(path.isArray(), "path must be a list of points");
    return Wire.elements(path)
        .map(
            point ->
                point.isArray() && point.size() == 2
                    ? point(point.path(0), point.path(1))
                    : point(point.path("x"), point.path("y")))
        .toList();
  }

  private Point point() {
    return point(field("x"), field("y"));
  }

  private Point point(JsonNode x, JsonNode y) {
    return scale.toPixel(number("x", x), number("y", y));
  }

  /** Reads a distance or an offset, of which none is zero. */
  private int whole(String name) {
    return Wire.isNothing(field(name)) ? 0 : (int) Math.round(number(name, field(name)));
  }

  private static double number(String name, JsonNode value) {
    Require.that(value.isNumber(), name + " must be a number");
    Require.that(Math.abs(value.asDouble()) <= MAX_MAGNITUDE, name + " is far too large");
    return value.asDouble();
  }

  private String word(String name) {
    return string(name).toLowerCase(Locale.ROOT);
  }

  private String string(String name) {
    Require.that(field(name).isTextual(), name + " must be a string");
    return field(name).asText();
  }

  private List<String> strings(String name) {
    JsonNode value = field(name);
    if (value.isTextual()) {
      return List.of(value.asText());
    }
    Require.that(
        Wire.isNothing(value)
            || (value.isArray() && Wire.elements(value).allMatch(JsonNode::isTextual)),
        name + " must be a list of strings");
    return Wire.elements(value).map(JsonNode::asText).toList();
  }

  private JsonNode field(String name) {
    fieldsRead.add(name);
    return json.path(name);
  }

  private void requireAllRead() {
    json.fieldNames()
        .forEachRemaining(
            name -> {
              if (!fieldsRead.contains(name) && !Wire.isNothing(json.path(name))) {
                throw Require.invalid(
                    "this " + word("type") + " takes no field " + Text.quote(name));
              }
            });
  }
}
