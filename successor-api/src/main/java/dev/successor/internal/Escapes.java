package dev.successor.internal;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a page's words so that they cannot pass for ours, and can be had back exactly. A model
 * types back what it is shown, so as little as possible is escaped.
 */
public final class Escapes {
  private static final String STEERING = "[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]";

  // Ours begin with an ID or a remark's first word, or with a word or two and then a quotation.
  private static final String OUR_BRACKET =
      "\\[(?=[\\s\\p{Z}\\p{Cf}]*+(?:\\p{L}\\p{Cf}*+\\p{N}++[\\s\\p{Z}\\p{Cf}]|(?i:t\\d|(?:more|cut|still)\\b)"
          + "|(?:[\\p{L}\\p{N}\\p{Cf}_-]++[\\s\\p{Z}]++){1,2}=?[\"\\u201c]))";

  private static final Pattern IN_TEXT =
      Pattern.compile(OUR_BRACKET + "|\\\\(?=u\\p{XDigit}{4})|(?![\\n\\t])" + STEERING);
  private static final Pattern IN_QUOTES = Pattern.compile(OUR_BRACKET + "|[\\\\\"]|" + STEERING);

  private Escapes() {}

  /** Returns running text, whose only escape is a backslash, {@code u} and four hex digits. */
  public static String text(String text) {
    return IN_TEXT.matcher(text).replaceAll(found -> Matcher.quoteReplacement(unicode(found)));
  }

  /** Returns a JSON string, on one line. */
  public static String quoted(String text) {
    return '"'
        + IN_QUOTES.matcher(text).replaceAll(found -> Matcher.quoteReplacement(json(found)))
        + '"';
  }

  private static String json(MatchResult found) {
    return switch (found.group()) {
      case "\n" -> "\\n";
      case "\t" -> "\\t";
      case "\"", "\\" -> "\\" + found.group();
      default -> unicode(found);
    };
  }

  private static String unicode(MatchResult found) {
    return String.format(Locale.ROOT, "\\u%04x", (int) found.group().charAt(0));
  }
}
