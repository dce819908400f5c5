package dev.successor.api;

import dev.successor.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * All the text of a page or of one control, scrolled into view or not, with nothing escaped. It
 * came from a page and is untrusted.
 */
public final class WholeText {
  /** The most characters that are kept. */
  public static final int MAX_LENGTH = 1_000_000;

  private final String text;
  private final boolean truncated;

  private WholeText(String text, boolean truncated) {
    this.text = Text.bounded(text, MAX_LENGTH);
    this.truncated = truncated || Text.length(text) > MAX_LENGTH;
  }

  /** Returns a text, which is known to lack something if {@code truncated} or past the limit. */
  public static WholeText of(String text, boolean truncated) {
    return new WholeText(text, truncated);
  }

  /** Returns the text. */
  public String text() {
    return text;
  }

  /** Tells whether some of it could not be read, so that typing it back would lose the rest. */
  public boolean isTruncated() {
    return truncated;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WholeText that && text.equals(that.text) && truncated == that.truncated;
  }

  @Override
  public int hashCode() {
    return text.hashCode() + Boolean.hashCode(truncated);
  }

  @Override
  public String toString() {
    return Text.length(text) + " characters" + (truncated ? ", cut" : "");
  }
}
