package dev.successor.jobs.format;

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

/** Checks of what people hand in. A refusal names the rule and never quotes a possible key. */
public final class Input {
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

  /** Returns a string field that is one of some constants. */
  public static String oneOf(JsonObject json, String field, String... choices) {
    String value = json.string(field);
    require(List.of(choices).contains(value), field + " must be " + String.join(" or ", choices));
    return value;
  }

  /** Returns a string field that matches a pattern, which the rule puts in words. */
  public static String matching(JsonObject json, String field, String pattern, String rule) {
    String value = json.string(field);
    require(value.matches(pattern), field + " must be " + rule);
    return value;
  }

  /** Reads a hash or an address as it was pasted, into lowercase. */
  public static String hex(String name, String pasted, String prefix, int digits) {
    String value = pasted.strip().toLowerCase(Locale.ROOT);
    require(
        value.startsWith(prefix)
            && value.substring(prefix.length()).matches("[0-9a-f]{" + digits + "}"),
        name + " must be " + (prefix.isEmpty() ? "" : prefix + " and ") + digits + " hex digits");
    return value;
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
  public static void requireSize(String name, byte[] bytes, int max) {
    require(
        bytes.length <= max, String.format(Locale.ROOT, "%s is larger than %,d bytes", name, max));
  }

  /** Reads a file of a bounded size and interprets it. Every refusal starts with its name. */
  public static <T> T file(Path file, int maxBytes, Function<byte[], T> interpreter) {
    return within(
        file.toString(),
        () -> {
          require(Files.exists(file), "there is no such file");
          require(!Files.isDirectory(file), "this is a folder, not a file");
          byte[] bytes;
          try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
          } catch (IOException e) {
            throw invalid("the file cannot be read (" + e.getClass().getSimpleName() + ")");
          }
          requireSize("the file", bytes, maxBytes);
          return interpreter.apply(bytes);
        });
  }

  /** Reads a part of some input, and says which part if it is refused. */
  public static <T> T within(String part, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (SuccessorException e) {
      throw new SuccessorException(e.code(), part + ": " + e.getMessage(), e);
    }
  }
}
