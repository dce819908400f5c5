package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Observation;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** JSON as providers speak it, which unlike the stored formats has fractions and an order. */
public final class Wire {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private static final ObjectReader EXACT =
      MAPPER
          .reader()
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

  private Wire() {}

  /** Starts an object. */
  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Reads exactly one value with no repeated name, or else nothing. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(MAPPER.readTree(text)).filter(value -> !value.isMissingNode());
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Is like {@link #parse}, with a missing node for nothing. */
  public static JsonNode read(String text) {
    return parse(text).orElse(MissingNode.getInstance());
  }

  /** Is like {@link #read}, but keeps every digit of a fraction, for a value that is passed on. */
  public static JsonNode readExactly(String text) {
    try {
      return EXACT.readTree(text);
    } catch (JsonProcessingException | NumberFormatException e) {
      return MissingNode.getInstance();
    }
  }

  /** Writes a value. */
  public static byte[] bytes(JsonNode value) {
    return value.toString().getBytes(UTF_8);
  }

  /** Returns a string, number or boolean as text, and anything else as empty. */
  public static String scalar(JsonNode value) {
    return value.isValueNode() && !value.isNull() ? value.asText() : "";
  }

  /** Tells whether a value is absent, null or an empty list, which providers use alike. */
  public static boolean isNothing(JsonNode value) {
    return value.isMissingNode() || value.isNull() || (value.isArray() && value.isEmpty());
  }

  /** Returns a list's elements, and none for anything else. */
  public static Stream<JsonNode> elements(JsonNode list) {
    return list.isArray() ? StreamSupport.stream(list.spliterator(), false) : Stream.empty();
  }

  /** Returns a screenshot as a data URL. */
  public static String imageUrl(Observation observation) {
    return imageUrl(observation.png());
  }

  /** Returns a PNG as a data URL. */
  public static String imageUrl(byte[] png) {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
  }
}
