package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Event;
import dev.successor.internal.Text;
import java.util.Optional;

/**
 * Something that the page's script said without being asked. A page can forge one, so it is
 * untrusted like all else that it shows.
 *
 * @param world the number of the world that it came from, within its session
 */
record Signal(String session, int world, String kind, String details) {
  /** The function through which the script speaks. It takes that away before the page runs. */
  static final String BINDING = "__successorSignal";

  private static final int MAX_LENGTH = 1_100;

  static Optional<Signal> of(Event event) {
    if (!event.method().equals("Runtime.bindingCalled") || !event.text("/name").equals(BINDING)) {
      return Optional.empty();
    }
    String[] parts = Text.bounded(event.text("/payload"), MAX_LENGTH).split(" ", 2);
    int world = event.params().path("executionContextId").asInt();
    return Optional.of(
        new Signal(event.session(), world, parts[0], parts.length > 1 ? parts[1] : ""));
  }
}
