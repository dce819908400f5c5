package dev.successor.provider.anthropic;

import dev.successor.internal.Sha256;

/** The API's fixed names, and the words that only this supplier says to its model. */
final class Protocol {
  /** The name of the toolset, and of the one tool that came before it. */
  static final String COMPUTER = "computer";

  /** The model counts scrolling in a wheel's notches, and the browser in pixels. */
  static final int PIXELS_A_NOTCH = 100;

  /** The API prescribes these words for each call after one that failed. */
  static final String NOT_EXECUTED =
      "Not executed: an earlier computer action in this turn failed.";

  static final String HOW_TO_ANSWER =
      """
      You are shown the screen after every turn, so you need not ask for a screenshot. A notch of \
      scrolling is 100 pixels, and each repeat of a key is an action. No key or button can be held \
      down from one action to the next. When you have finished, use no tool, and answer with a \
      short summary of the result.""";

  static final String CURSOR_AT = "X=%s, Y=%s";
  static final String NO_CURSOR = "The pointer has not been moved yet.";

  private Protocol() {}

  static String digestOfPrompts() {
    return Sha256.of(String.join("\0", NOT_EXECUTED, HOW_TO_ANSWER, CURSOR_AT, NO_CURSOR));
  }
}
