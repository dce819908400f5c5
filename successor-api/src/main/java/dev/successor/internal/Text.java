package dev.successor.internal;

import java.util.regex.Pattern;

/** Text as the stored formats see it: well-formed, and measured in code points. */
public final class Text {
  // The union of the blanks of every implementation that reads our receipts.
  private static final Pattern BLANK = Pattern.compile("[\\p{IsWhite_Space}\\x1c-\\x1f\\uFEFF]*+");
  private static final int QUOTED_LENGTH = 80;

  private Text() {}

  /** Counts code points. */
  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Tells whether the text is empty or only white space. */
  public static boolean isBlank(String text) {
    return BLANK.matcher(text).matches();
  }

  /** Tells whether the text has no unpaired surrogate, and so can be written as UTF-8. */
  public static boolean isWellFormed(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (isSurrogate(point)) {
        return false;
      }
      i += Character.charCount(point);
    }
    return true;
  }

  /** Makes untrusted text fit to store: cut to a length, with U+FFFD for unpaired surrogates. */
  public static String bounded(String text, int maxLength) {
    boolean fits = text.length() <= maxLength || length(text) <= maxLength;
    String start = fits ? text : text.substring(0, text.offsetByCodePoints(0, maxLength));
    if (isWellFormed(start)) {
      return start;
    }
    var result = new StringBuilder();
    start
        .codePoints()
        .forEach(point -> result.appendCodePoint(isSurrogate(point) ? 0xFFFD : point));
    return result.toString();
  }

  /** Quotes the start of untrusted text for a message, on one line. */
  public static String quote(String text) {
    String start = oneLine(bounded(text, QUOTED_LENGTH));
    return '"' + start + (length(text) > QUOTED_LENGTH ? "...\"" : "\"");
  }

  /** Replaces whatever could end a line, reorder it or steer a terminal with a space. */
  public static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]", " ");
  }

  /** Makes one space of each run of white space, and drops that at the ends. */
  public static String squeeze(String text) {
    return text.replaceAll("(?U)\\s++", " ").strip();
  }

  private static boolean isSurrogate(int codePoint) {
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
  }
}
