package dev.successor.browser.chromium;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The requests that a step waits for. The browser does not always say when a page is done with one,
 * so only a request that the router holds can count without end. Thread-safe.
 */
final class Loads {
  private static final long TO_REACH_ROUTER = TimeUnit.SECONDS.toNanos(2);
  private static final long TO_BE_READ = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long TO_BE_ANSWERED = TimeUnit.DAYS.toNanos(1);
  private static final int MAX_TRACKED = 10_000;

  private final Map<String, Long> expiries = new HashMap<>();
  // The page may announce a request after the router has got it.
  private final Set<String> ignored = new HashSet<>();

  synchronized void announced(String id) {
    if (!expiries.containsKey(id) && !ignored.contains(id)) {
      expire(id, TO_REACH_ROUTER);
    }
  }

  synchronized void routed(String id) {
    expire(id, TO_BE_ANSWERED);
  }

  /** Waits only so long for something that may never come. */
  synchronized void expect(String id, int millis) {
    expire(id, TimeUnit.MILLISECONDS.toNanos(millis));
  }

  /** Keeps a request, such as a poll, from being waited for. */
  synchronized void ignore(String id) {
    expiries.remove(id);
    if (ignored.size() >= MAX_TRACKED) {
      ignored.clear();
    }
    ignored.add(id);
  }

  synchronized void answered(String id) {
    if (expiries.containsKey(id)) {
      expire(id, TO_BE_READ);
    }
  }

  synchronized void finished(String id) {
    expiries.remove(id);
    ignored.remove(id);
  }

  /** Stops counting the requests in progress, which have had their time. */
  synchronized void forget() {
    expiries.clear();
  }

  synchronized boolean arePending() {
    long now = System.nanoTime();
    for (var each = expiries.values().iterator(); each.hasNext(); each.remove()) {
      if (each.next() - now > 0) {
        return true;
      }
    }
    return false;
  }

  private void expire(String id, long after) {
    if (expiries.size() < MAX_TRACKED || expiries.containsKey(id)) {
      expiries.put(id, System.nanoTime() + after);
    }
  }
}
