package dev.successor.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.spi.BrowserState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads and writes Playwright's storage state. A refusal names a place, and never quotes a value.
 */
final class StateJson {
  static final int MAX_BYTES = 64_000_000;

  private static final int MAX_ENTRIES = 10_000;
  private static final long LAST_EXPIRY = 253_402_300_799L;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private StateJson() {}

  static BrowserState read(byte[] bytes) throws IOException {
    Require.that(bytes.length <= MAX_BYTES, "it is over the limit of 64,000,000 bytes");
    JsonNode root;
    try {
      root = JSON.readTree(bytes);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw Require.invalid(
          "it is not one JSON object in UTF-8, with distinct names"
              + (at == null
                  ? ""
                  : "; see line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
    Require.that(
        root.has("cookies") || root.has("origins"),
        "it is not a storage state, which is a JSON object with the lists cookies and origins");
    return BrowserState.of(
        list(root, "cookies", StateJson::cookie), list(root, "origins", StateJson::origin));
  }

  static byte[] write(BrowserState state) {
    JsonObject json =
        JsonObject.builder()
            .put("cookies", state.exposeCookies())
            .put("origins", state.exposeOrigins())
            .build();
    return (json + "\n").getBytes(UTF_8);
  }

  private static JsonObject cookie(JsonNode json) {
    JsonNode expires = json.path("expires");
    Require.that(
        isAbsent(expires) || (expires.isNumber() && expires.asDouble() <= LAST_EXPIRY),
        "expires must be a number of seconds since 1970, or -1");
    JsonObject.Builder cookie =
        JsonObject.builder()
            .put("name", text(json, "name"))
            .put("value", text(json, "value"))
            .put("domain", text(json, "domain").strip().toLowerCase(Locale.ROOT))
            .put("path", isAbsent(json.path("path")) ? "/" : text(json, "path"))
            .put("expires", Math.max(-1, expires.asLong(-1)))
            .put("httpOnly", flag(json, "httpOnly"))
            .put("secure", flag(json, "secure"))
            .put(
                "sameSite",
                isAbsent(json.path("sameSite")) ? "Lax" : sameSite(text(json, "sameSite")));
    if (!isAbsent(json.path("partitionKey"))) {
      cookie.put("partitionKey", text(json, "partitionKey"));
      cookie.put("_crHasCrossSiteAncestor", json.path("_crHasCrossSiteAncestor").asBoolean(true));
    }
    return cookie.build();
  }

  private static String sameSite(String written) {
    return Stream.of("Strict", "Lax", "None")
        .filter(written::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> Require.invalid("sameSite must be Strict, Lax or None"));
  }

  private static JsonObject origin(JsonNode json) {
    Require.that(
        json.path("indexedDB").isEmpty(), "indexedDB cannot be lent; save the state without it");
    Function<JsonNode, JsonObject> item =
        each ->
            JsonObject.builder()
                .put("name", text(each, "name"))
                .put("value", text(each, "value"))
                .build();
    return JsonObject.builder()
        .put("origin", Origin.parse(text(json, "origin").strip()).toString())
        .put("localStorage", list(json, "localStorage", item))
        .build();
  }

  private static List<JsonObject> list(
      JsonNode parent, String name, Function<JsonNode, JsonObject> reader) {
    JsonNode list = parent.path(name);
    Require.that(isAbsent(list) || list.isArray(), name + " must be a list");
    Require.that(list.size() <= MAX_ENTRIES, name + " has more than 10,000 entries");
    List<JsonObject> read = new ArrayList<>();
    for (JsonNode each : list) {
      try {
        read.add(reader.apply(each));
      } catch (SuccessorException e) {
        throw Require.invalid(name + "[" + read.size() + "]: " + e.getMessage());
      }
    }
    return read;
  }

  private static String text(JsonNode json, String name) {
    Require.that(json.path(name).isTextual(), name + " must be a string");
    return json.path(name).asText();
  }

  private static boolean flag(JsonNode json, String name) {
    Require.that(
        isAbsent(json.path(name)) || json.path(name).isBoolean(), name + " must be true or false");
    return json.path(name).asBoolean();
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }
}
