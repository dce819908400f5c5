package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Reply;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Draws frames in a browser that draws only on request: for a step at once, and in between at a
 * display's pace whenever the page wants one. Only one is drawn at a time, since two, in any tabs,
 * crash the compositor. Thread-safe.
 */
final class Frames {
  private static final Logger LOG = LoggerFactory.getLogger(Frames.class);

  private static final int FRAME_MILLIS = 16;
  // For whatever needs a frame and was not noticed by the page's script.
  private static final int IDLE_MILLIS = 500;
  private static final int PATIENCE_MILLIS = 2_000;
  private static final int MAX_PATIENCE_MILLIS = 6_000;

  private final Tabs tabs;
  private final Deadline deadline;
  private final ScheduledExecutorService timer;

  private volatile Optional<Frame> last = Optional.empty();
  private @Nullable ScheduledFuture<?> next;
  private boolean isWanted;
  private boolean isReserved;
  private @Nullable Frame lost;
  private int patience = PATIENCE_MILLIS;

  /** A frame that was asked for at a time, in nanoseconds. */
  record Frame(Tab tab, Reply reply, long began) {
    /** Tells whether it has ended, or will not for now: a dialog stops a frame. */
    boolean isOver() {
      return reply.isDone() || tab.isStopped();
    }
  }

  Frames(Tabs tabs, Deadline deadline, ScheduledExecutorService timer) {
    this.tabs = tabs;
    this.deadline = deadline;
    this.timer = timer;
  }

  /** Starts drawing between steps. */
  synchronized void start() {
    drawIn(IDLE_MILLIS);
  }

  synchronized void on(Signal signal) {
    boolean isShown = tabs.front().filter(t -> t.session().equals(signal.session())).isPresent();
    if (signal.kind().equals("frame") && isShown && next != null && !isWanted) {
      isWanted = true;
      long sinceLast = millisSinceLast();
      // A step that is under way will often draw sooner, and then this frame is not needed.
      drawIn(sinceLast < FRAME_MILLIS ? FRAME_MILLIS - sinceLast : FRAME_MILLIS);
    }
  }

  /** Lets the frame in progress end, and keeps the next one for {@link #begin}. */
  void reserve(Tab tab) throws InterruptedException {
    synchronized (this) {
      if (isReserved) {
        return;
      }
      isReserved = true;
    }
    Optional<Frame> before = last;
    if (before.isPresent() && before.get().tab().equals(tab)) {
      await(before.get());
    } else if (before.isPresent()) {
      deadline.within(PATIENCE_MILLIS, before.get().reply()::isDone);
    }
  }

  /** Begins a frame for a step. */
  Frame begin(Tab tab, Map<String, ?> params) throws InterruptedException {
    reserve(tab);
    synchronized (this) {
      isReserved = false;
      return send(tab, params);
    }
  }

  boolean isLatest(Frame frame) {
    return last.equals(Optional.of(frame));
  }

  void await(Frame frame) throws InterruptedException {
    await(frame, () -> false);
  }

  /**
   * Waits a bounded time for a frame, or until enough of it is done. Chromium can lose one, and
   * then draws no other until the window has been hidden and shown again.
   */
  void await(Frame frame, BooleanSupplier isEnough) throws InterruptedException {
    BooleanSupplier done = () -> frame.isOver() || isEnough.getAsBoolean();
    if (frame.equals(lost) || deadline.within(patience, done)) {
      return;
    }
    // A page that is busy with a script has not lost its frame.
    Tab tab = frame.tab();
    tab.await(tab.send("Runtime.evaluate", Map.of("expression", "0")));
    if (!deadline.within(PATIENCE_MILLIS / 2, done)) {
      LOG.warn("A frame did not come within {} ms, so its window is shown anew", patience);
      lost = frame;
      // It may only have been slow, and then the next needs longer.
      patience = Math.min(patience + PATIENCE_MILLIS, MAX_PATIENCE_MILLIS);
      tab.setHidden(true);
      deadline.within(PATIENCE_MILLIS, frame::isOver);
      tab.setHidden(false);
    }
  }

  private synchronized void drawUnasked() {
    boolean isFree = !isReserved && last.map(frame -> frame.reply().isDone()).orElse(true);
    Optional<Tab> tab = tabs.front().filter(t -> !t.isStopped() && !t.pageWorlds().isEmpty());
    if (isFree && tab.isPresent()) {
      send(tab.get(), Map.of());
    } else {
      drawIn(isWanted && millisSinceLast() < PATIENCE_MILLIS ? FRAME_MILLIS / 4 : IDLE_MILLIS);
    }
  }

  private Frame send(Tab tab, Map<String, ?> params) {
    var frame =
        new Frame(tab, tab.send("HeadlessExperimental.beginFrame", params), System.nanoTime());
    last = Optional.of(frame);
    isWanted = false;
    drawIn(IDLE_MILLIS);
    return frame;
  }

  private long millisSinceLast() {
    return last.map(frame -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - frame.began()))
        .orElse(Long.MAX_VALUE);
  }

  private void drawIn(long millis) {
    if (next != null) {
      next.cancel(false);
    }
    next = timer.schedule(this::drawUnasked, millis, TimeUnit.MILLISECONDS);
  }
}
