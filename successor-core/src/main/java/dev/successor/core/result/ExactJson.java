package dev.successor.core.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.internal.Require;
import java.io.IOException;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** JSON whose numbers keep every digit, as a host's own values must. */
final class ExactJson {
  private static final int MAX_DEPTH = 100;

  // A short exponent could otherwise stand for a number too long to compare with another.
  private static final int MAX_SCALE = 1000;

  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private ExactJson() {}

  static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Reads one value. Jackson's own message is left out, since it would quote a password. */
  static JsonNode read(byte[] json) {
    String problem =
        "not one JSON value with distinct names, nested at most " + MAX_DEPTH + " deep";
    try {
      JsonNode value = MAPPER.readTree(json);
      Require.that(!value.isMissingNode(), "it is empty");
      return value;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw Require.invalid(
          problem
              + (at == null
                  ? ""
                  : "; see line " + at.getLineNr() + ", column " + at.getColumnNr()));
    } catch (IOException | NumberFormatException e) {
      throw Require.invalid(problem);
    }
  }

  /** Returns a value with each name and scalar changed, having checked that it can be stored. */
  static JsonNode rewritten(
      JsonNode value, UnaryOperator<String> names, UnaryOperator<JsonNode> scalars) {
    if (value.isObject()) {
      ObjectNode copy = object();
      value
          .properties()
          .forEach(
              part ->
                  copy.set(names.apply(part.getKey()), rewritten(part.getValue(), names, scalars)));
      return copy;
    } else if (value.isArray()) {
      return MAPPER
          .createArrayNode()
          .addAll(
              StreamSupport.stream(value.spliterator(), false)
                  .map(part -> rewritten(part, names, scalars))
                  .toList());
    }
    Require.that(
        !value.isNumber() || Math.abs((long) value.decimalValue().scale()) <= MAX_SCALE,
        "a number's exponent is far too large");
    return scalars.apply(value);
  }

  /** Returns every name and string in a value. */
  static Stream<String> words(JsonNode value) {
    Stream<String> own =
        value.isTextual()
            ? Stream.of(value.asText())
            : value.properties().stream().map(Map.Entry::getKey);
    return Stream.concat(
        own, StreamSupport.stream(value.spliterator(), false).flatMap(ExactJson::words));
  }
}
