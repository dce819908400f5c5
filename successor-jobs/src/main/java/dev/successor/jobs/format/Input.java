package dev.successor.jobs.format;

import static java.util.function.Predicate.not;

import dev.successor.Json;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks of what people hand in. A refusal names the rule and never quotes a possible key. */
public final class Input {
  private static final Pattern POSITION = Pattern.compile(" at line (\\d+), column (\\d+)");

  private Input() {}

  /** Returns the refusal of some input. */
  public static SuccessorException invalid(String message) {
    return new SuccessorException(ErrorCode.INVALID_INPUT, message);
  }

  /** Refuses the input unless the condition holds. */
  public static void require(boolean condition, String message) {
    if (!condition) {
      throw invalid(message);
    }
  }

  /** Parses a file's bytes with one of {@link Json}'s parsers. */
  public static JsonObject json(byte[] bytes, Function<byte[], JsonObject> parser) {
    try {
      return parser.apply(bytes);
    } catch (SuccessorException e) {
      Matcher at = POSITION.matcher(e.getMessage());
      throw at.find() ? Cause.BAD_JSON.of(e, at.group(1), at.group(2)) : Cause.NOT_JSON.of(e);
    }
  }

  /** Refuses any field but these. */
  public static void only(JsonObject json, List<String> known) {
    try {
      json.requireOnly(known);
    } catch (SuccessorException e) {
      String unknown = json.names().stream().filter(not(known::contains)).findFirst().orElseThrow();
      throw Cause.UNKNOWN_FIELD.of(e, unknown, String.join(", ", known));
    }
  }

  /** Returns a field that holds a string. */
  public static String string(JsonObject json, String field) {
    return Cause.NOT_TEXT.naming(() -> json.string(field), field);
  }

  /** Returns a field that holds an integer in a range. */
  public static int integer(JsonObject json, String field, int min, int max) {
    return Cause.NOT_IN_RANGE.naming(() -> json.integer(field, min, max), field, min, max);
  }

  /** Returns a field that holds an object. */
  public static JsonObject object(JsonObject json, String field) {
    return Cause.NOT_OBJECT.naming(() -> json.object(field), field);
  }

  /** Returns a string field that is one of some constants. */
  public static String oneOf(JsonObject json, String field, String... choices) {
    List<String> allowed = List.of(choices);
    String value = Cause.NOT_A_CHOICE.naming(() -> json.string(field), field, allowed);
    Cause.NOT_A_CHOICE.unless(allowed.contains(value), field, allowed);
    return value;
  }

  /** Returns a string field that matches a pattern, which the rule puts in words. */
  public static String matching(JsonObject json, String field, String pattern, Cause rule) {
    String value = string(json, field);
    rule.unless(value.matches(pattern), field);
    return value;
  }

  /** Reads a digest as it was pasted, into lowercase. */
  public static String digest(String name, String pasted) {
    String value = tidy(pasted);
    Cause.NOT_HEX.unless(value.matches("[0-9a-f]{64}"), name, 64);
    return value;
  }

  /** Returns hex digits as they were pasted, in lowercase and with no space around them. */
  public static String tidy(String pasted) {
    return pasted.strip().toLowerCase(Locale.ROOT);
  }

  /** Returns the bytes of a base64 field. */
  public static byte[] base64(JsonObject json, String field) {
    try {
      return Base64.getDecoder().decode(json.string(field));
    } catch (IllegalArgumentException e) {
      throw invalid(field + " must be base64");
    }
  }

  /** Refuses more bytes than a limit. */
  public static void requireSize(byte[] bytes, int max) {
    Cause.TOO_LARGE.unless(bytes.length <= max, max);
  }

  /** Reads a file of a bounded size and interprets it. Every refusal starts with its name. */
  public static <T> T file(Path file, int maxBytes, Function<byte[], T> interpreter) {
    return within(
        file.toString(),
        () -> {
          Cause.NO_FILE.unless(Files.exists(file));
          Cause.FOLDER.unless(!Files.isDirectory(file));
          byte[] bytes;
          try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
          } catch (IOException e) {
            throw Cause.UNREADABLE.refusal(e.getClass().getSimpleName());
          }
          requireSize(bytes, maxBytes);
          return interpreter.apply(bytes);
        });
  }

  /** Reads a part of some input, and says which part if it is refused. */
  public static <T> T within(String part, Supplier<T> reading) {
    return Cause.IN_PART.around(reading, part);
  }
}
