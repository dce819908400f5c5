package dev.successor.junit;

import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.Controls;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One search of a page for a control. Scrolling spends turns, so it goes down and up again only
 * after ever longer rests.
 */
final class ScrollSearch {
  private static final int MAX_SCROLLS = 20;

  private final Session session;
  private final Deque<Function<Controls, Optional<Action>>> directions = new ArrayDeque<>();
  private Duration rest = Duration.ofMillis(500);
  private long nextSweep = System.nanoTime();
  private int scrolls;

  ScrollSearch(Session session) {
    this.session = session;
  }

  /** Returns the first reading that passes a test, or else the last. */
  Controls find(Predicate<Controls> test) {
    if (directions.isEmpty() && System.nanoTime() - nextSweep >= 0) {
      directions.addAll(List.of(Controls::scrollDown, Controls::scrollUp));
      rest = rest.multipliedBy(2);
      nextSweep = System.nanoTime() + rest.toNanos();
    }
    Controls seen = session.controls();
    while (!test.test(seen) && !directions.isEmpty()) {
      Optional<Action> scroll = directions.element().apply(seen);
      if (scroll.isPresent() && scrolls++ < MAX_SCROLLS) {
        session.act(scroll.get());
        seen = session.controls();
      } else {
        directions.remove();
        scrolls = 0;
      }
    }
    return seen;
  }
}
