package dev.successor.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns Jackson's tokens into canonical values, saying where a document breaks a rule. */
final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  // Jackson ends some messages with advice on its own settings, which a user cannot act on.
  private static final Pattern ADVICE_FOR_PROGRAMMERS =
      Pattern.compile(": enable `.*| \\((not recognized as one|start marker|for \\w+ starting).*");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,15}");

  private interface Source {
    JsonParser open() throws IOException;
  }

  private final JsonParser parser;
  private int values;

  private JsonReader(JsonParser parser) {
    this.parser = parser;
  }

  static @Nullable Object read(String text) {
    return read(() -> FACTORY.createParser(text));
  }

  /** Reads bytes as an editor saved them: Jackson follows a byte order mark. */
  static @Nullable Object readSaved(byte[] bytes) {
    return read(() -> FACTORY.createParser(bytes));
  }

  private static @Nullable Object read(Source source) {
    try (JsonParser parser = source.open()) {
      return new JsonReader(parser).document();
    } catch (JsonProcessingException e) {
      String problem = ADVICE_FOR_PROGRAMMERS.matcher(e.getOriginalMessage()).replaceFirst("");
      throw Require.invalid("not JSON" + at(e.getLocation()) + ": " + Text.oneLine(problem));
    } catch (IOException e) {
      throw Require.invalid("not JSON: " + e.getMessage());
    }
  }

  static JsonObject asObject(@Nullable Object root) {
    if (root instanceof JsonObject object) {
      return object;
    }
    throw Require.invalid("the document must be a JSON object, in braces");
  }

  private @Nullable Object document() throws IOException {
    Require.that(parser.nextToken() != null, "the document is empty");
    try {
      Object root = value("the document", 0);
      Require.that(parser.nextToken() == null, "something follows the document");
      // A root is in no object, so it is put in one to meet the rules that every value meets.
      return JsonObject.builder().put("the document", root).build().value("the document");
    } catch (SuccessorException e) {
      throw Require.invalid(e.getMessage() + at(parser.currentTokenLocation()));
    }
  }

  private @Nullable Object value(String name, int depth) throws IOException {
    CanonicalJson.requireValues(++values);
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(depth + 1);
      case START_ARRAY -> list(name, depth + 1);
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> integer(name, parser.getText());
    };
  }

  private JsonObject object(int depth) throws IOException {
    CanonicalJson.requireDepth(depth);
    JsonObject.Builder object = JsonObject.builder();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      object.put(name, value(name, depth));
    }
    return object.build();
  }

  private List<@Nullable Object> list(String name, int depth) throws IOException {
    CanonicalJson.requireDepth(depth);
    List<@Nullable Object> list = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      list.add(value(name, depth));
    }
    return list;
  }

  private static Long integer(String name, String digits) {
    if (!INTEGER.matcher(digits).matches()) {
      throw Require.invalid(
          Text.oneLine(name)
              + " must be an integer below 2^53, written with no fraction or exponent, but is "
              + Text.quote(digits));
    }
    return Long.valueOf(digits);
  }

  private static String at(@Nullable JsonLocation where) {
    return where == null ? "" : " at line " + where.getLineNr() + ", column " + where.getColumnNr();
  }
}
