package dev.successor.core.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Point;
import dev.successor.internal.Require;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Says in actions what a model may ask for in one call, and one action cannot hold. */
public final class LongActions {
  private static final int MAX_SCROLL = 2000;
  private static final int MAX_WAIT_SECONDS = 300;

  private LongActions() {}

  /** Returns scrolls that together go so many pixels up, down, left or right. */
  public static List<Action> scroll(Point at, String direction, int pixels) {
    Point unit =
        switch (direction) {
          case "up" -> new Point(0, -1);
          case "down" -> new Point(0, 1);
          case "left" -> new Point(-1, 0);
          case "right" -> new Point(1, 0);
          default -> throw Require.invalid("the scroll_direction must be up, down, left or right");
        };
    return IntStream.iterate(pixels, left -> left > 0, left -> left - MAX_SCROLL)
        .map(left -> Math.min(left, MAX_SCROLL))
        .mapToObj(step -> Action.scroll(at.x(), at.y(), unit.x() * step, unit.y() * step))
        .toList();
  }

  /** Returns a wait of some seconds, or of one if they are not given. */
  public static List<Action> waitFor(JsonNode seconds, ActionPolicy policy) {
    Require.that(
        Wire.isNothing(seconds)
            || (seconds.isNumber()
                && seconds.asDouble() >= 0
                && seconds.asDouble() <= MAX_WAIT_SECONDS),
        "a wait must be a number of seconds from 0 to " + MAX_WAIT_SECONDS);
    int whole = Math.max(1, (int) Math.ceil(seconds.asDouble()));
    // The strict policy's wait has no field, and lasts a second.
    return policy == ActionPolicy.STRICT
        ? Collections.nCopies(whole, Action.waitForPage())
        : List.of(Action.waitForPage(Duration.ofSeconds(whole)));
  }
}
