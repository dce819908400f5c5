package dev.successor.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Map;

/**
 * Checks arguments against the few keywords that the tools' schemas use, and words the first fault
 * so that a model can mend it.
 */
final class Schema {
  private Schema() {}

  /** Refuses arguments that break the schema, and removes nulls, which stand for nothing given. */
  static void check(JsonNode schema, JsonNode arguments) {
    check(schema, arguments, "");
  }

  private static void check(JsonNode schema, JsonNode value, String path) {
    switch (schema.path("type").asText()) {
      case "object" -> object(schema, value, path);
      case "array" -> array(schema, value, path);
      case "string" -> string(schema, value, path);
      case "boolean" -> Require.that(value.isBoolean(), path + " must be true or false");
      case "integer" -> {
        Require.that(value.canConvertToExactIntegral(), path + " must be a whole number");
        number(schema, value, path);
      }
      case "number" -> number(schema, value, path);
      default -> throw new IllegalStateException(path + " has no type in its schema");
    }
  }

  private static void object(JsonNode schema, JsonNode value, String path) {
    String subject = path.isEmpty() ? "the arguments" : path;
    String prefix = path.isEmpty() ? "" : path + ".";
    Require.that(value.isObject(), subject + " must be a JSON object");
    value.properties().removeIf(field -> field.getValue().isNull());
    JsonNode known = schema.path("properties");
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      String name = field.getKey();
      JsonNode rule = known.has(name) ? known.path(name) : schema.path("additionalProperties");
      if (!rule.isObject()) {
        String names = known.properties().stream().map(Map.Entry::getKey).collect(joining(", "));
        throw Require.invalid(
            Text.quote(name)
                + " has no place in "
                + subject
                + (names.isEmpty() ? "; there are none" : "; the names are " + names));
      }
      check(rule, field.getValue(), prefix + (known.has(name) ? name : Text.quote(name)));
    }
    for (JsonNode name : schema.path("required")) {
      Require.that(value.has(name.asText()), prefix + name.asText() + " is required");
    }
    Require.that(
        value.size() >= schema.path("minProperties").asInt(), subject + " must not be empty");
  }

  private static void array(JsonNode schema, JsonNode value, String path) {
    Require.that(value.isArray(), path + " must be a list");
    Require.inRange(
        "the length of " + path,
        value.size(),
        schema.path("minItems").asInt(),
        schema.path("maxItems").asInt(Integer.MAX_VALUE));
    for (int i = 0; i < value.size(); i++) {
      check(schema.path("items"), value.get(i), path + "[" + i + "]");
    }
  }

  private static void string(JsonNode schema, JsonNode value, String path) {
    Require.that(value.isTextual(), path + " must be a string");
    String text =
        Require.text(
            path,
            value.asText(),
            schema.path("minLength").asInt(),
            schema.path("maxLength").asInt(Integer.MAX_VALUE));
    if (schema.has("enum")) {
      String[] choices = Arguments.texts(schema.path("enum")).toArray(String[]::new);
      Require.oneOf(path, text, choices, choice -> choice);
    }
    if (schema.has("pattern")) {
      String pattern = schema.path("pattern").asText();
      Require.that(
          text.matches(pattern), path + " must match " + pattern + ", but is " + Text.quote(text));
    }
  }

  private static void number(JsonNode schema, JsonNode value, String path) {
    JsonNode min = schema.required("minimum");
    JsonNode max = schema.required("maximum");
    Require.that(
        value.isNumber()
            && value.asDouble() >= min.asDouble()
            && value.asDouble() <= max.asDouble(),
        path + " must be a number from " + min + " to " + max);
  }
}
