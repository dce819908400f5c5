package dev.successor.internal;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a page's words so that they cannot pass for ours, and can be had back exactly. A model
 * types back what it is shown, so as little as possible is escaped.
 */
public final class Escapes {
  // What looks like a space or like nothing would be typed back as that.
  private static final String UNSEEN =
      "[\\p{Zs}\\p{Cf}\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\ufe00-\\ufe0f"
          + "\\uffa0\\x{e0100}-\\x{e01ef}&&[^ ]]";
  private static final String HIDDEN = "[\\p{Cc}\\p{Zl}\\p{Zp}" + UNSEEN + "]";

  // Ours begin with an ID or a remark's first word, or with a word or two and then a quotation.
  private static final String OUR_BRACKET =
      "\\[(?=[\\s\\p{Z}\\p{Cf}]*+(?:\\p{L}\\p{Cf}*+\\p{N}++[\\s\\p{Z}\\p{Cf}]|(?i:t\\d|(?:more|cut|still)\\b)"
          + "|(?:[\\p{L}\\p{N}\\p{Cf}_-]++[\\s\\p{Z}]++){1,2}=?[\"\\u201c]))";

  private static final Pattern IN_TEXT =
      Pattern.compile(OUR_BRACKET + "|\\\\(?=u\\p{XDigit}{4})|(?![\\n\\t])" + HIDDEN);
  private static final Pattern IN_QUOTES = Pattern.compile(OUR_BRACKET + "|[\\\\\"]|" + HIDDEN);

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
    return found
        .group()
        .chars()
        .mapToObj(unit -> String.format(Locale.ROOT, "\\u%04x", unit))
        .collect(joining());
  }
}
