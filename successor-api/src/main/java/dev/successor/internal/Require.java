package dev.successor.internal;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Checks of input whose failures name the field and the rule. */
public final class Require {
  private Require() {}

  /** Returns the refusal of some input. */
  public static SuccessorException invalid(String message) {
    return new SuccessorException(ErrorCode.INVALID_INPUT, message);
  }

  /** Refuses the input unless the condition holds. */
  public static void that(boolean condition, String message) {
    if (!condition) {
      throw invalid(message);
    }
  }

  /** Returns a number that lies in an inclusive range. */
  public static int inRange(String field, long value, int min, int max) {
    return (int) inLongRange(field, value, min, max);
  }

  /** Returns a number that lies in an inclusive range. */
  public static long inLongRange(String field, long value, long min, long max) {
    if (value < min || value > max) {
      throw invalid(field + " must be from " + min + " to " + max + ", but is " + value);
    }
    return value;
  }

  /** Returns a well-formed text whose length in code points lies in an inclusive range. */
  public static String text(String field, String value, int min, int max) {
    int length = Text.length(value);
    if (length < min || length > max) {
      throw invalid(field + " must have " + min + " to " + max + " characters, but has " + length);
    }
    that(Text.isWellFormed(value), field + " has an unpaired surrogate");
    return value;
  }

  /** Returns a well-formed text of a bounded length that is not only white space. */
  public static String nonBlank(String field, String value, int max) {
    that(!Text.isBlank(value), field + " must not be blank");
    return text(field, value, 1, max);
  }

  /** Returns a text of 64 lowercase hex digits. */
  public static String sha256(String field, String value) {
    that(Sha256.HEX.matcher(value).matches(), field + " must be 64 lowercase hex digits");
    return value;
  }

  /** Returns the constant that is spelled exactly so. */
  public static <T> T oneOf(String field, String value, T[] choices, Function<T, String> spelling) {
    for (T choice : choices) {
      if (spelling.apply(choice).equals(value)) {
        return choice;
      }
    }
    String all = Arrays.stream(choices).map(spelling).collect(Collectors.joining(", "));
    throw invalid(field + " must be one of " + all + ", but is " + Text.quote(value));
  }

  /** Returns the constant whose name, in lower case, is the value. */
  public static <T extends Enum<T>> T oneOf(String field, String value, T[] choices) {
    return oneOf(field, value, choices, choice -> choice.name().toLowerCase(Locale.ROOT));
  }
}
