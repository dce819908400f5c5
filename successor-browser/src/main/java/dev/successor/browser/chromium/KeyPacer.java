package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Reply;

/**
 * Lets a page keep up with one action's keys, as it would with a person's: it may move the focus in
 * the next frame, or put the caret back in a short timer.
 */
final class KeyPacer {
  // A page that has needed no time for so many keys gets the rest without a wait for each.
  private static final int KEYS_IN_FLIGHT = 32;
  private static final int MAX_ROUNDS = 5;
  private static final int MAX_TIMER_MILLIS = 100;
  // An editor draws after every key, and at that pace a long text would take minutes.
  private static final int MAX_PACED_PROSE_MILLIS = 3_000;
  private static final int MAX_PACED_MILLIS = 20_000;
  // What each key adds to the step's time, so that a long text on a slow machine is no failure.
  private static final int KEY_MILLIS = 25;

  private final Camera camera;
  private final OpenRequests requests;
  private final Deadline deadline;
  private final Notes notes;

  private boolean isProse;
  private int quietKeys;
  private int inFlight;
  private long pacedMillis;

  KeyPacer(Camera camera, OpenRequests requests, Deadline deadline, Notes notes) {
    this.camera = camera;
    this.requests = requests;
    this.deadline = deadline;
    this.notes = notes;
  }

  /** Starts on an action's keys. */
  void begin() {
    pacedMillis = 0;
    quietKeys = 0;
  }

  /** Starts on a run of keys for a field. A field of one line may be unlike the one before. */
  void enter(boolean isMultiline) {
    isProse = isMultiline;
    quietKeys = isMultiline ? quietKeys : 0;
  }

  /** Waits for as long as the page needs after a key, and for all keys after the last of a run. */
  void after(Tab tab, Reply key, boolean isLast) throws InterruptedException {
    requests.noticeInput();
    inFlight++;
    boolean paces =
        quietKeys < KEYS_IN_FLIGHT
            && pacedMillis < (isProse ? MAX_PACED_PROSE_MILLIS : MAX_PACED_MILLIS);
    if (paces || isLast || inFlight == KEYS_IN_FLIGHT) {
      tab.await(key);
      deadline.credit((long) inFlight * KEY_MILLIS);
      inFlight = 0;
    }
    if (paces) {
      keepUp(tab);
    }
  }

  /** Lets the frames and short timers pass that the page has asked for since the last key. */
  void keepUp(Tab tab) throws InterruptedException {
    long began = deadline.nowMillis();
    quietKeys++;
    for (int round = 0; round < MAX_ROUNDS && !tab.isOutOfReach(); round++) {
      Activity activity = Activity.of(tab, notes);
      if (activity.needsFrame()) {
        camera.draw(tab);
      } else if (activity.nextForKey() != Activity.NEVER) {
        deadline.within(Math.min(activity.nextForKey() + 1, MAX_TIMER_MILLIS), tab::isOutOfReach);
      } else {
        break;
      }
      quietKeys = 0;
    }
    long took = deadline.nowMillis() - began;
    pacedMillis += took;
    deadline.credit(took);
  }
}
