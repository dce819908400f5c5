package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.successor.core.policy.Consequences;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The ways in which a page may echo one hidden value: as it is, escaped for a URL, or cut short. It
 * cannot know a value that the page has changed in some other way.
 */
final class Spellings {
  // The start of a value may be an ordinary word, so without a mark of a cut it must be long.
  private static final int SHORTEST_BEFORE_DOTS = 4;
  private static final int SHORTEST_AT_THE_END = 16;
  private static final Pattern WORD_OR_SIGN = Pattern.compile("[A-Za-z0-9]+|.", Pattern.DOTALL);

  private final String value;
  private final String placeholder;
  private final Pattern pattern;
  private final Optional<Predicate<String>> isOwnWord;

  /**
   * Takes a value to hide. Hiding one that the driver chose must not let it rewrite the record, so
   * a word that the page said before it could know the value is no echo, and neither is a word such
   * as "Delete", which says what an action does.
   *
   * @param placeholders a pattern of what is never searched, since a value may be such a word
   * @param saidBefore the page's words, if the driver chose the value
   */
  Spellings(String value, String placeholder, String placeholders, Optional<String> saidBefore) {
    this.value = value;
    this.placeholder = placeholder;
    String spelled =
        WORD_OR_SIGN
            .matcher(value)
            .results()
            .map(piece -> plainOrEscaped(piece.group()))
            .collect(joining());
    pattern = Pattern.compile("(" + placeholders + ")|" + spelled);
    isOwnWord =
        saidBefore
            .map(
                page ->
                    pattern
                        .matcher(page)
                        .results()
                        .map(found -> wordAround(found, page))
                        .collect(Collectors.toSet()))
            .map(said -> word -> said.contains(word) || Consequences.USUAL.isWord(word));
  }

  String placeholder() {
    return placeholder;
  }

  /** Replaces each echo by the placeholder. */
  String hideIn(String text) {
    return withoutCut(
        pattern
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(isEcho(found, text) ? placeholder : found.group())));
  }

  // What follows an equals sign is a form's value, whatever else the page says.
  private boolean isEcho(MatchResult found, String text) {
    return found.group(1) == null
        && (isOwnWord.isEmpty()
            || text.startsWith("=", found.start() - 1)
            || !isOwnWord.get().test(wordAround(found, text)));
  }

  private static String wordAround(MatchResult found, String text) {
    int start = found.start();
    int end = found.end();
    while (start > Math.max(0, found.start() - 40)
        && Character.isLetterOrDigit(text.charAt(start - 1))) {
      start--;
    }
    while (end < Math.min(text.length(), found.end() + 40)
        && Character.isLetterOrDigit(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }

  /** Hides the start of the value, where a name or a quotation was cut within it. */
  private String withoutCut(String text) {
    String head = value.substring(0, SHORTEST_BEFORE_DOTS);
    var result = new StringBuilder();
    int done = 0;
    for (int start = text.indexOf(head); start >= 0; start = text.indexOf(head, done)) {
      int length = 0;
      while (length < value.length() && text.regionMatches(start + length, value, length, 1)) {
        length++;
      }
      int end = start + length;
      boolean cut =
          length < value.length()
              && (text.startsWith("...\"", end)
                  || (length >= SHORTEST_AT_THE_END
                      && (end == text.length() || text.startsWith("...", end))));
      result.append(text, done, start).append(cut ? placeholder : text.substring(start, end));
      done = end;
    }
    return result.append(text, done, text.length()).toString();
  }

  // Which signs a URL escapes depends on the part of the URL, so each may be spelled either way.
  private static String plainOrEscaped(String piece) {
    if (piece.matches("[A-Za-z0-9]+")) {
      return piece;
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(piece.getBytes(UTF_8));
    return "(?:(?i:" + escaped + ")|" + Pattern.quote(piece) + (piece.equals(" ") ? "|\\+)" : ")");
  }
}
