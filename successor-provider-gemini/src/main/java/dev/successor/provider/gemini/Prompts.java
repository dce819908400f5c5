package dev.successor.provider.gemini;

import dev.successor.internal.Sha256;

/** The words that only this supplier says to its model. */
final class Prompts {
  static final String PROTOCOL =
      """
      The browser is already open. Points run from 0 to 999 along each side of the screenshot. When \
      you have finished, call no function, and answer with a short summary of the result.""";

  static final String CLICK_WITH_KEYS = "Clicks a point with any button, while holding any keys.";
  static final String SKIPPED = "Not run, because an earlier call in this turn failed.";

  private Prompts() {}

  static String digest() {
    return Sha256.of(String.join("\0", PROTOCOL, CLICK_WITH_KEYS, SKIPPED));
  }
}
