package dev.successor.browser.chromium;

import dev.successor.api.Observation;
import dev.successor.browser.chromium.PageClock.Activity;
import java.util.Optional;

/**
 * Waits for the shown tab to come to rest, and observes it. Loads are awaited in real time. Timers
 * and animations are skipped to, but never while something loads, so that no timeout fires early. A
 * screenshot counts as settled only if the page did nothing more because of it.
 */
final class Settler {
  static final int MAX_WAIT_MILLIS = 5_000;

  private static final int MAX_NAVIGATION_MILLIS = 20_000;
  private static final int MAX_SKIPPED_MILLIS = 3_000;
  private static final int MAX_SKIPPED_WHEN_RESTLESS_MILLIS = 600;
  // What these count for against the skipped time, so that every kind of loop comes to an end.
  private static final int TIMER_COST_MILLIS = 4;
  private static final int FRAME_COST_MILLIS = 100;
  private static final int RETAKE_COST_MILLIS = 500;
  // Shorter than the time after which a page that hears nothing from us dozes.
  private static final int KEEP_AWAKE_MILLIS = 100;
  private static final int POLL_MILLIS = 4;

  private final Tabs tabs;
  private final Loads loads;
  private final Dialogs dialogs;
  private final PageClock clock;
  private final Camera camera;
  private final Deadline deadline;
  private boolean wasRestless;

  Settler(
      Tabs tabs, Loads loads, Dialogs dialogs, PageClock clock, Camera camera, Deadline deadline) {
    this.tabs = tabs;
    this.loads = loads;
    this.dialogs = dialogs;
    this.clock = clock;
    this.camera = camera;
    this.deadline = deadline;
  }

  /** Returns the view of the page at rest or at the end of the wait, unless a dialog opens. */
  Optional<Observation.Builder> observe() throws InterruptedException {
    var wait = new Wait();
    while (wait.untilQuiet()) {
      Tab tab = tabs.shown();
      int documents = tab.documents();
      Camera.Shot shot = camera.shoot(tab);
      var reading = new PageText(tab);
      Activity after = clock.advance(tab, 0, false);
      String text = tab.isNavigating() ? "" : reading.await();
      Optional<byte[]> png = shot.await();
      if (png.isEmpty()) {
        // A tab whose page never came draws nothing.
        if (tab.isBlank() && wait.isLate()) {
          tabs.close(tab);
        }
        deadline.within(POLL_MILLIS, dialogs::isOpen);
        wait.stirred |= after.changed();
        continue;
      }
      boolean samePage = tab.equals(tabs.shown()) && tab.documents() == documents;
      boolean quiet = !after.changed() && isQuiet(after) && !isLoading(tab);
      if (samePage && !tab.isOutOfReach() && !tab.isNavigating() && (quiet || wait.isOver())) {
        wasRestless = !quiet;
        tabs.announce(tab);
        return Optional.of(
            Observation.builder(png.get())
                .url(tab.url())
                .text(text)
                .settled(quiet && !wait.gaveUpOnLoads && !after.restless()));
      }
      wait.retake(after);
    }
    return Optional.empty();
  }

  /** Lets the page come to rest in the middle of an action. */
  void pause() throws InterruptedException {
    new Wait().untilQuiet();
  }

  /** Lets so much of the page's time pass, timer by timer. */
  void pass(int millis) throws InterruptedException {
    int next = 0;
    for (int left = millis; left > 0 && !dialogs.isOpen(); ) {
      Tab tab = tabs.shown();
      Activity activity = clock.advance(tab, next, true);
      left -= next;
      next = Math.min(left, Math.max(TIMER_COST_MILLIS, Math.min(activity.nextTimer(), 500)));
      if (isLoading(tab) || next > activity.spare()) {
        int slice = Math.min(left, KEEP_AWAKE_MILLIS);
        deadline.within(slice, dialogs::isOpen);
        left -= slice;
        next = 0;
      }
    }
  }

  private boolean isLoading(Tab tab) {
    return tab.isNavigating() || tab.isLoading() || loads.arePending();
  }

  private static boolean isQuiet(Activity activity) {
    return !activity.working()
        && !activity.needsFrame()
        && activity.nextTimer() == PageClock.NO_TIMER;
  }

  /** One wait, with its two budgets: real time, and skipped time. */
  private final class Wait {
    private long endsAt = deadline.spentMillis() + MAX_WAIT_MILLIS;
    private int skippable = wasRestless ? MAX_SKIPPED_WHEN_RESTLESS_MILLIS : MAX_SKIPPED_MILLIS;
    private boolean stirred = true;
    private boolean gaveUpOnLoads;

    boolean isOver() {
      return skippable <= 0 || isLate();
    }

    boolean isLate() {
      return deadline.spentMillis() >= endsAt;
    }

    void retake(Activity after) {
      skippable -= RETAKE_COST_MILLIS;
      stirred = after.changed();
    }

    /** Returns true when the page is quiet or the wait is over, and false if a dialog opens. */
    boolean untilQuiet() throws InterruptedException {
      int skip = 0;
      while (!dialogs.isOpen()) {
        Tab tab = tabs.shown();
        if (tab.isNavigating()) {
          awaitDocument(tab);
          skip = 0;
          continue;
        }
        boolean wasLoading = isLoading(tab);
        Activity activity = clock.advance(tab, wasLoading ? 0 : skip, stirred || wasLoading);
        stirred = activity.changed();
        skip = 0;
        if (tab.isOutOfReach() || tab.isNavigating() || !tab.equals(tabs.shown())) {
          stirred = true;
        } else if (isLate()) {
          giveUpOnLoads(tab);
          return true;
        } else if (wasLoading || isLoading(tab)) {
          deadline.within(KEEP_AWAKE_MILLIS, () -> !isLoading(tab) || tab.isOutOfReach());
          stirred = true;
        } else if (isQuiet(activity) || skippable <= 0) {
          return true;
        } else {
          skip = step(tab, activity);
        }
      }
      return false;
    }

    /** Does what the page is waiting for, or returns the time to skip to its next timer. */
    private int step(Tab tab, Activity activity) throws InterruptedException {
      if (activity.needsFrame()) {
        skippable -= FRAME_COST_MILLIS;
        camera.draw(tab);
      }
      if (activity.working()) {
        deadline.within(POLL_MILLIS, tab::isOutOfReach);
      } else if (activity.nextTimer() == PageClock.NO_TIMER) {
        return 0;
      } else if (activity.nextTimer() > activity.spare()) {
        int slice = Math.min(activity.nextTimer(), KEEP_AWAKE_MILLIS);
        skippable -= slice;
        deadline.within(slice, tab::isOutOfReach);
      } else {
        skippable -= Math.max(TIMER_COST_MILLIS, activity.nextTimer());
        return activity.nextTimer();
      }
      return 0;
    }

    private void awaitDocument(Tab tab) throws InterruptedException {
      long left = MAX_NAVIGATION_MILLIS - deadline.spentMillis();
      if (!deadline.within(left, () -> !tab.isNavigating() || tab.isOutOfReach())) {
        tab.await(tab.send("Page.stopLoading"));
        giveUpOnLoads(tab);
      }
      endsAt = Math.min(deadline.spentMillis() + MAX_WAIT_MILLIS, MAX_NAVIGATION_MILLIS);
      stirred = true;
    }

    private void giveUpOnLoads(Tab tab) {
      gaveUpOnLoads |= isLoading(tab);
      tab.forgetLoads();
      loads.forget();
    }
  }
}
