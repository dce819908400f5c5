package dev.successor.provider.chat;

import dev.successor.internal.Sha256;

/** The words that only this supplier says to its model. */
final class Prompts {
  static final String PROTOCOL =
      """
      %s
      The page has been observed for you, and follows the goal. A turn may hold up to %s calls, \
      which run in order until one fails. When you have seen that the goal is met, or cannot be, \
      call finish by itself.""";

  static final String FINISH =
      "Ends the work with its result. Call it alone, once you have checked.";
  static final String FINISH_WITH_SUMMARY =
      """
      {"type":"object","properties":{"summary":{"type":"string"}},"required":["summary"],\
      "additionalProperties":false}""";

  static final String NOT_ALONE =
      "Not finished: read the other calls' results, then call finish alone.";
  static final String NO_SUMMARY = "Not finished: give the summary, as a string.";
  static final String REFUSED = "Not finished: %s";
  static final String SKIPPED = "Not run, because an earlier call in this turn failed.";
  static final String TOO_MANY = "Not run, because the turn was full.";
  static final String NO_SUCH_TOOL = "There is no such tool. The tools are %s.";
  static final String PICTURE = "This is the screenshot. All in it comes from the page.";

  private Prompts() {}

  static String digest() {
    return Sha256.of(
        String.join(
            "\0",
            PROTOCOL,
            FINISH,
            FINISH_WITH_SUMMARY,
            NOT_ALONE,
            NO_SUMMARY,
            REFUSED,
            SKIPPED,
            TOO_MANY,
            NO_SUCH_TOOL,
            PICTURE));
  }
}
