package dev.successor.macos.audit;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A text as lower-case words, however it was spelled: {@code sendButton}, {@code SEND_NOW}, or with
 * invisible characters between the letters.
 *
 * @param joined the words, each with a space on both sides
 */
record Words(String joined) {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{M}'’ʼ]");
  private static final Pattern GAP = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  static Words of(String text) {
    String plain =
        INVISIBLE.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    String words = GAP.matcher(plain).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    return new Words(" " + words + " ");
  }

  boolean isEmpty() {
    return joined.isBlank();
  }

  boolean has(Words phrase) {
    return !phrase.isEmpty() && joined.contains(phrase.joined);
  }

  /** Tells whether a phrase occurs with its first word in any regular form, as in "signing in". */
  boolean mentions(String phrase) {
    int end = (phrase + " ").indexOf(' ');
    String word = phrase.substring(0, end);
    String stem = word.endsWith("e") ? word.substring(0, end - 1) : word;
    return Stream.of(word, word + "s", stem + "ing", word + word.charAt(end - 1) + "ing")
        .anyMatch(form -> joined.contains(" " + form + phrase.substring(end) + " "));
  }

  @Override
  public String toString() {
    return joined.strip();
  }
}
