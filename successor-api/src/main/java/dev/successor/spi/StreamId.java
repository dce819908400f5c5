package dev.successor.spi;

import dev.successor.internal.Require;
import java.util.regex.Pattern;

/**
 * The name of a stream in a {@link Journal}. Both parts are 1 to 128 ASCII letters, digits, hyphens
 * and underscores, and case matters.
 *
 * @param kind what sort of stream it is, such as {@code run}
 * @param name which one it is
 */
public record StreamId(String kind, String name) {
  private static final Pattern PART = Pattern.compile("[A-Za-z0-9_-]{1,128}");

  /** Checks both parts. */
  public StreamId {
    Require.that(
        PART.matcher(kind).matches() && PART.matcher(name).matches(),
        "a stream's kind and name must be 1 to 128 ASCII letters, digits, - or _");
  }

  /** Returns {@code kind/name}. */
  @Override
  public String toString() {
    return kind + "/" + name;
  }
}
