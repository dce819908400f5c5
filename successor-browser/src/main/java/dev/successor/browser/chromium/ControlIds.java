package dev.successor.browser.chromium;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Numbers the controls of one page and its frames. An element keeps its number, and no other there
 * gets it, so an ID that a model remembers cannot come to mean something else. Not thread-safe.
 */
final class ControlIds {
  private static final int REMEMBERED = 20_000;

  // In order of use, so that the one to be forgotten is the one longest out of view.
  private final Map<String, Integer> numbers = new LinkedHashMap<>(16, 0.75f, true);
  private int last;

  int numberOf(String element) {
    int number = numbers.computeIfAbsent(element, unused -> ++last);
    if (numbers.size() > REMEMBERED) {
      numbers.remove(numbers.keySet().iterator().next());
    }
    return number;
  }
}
