package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tells a form that is submitted from one that the browser sends again to get back the page that
 * answered it. Their requests are alike, and a headless browser asks nobody first. Thread-safe.
 */
final class Revisits {
  private static final int MAX_TRACKED = 2_000;
  private static final int ANNOUNCING_MILLIS = 2_000;

  private final Connection connection;
  private final Tabs tabs;
  private final Map<String, String> typesByLoad = new LinkedHashMap<>();

  /** Why a frame would send its form again. */
  enum Kind {
    HISTORY(
        "this page was the answer to a form, and showing it would send that form again."
            + " Go back or forward once more to pass it"),
    RELOAD("this page is the answer to a form, and reloading it would send that form again"),
    UNKNOWN("the browser did not say whether this sends an earlier form again");

    private final String reason;

    Kind(String reason) {
      this.reason = reason;
    }

    String reason() {
      return reason;
    }
  }

  Revisits(Connection connection, Tabs tabs) {
    this.connection = connection;
    this.tabs = tabs;
  }

  synchronized void noticeNavigation(Event started) {
    typesByLoad.put(started.id("/loaderId"), started.id("/navigationType"));
    if (typesByLoad.size() > MAX_TRACKED) {
      typesByLoad.remove(typesByLoad.keySet().iterator().next());
    }
  }

  /** Returns why a request would repeat a write, if it would. */
  Optional<Kind> of(PausedRequest paused) throws InterruptedException {
    if (!paused.isDocument() || !paused.request().isWrite()) {
      return Optional.empty();
    }
    // Nothing promises that a navigation is announced before its request is paused.
    boolean isForNewTab = isForNewTab(paused);
    connection.await(() -> isForNewTab || !type(paused).isEmpty(), ANNOUNCING_MILLIS);
    return switch (type(paused)) {
      case "differentDocument" -> Optional.empty();
      case "historyDifferentDocument", "restore", "restoreWithPost" -> Optional.of(Kind.HISTORY);
      case "reload", "reloadBypassingCache" -> Optional.of(Kind.RELOAD);
      default -> isForNewTab ? Optional.empty() : Optional.of(Kind.UNKNOWN);
    };
  }

  // It has no history, and may have begun to navigate before its events were turned on.
  private boolean isForNewTab(PausedRequest paused) {
    return tabs.withTopFrame(paused.frame()).filter(tab -> tab.documents() == 0).isPresent();
  }

  private synchronized String type(PausedRequest paused) {
    return typesByLoad.getOrDefault(paused.load(), "");
  }
}
