package dev.successor.provider.anthropic;

import dev.successor.internal.Sha256;

/** The API's fixed names, and the words that only this supplier says to its model. */
final class Protocol {
  static final String VERSION = "2026-10-21";
  static final String TOOLSET_TYPE = "computer_toolset_20260801";
  static final String TOOLSET_NAME = "computer";

  /** The model counts scrolling in a wheel's notches, and the browser in pixels. */
  static final int PIXELS_A_NOTCH = 100;

  /** The API prescribes these words for each call after one that failed. */
  static final String NOT_EXECUTED =
      "Not executed: an earlier computer action in this turn failed.";

  static final String HOW_TO_ANSWER =
      """
      You are shown the screen after every turn, so you need not ask for a screenshot. A notch of \
      scrolling is 100 pixels, each repeat of a key is an action, and a wait ends when the page \
      has settled, whatever its duration. When you have finished, use no tool, and answer with a \
      short summary of the result.""";

  static final String CURSOR_AT = "X=%s, Y=%s";
  static final String NO_CURSOR = "The pointer has not been moved yet.";

  private Protocol() {}

  static String digestOfPrompts() {
    return Sha256.of(String.join("\0", NOT_EXECUTED, HOW_TO_ANSWER, CURSOR_AT, NO_CURSOR));
  }
}
