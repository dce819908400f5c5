package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Event;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Something that the stand-in for sockets and streams asks of the JVM. It is untrusted.
 *
 * @param number the socket or stream that it is about
 * @param isPrompted whether the page has just had input
 */
record StandInCall(String verb, int number, boolean isPrompted, String first, String second) {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /** Reads five words, of which the last two may be empty. */
  static Optional<StandInCall> of(Event event) {
    if (!event.method().equals("Runtime.bindingCalled")
        || !event.text("/name").equals(PageEnd.BINDING)) {
      return Optional.empty();
    }
    String[] words = event.text("/payload").split(" ", 5);
    return words.length < 5
        ? Optional.empty()
        : Optional.of(
            new StandInCall(
                words[0], parse(words[1]), words[2].equals("true"), words[3], words[4]));
  }

  /** Returns the first word as a number, or 0. */
  int amount() {
    return parse(first);
  }

  /** Returns what the second word holds in Base64. */
  byte[] bytes() {
    try {
      return Base64.getDecoder().decode(second);
    } catch (IllegalArgumentException e) {
      throw Deadline.failure("a page tampered with its WebSocket");
    }
  }

  private static int parse(String word) {
    return NUMBER.matcher(word).matches() ? Integer.parseInt(word) : 0;
  }
}
