package dev.successor.core.provider;

import java.util.regex.Pattern;

/** Marks a page's words for a model, so that they cannot pass for ours. */
public final class Untrusted {
  // Without a less-than sign, or a form that normalizes to one, text can spell neither our closing
  // mark nor most chat templates' control tokens.
  private static final Pattern LESS_THAN = Pattern.compile("[<\\uFE64\\uFF1C]");

  private Untrusted() {}

  /** Returns the text between marks that it cannot close. */
  public static String mark(String text) {
    return Phrase.UNTRUSTED.with(defuse(text));
  }

  /** Returns text that can neither open nor close a mark. */
  public static String defuse(String text) {
    return LESS_THAN.matcher(text).replaceAll("&lt;");
  }
}
