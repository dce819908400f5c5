package dev.successor.provider.responses;

import dev.successor.internal.Sha256;

/** The words that only this supplier says to its model. */
final class Prompts {
  static final String PROTOCOL =
      """
      Make exactly one tool call a turn. When you have finished, make no call, and answer with a \
      short summary of the result.""";

  static final String BACK = " To go back a page, click with the back button.";

  static final String FORWARD = " To go forward a page, click with the forward button.";

  static final String NO_SCREENSHOT =
      "To see the page as it is now, take a screenshot with the computer tool.";

  private Prompts() {}

  static String digest() {
    return Sha256.of(String.join("\0", PROTOCOL, BACK, FORWARD, NO_SCREENSHOT));
  }
}
