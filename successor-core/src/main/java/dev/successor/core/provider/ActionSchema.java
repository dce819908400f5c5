package dev.successor.core.provider;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.internal.JsonText;
import dev.successor.internal.Sha256;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * One type of action as a model is asked to write it. Schemas are text, because constrained
 * decoding follows the order of their fields, and they meet the rules of OpenAI's strict mode.
 */
public final class ActionSchema {
  private record Field(String name, String schema, String sketch) {}

  private static final String INTEGER = "{\"type\":\"integer\"}";
  private static final String STRING = "{\"type\":\"string\"}";
  private static final Field BUTTON =
      new Field("button", choice("left", "right", "middle"), "\"left\"|\"right\"|\"middle\"");
  private static final Field HELD_KEYS =
      new Field("keys", listOf(choice("CTRL", "ALT", "SHIFT")), "[]");

  private final Action.Type type;
  private final String purpose;
  private final List<Field> fields;

  private ActionSchema(Action.Type type, String purpose, List<Field> fields) {
    this.type = type;
    this.purpose = purpose;
    this.fields = fields;
  }

  /** Describes a type of action, whose coordinates are integers unless they are fractional. */
  public static ActionSchema of(Action.Type type, ActionPolicy policy, boolean fractional) {
    String coordinate = fractional ? "{\"type\":\"number\"}" : INTEGER;
    var x = new Field("x", coordinate, "X");
    var y = new Field("y", coordinate, "Y");
    List<Field> fields = new ArrayList<>(fields(type, x, y));
    boolean pointer = fields.contains(x) || type == Action.Type.DRAG;
    boolean entersValue =
        type == Action.Type.FILL || type == Action.Type.SELECT || type == Action.Type.UPLOAD;
    if (pointer && !entersValue && policy != ActionPolicy.STRICT) {
      fields.add(HELD_KEYS);
    }
    return new ActionSchema(type, purpose(type), List.copyOf(fields));
  }

  private static List<Field> fields(Action.Type type, Field x, Field y) {
    return switch (type) {
      case CLICK -> List.of(x, y, BUTTON);
      case DOUBLE_CLICK, TRIPLE_CLICK, MOVE -> List.of(x, y);
      case DRAG -> {
        String point = sketch(List.of(x, y));
        yield List.of(
            new Field("path", listOf(object(List.of(x, y))), "[" + point + "," + point + "]"));
      }
      case SCROLL ->
          List.of(x, y, new Field("scroll_x", INTEGER, "0"), new Field("scroll_y", INTEGER, "500"));
      case TYPE -> List.of(new Field("text", STRING, "\"TEXT\""));
      case KEYPRESS -> List.of(new Field("keys", listOf(STRING), "[\"CTRL\",\"A\"]"));
      case NAVIGATE -> List.of(new Field("url", STRING, "\"URL\""));
      case READ_TEXT -> List.of(new Field("offset", INTEGER, "0"));
      case UPLOAD -> List.of(x, y, new Field("files", listOf(STRING), "[\"NAME\"]"));
      case READ_DOWNLOAD ->
          List.of(new Field("name", STRING, "\"NAME\""), new Field("offset", INTEGER, "0"));
      case FILL -> List.of(x, y, new Field("text", STRING, "\"TEXT\""));
      case SELECT -> List.of(x, y, new Field("option", STRING, "\"LABEL\""));
      case WAIT, SCREENSHOT, BACK, FORWARD -> List.of();
    };
  }

  private static String purpose(Action.Type type) {
    return switch (type) {
      case CLICK -> "Clicks a point.";
      case DOUBLE_CLICK -> "Clicks a point twice.";
      case TRIPLE_CLICK -> "Clicks a point three times, which selects a line or a field's text.";
      case MOVE -> "Hovers over a point.";
      case DRAG -> "Drags from the first point to the last.";
      case SCROLL -> "Scrolls what is under a point, in pixels; positive is right and down.";
      case TYPE -> "Types into whatever has the focus.";
      case KEYPRESS -> "Presses one chord.";
      case WAIT -> "Gives the page time.";
      case SCREENSHOT -> "Only looks again.";
      case BACK -> "Goes back a page.";
      case FORWARD -> "Goes forward a page.";
      case NAVIGATE -> "Opens an absolute URL, if it is one that you may open.";
      case UPLOAD ->
          "Gives lent files, by name, to the file input, upload button or drop zone at a point. Use it in place of a click.";
      case READ_DOWNLOAD ->
          "Gives the text of a download that a note has named, from so many characters in; start at 0.";
      case FILL -> "Replaces the text of the field at a point.";
      case SELECT -> "Chooses an option of the list at a point.";
      case READ_TEXT ->
          "Gives the page's text, in view or not, from so many characters in; start at 0.";
    };
  }

  /** Returns a type's name on the wire. */
  public static String name(Action.Type type) {
    return type.name().toLowerCase(Locale.ROOT);
  }

  /** Returns a digest of every schema, for a permit. */
  public static String digest() {
    var all = new StringBuilder();
    for (Action.Type type : Action.Type.values()) {
      ActionSchema schema = of(type, ActionPolicy.STANDARD, false);
      all.append(schema.tagged()).append(schema.explained());
    }
    return Sha256.of(all.toString());
  }

  /** Returns a sentence on what the action does. */
  public String purpose() {
    return purpose;
  }

  /** Returns the JSON Schema of the action's fields, as a function tool's parameters. */
  public String parameters() {
    return object(fields);
  }

  /** Returns the JSON Schema of the action with its {@code type} first. */
  public String tagged() {
    return object(taggedFields());
  }

  /** Returns a line that shows the action and says what it does, for a prompt. */
  public String explained() {
    return sketch(taggedFields()) + " " + purpose;
  }

  private List<Field> taggedFields() {
    List<Field> all = new ArrayList<>(fields);
    all.add(0, new Field("type", choice(name(type)), JsonText.of(name(type))));
    return all;
  }

  private static String object(List<Field> fields) {
    return "{\"type\":\"object\",\"properties\":{%s},\"required\":%s,\"additionalProperties\":false}"
        .formatted(
            fields.stream().map(it -> JsonText.of(it.name) + ":" + it.schema).collect(joining(",")),
            JsonText.of(fields.stream().map(Field::name).toList()));
  }

  private static String sketch(List<Field> fields) {
    return fields.stream()
        .map(field -> JsonText.of(field.name) + ":" + field.sketch)
        .collect(joining(",", "{", "}"));
  }

  private static String listOf(String items) {
    return "{\"type\":\"array\",\"items\":" + items + "}";
  }

  private static String choice(String... choices) {
    return "{\"type\":\"string\",\"enum\":" + JsonText.of(Arrays.asList(choices)) + "}";
  }
}
