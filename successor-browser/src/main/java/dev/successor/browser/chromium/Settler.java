package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.api.Observation;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Waits in real time for the shown tab to come to rest, and observes it. A screenshot counts as
 * settled only if the page did nothing more because of it.
 */
final class Settler {
  static final int MAX_WAIT_MILLIS = 5_000;

  // However often a page loads anew, this leaves the rest of a call's time for a picture.
  private static final int LAST_CHANCE_MILLIS = 20_000;
  private static final int MAX_BUSY_MILLIS = 3_000;
  private static final int MAX_BUSY_AGAIN_MILLIS = 600;
  private static final int MAX_RETAKES = 3;
  private static final int WAIT_ACTION_MILLIS = 1_000;
  // A timer may be cleared, or a request begin, while another is awaited.
  private static final int LOOK_AGAIN_MILLIS = 100;
  private static final int POLL_MILLIS = 4;

  private final Tabs tabs;
  private final Loads loads;
  private final OpenRequests requests;
  private final Dialogs dialogs;
  private final Messages messages;
  private final Camera camera;
  private final Deadline deadline;
  private final Notes notes;
  private final boolean readsFrames;

  private Optional<byte[]> lastPng = Optional.empty();
  private String lastText = "";
  private boolean neverRested;
  private boolean restedAtOnce;

  Settler(
      Tabs tabs,
      Loads loads,
      OpenRequests requests,
      Dialogs dialogs,
      Messages messages,
      Camera camera,
      Deadline deadline,
      Notes notes,
      boolean readsFrames) {
    this.tabs = tabs;
    this.loads = loads;
    this.requests = requests;
    this.dialogs = dialogs;
    this.messages = messages;
    this.camera = camera;
    this.deadline = deadline;
    this.notes = notes;
    this.readsFrames = readsFrames;
  }

  /** Returns the view of the page at rest or at the end of the wait, unless a dialog opens. */
  Optional<Observation.Builder> observe() throws InterruptedException {
    var wait = new Wait();
    int retakes = neverRested ? 1 : MAX_RETAKES;
    // A page that needed no wait last time is photographed first, and asked meanwhile.
    for (boolean isHasty = restedAtOnce && wait.seemsNeedless();
        isHasty || wait.untilQuiet();
        isHasty = false) {
      Tab tab = tabs.shown();
      int documents = tab.documents();
      Consumer<Notes> missedMessages = messages.beforePicture();
      Camera.Shot shot = camera.shoot(tab);
      var reading = new PageText(tab, readsFrames);
      Activity after = Activity.of(tab, notes);
      String text = tab.isNavigating() ? lastText : reading.await();
      Optional<byte[]> png = shot.await();
      if (tab.isStopped() || !tab.equals(tabs.shown())) {
        continue;
      }
      boolean isLeaving = tab.isNavigating() || tab.documents() != documents;
      if (isLeaving && !tab.isStalled() && !isLastChance()) {
        continue;
      }
      if (png.isEmpty() && !givesUpOnPicture(tab, wait)) {
        continue;
      }
      boolean isOutdated = camera.hasShotLatestFrame() ? after.undrawn() : after.changed();
      boolean quiet = !isLeaving && !isOutdated && after.isQuiet() && !isLoading(tab);
      if (quiet || isLeaving || png.isEmpty() || wait.isOver() || (!isHasty && retakes-- == 0)) {
        restedAtOnce = quiet && !wait.wasNeeded && camera.hasShotLatestFrame();
        neverRested = !quiet && !isLeaving;
        missedMessages.accept(notes);
        return Optional.of(
            view(tab, png, text)
                .settled(quiet && png.isPresent() && !wait.gaveUpOnLoads && !after.restless()));
      }
      wait.wasNeeded = true;
    }
    requests.notePendingWrites();
    return Optional.empty();
  }

  /** Lets the page come to rest in the middle of an action. */
  void pause() throws InterruptedException {
    var wait = new Wait();
    wait.untilQuiet();
    neverRested |= wait.isOver();
  }

  /**
   * Lets a second pass, and more for a timer that is nearly due, a page or the answer to a write.
   */
  void pass() throws InterruptedException {
    deadline.within(WAIT_ACTION_MILLIS, dialogs::isOpen);
    Tab tab = tabs.shown();
    int lastTimer = Activity.of(tab, notes).lastLongTimer();
    deadline.within(lastTimer <= WAIT_ACTION_MILLIS / 2 ? lastTimer : 0, tab::isStopped);
    deadline.within(
        MAX_WAIT_MILLIS - WAIT_ACTION_MILLIS,
        () -> tab.isStopped() || !(tab.isNavigating() || requests.hasPendingWrite()));
  }

  /** Tells whether to make do with the last picture, and otherwise prepares for another try. */
  private boolean givesUpOnPicture(Tab tab, Wait wait) throws InterruptedException {
    if (wait.isLate() || tab.isStalled()) {
      // A tab whose page never came draws nothing.
      boolean wasClosed = tab.isBlank() && !tab.isNavigating() && tabs.close(tab);
      if (!wasClosed && lastPng.isPresent() && (tab.isStalled() || wait.latePictures >= 2)) {
        return true;
      }
      if (!wasClosed && wait.latePictures++ == 0 && !tab.isNavigating()) {
        camera.renewSurface(tab);
      }
    }
    deadline.within(POLL_MILLIS, dialogs::isOpen);
    return false;
  }

  private Observation.Builder view(Tab tab, Optional<byte[]> png, String text) {
    if (png.isEmpty()) {
      notes.add(
          Note.Kind.SCREENSHOT_STALE, "The browser drew nothing, so this is the last screenshot.");
    }
    if (tab.isNavigating()) {
      notes.add(
          Note.Kind.LOAD_PENDING,
          "The tab is still waiting for "
              + tab.destination()
              + ". It shows the page that it is leaving, which takes no input. Wait for it.");
    }
    requests.notePendingWrites();
    tabs.announce(tab);
    lastPng = png.or(() -> lastPng);
    lastText = text;
    return Observation.builder(lastPng.orElseThrow()).url(tab.url()).text(text);
  }

  private boolean isLoading(Tab tab) {
    return tab.isNavigating() || tab.isLoading() || loads.arePending();
  }

  private boolean isLastChance() {
    return deadline.spentMillis() >= LAST_CHANCE_MILLIS;
  }

  /** One wait, of which only a part may go to the page's own timers, animations and tasks. */
  private final class Wait {
    private long endsAt = deadline.nowMillis() + MAX_WAIT_MILLIS;
    private long busyMillisLeft = neverRested ? MAX_BUSY_AGAIN_MILLIS : MAX_BUSY_MILLIS;
    private boolean gaveUpOnLoads;
    private boolean wasNeeded;
    private int latePictures;

    boolean seemsNeedless() {
      return !dialogs.isOpen() && tabs.isAnnounced() && !isLoading(tabs.shown());
    }

    boolean isOver() {
      return busyMillisLeft <= 0 || isLate();
    }

    boolean isLate() {
      return deadline.nowMillis() >= endsAt || isLastChance();
    }

    /** Returns true when the page is quiet or the wait is over, and false if a dialog opens. */
    boolean untilQuiet() throws InterruptedException {
      while (!dialogs.isOpen()) {
        Tab tab = tabs.shown();
        if (tab.isStalled() || isLastChance()) {
          return true;
        } else if (tab.isNavigating()) {
          awaitDocument(tab);
        } else if (isLoading(tab)) {
          awaitLoads(tab);
        } else if (hasRested(tab)) {
          return true;
        }
        wasNeeded = true;
      }
      return false;
    }

    private void awaitDocument(Tab tab) throws InterruptedException {
      deadline.until(() -> !tab.isNavigating() || tab.isOutOfReach() || isLastChance());
      endsAt = deadline.nowMillis() + MAX_WAIT_MILLIS;
      busyMillisLeft = MAX_BUSY_MILLIS;
    }

    private void awaitLoads(Tab tab) throws InterruptedException {
      deadline.until(
          () ->
              !isLoading(tab)
                  || isLate()
                  || tab.isNavigating()
                  || tab.isStopped()
                  || !tab.equals(tabs.shown()));
      if (isLate() && isLoading(tab) && !tab.isNavigating()) {
        gaveUpOnLoads = true;
        tab.forgetLoads();
        loads.forget();
      }
    }

    /** Tells whether the page is quiet or has had its time, and otherwise gives it a little. */
    private boolean hasRested(Tab tab) throws InterruptedException {
      long began = deadline.nowMillis();
      Activity activity = Activity.of(tab, notes);
      if (tab.isStopped() || tab.isNavigating() || !tab.equals(tabs.shown())) {
        return false;
      }
      if (isLate() || (!isLoading(tab) && (activity.isQuiet() || isOver()))) {
        return true;
      }
      if (activity.needsFrame()) {
        camera.draw(tab);
      }
      boolean isSoon = activity.working() || activity.needsFrame();
      int sleep = Math.min(Math.max(activity.next(), 1), isSoon ? POLL_MILLIS : LOOK_AGAIN_MILLIS);
      deadline.within(sleep, () -> tab.isStopped() || isLoading(tab));
      busyMillisLeft -= deadline.nowMillis() - began;
      return false;
    }
  }
}
