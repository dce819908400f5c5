package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.internal.Daemons;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The requests that have no answer yet. It gives each a thread, keeps slow ones from starving the
 * rest, and finds those that their pages have given up. Thread-safe.
 */
final class OpenRequests implements AutoCloseable {
  private static final int THREADS = 12;
  private static final int MAX_THREADS = 100;
  private static final int MAX_WAITING_BYTES = 40_000_000;
  private static final int SWEEP_MILLIS = 200;
  private static final int SLOW_MILLIS = 1_000;
  private static final int WRITES_FIRST_MILLIS = 1_000;

  private final Loads loads;
  private final Notes notes;
  private final ScheduledExecutorService timer;

  @SuppressWarnings("ErroneousThreadPoolConstructorChecker") // The sweep raises its core size.
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          THREADS,
          MAX_THREADS,
          5,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("successor-browser-request"),
          new ThreadPoolExecutor.DiscardPolicy());

  private final Polls polls = new Polls();
  private final Map<PausedRequest, Entry> open = new LinkedHashMap<>();
  private int bytes;
  private boolean isSweeping;

  /** What answers a request, on a thread of its own. */
  interface Handler {
    void answer(PausedRequest request) throws InterruptedException;
  }

  private static final class Entry {
    final long admitted = now();
    Optional<Polls.Series> series = Optional.empty();
    boolean isPoll;
    boolean isRunning;
  }

  OpenRequests(Loads loads, Notes notes, ScheduledExecutorService timer) {
    this.loads = loads;
    this.notes = notes;
    this.timer = timer;
    workers.allowCoreThreadTimeOut(true);
  }

  /** Queues a request unless too many are waiting, and tells whether it did. */
  synchronized boolean offer(PausedRequest paused, Handler handler) {
    if (bytes > 0 && paused.bytes() > MAX_WAITING_BYTES - bytes) {
      return false;
    }
    var entry = new Entry();
    if (paused.isScripted()) {
      entry.series = Optional.of(polls.begin(paused.request(), paused.frame(), entry.admitted));
      entry.isPoll = entry.series.get().isPoll();
    } else if (paused.isDocument()) {
      polls.noticePage(paused.frame());
    }
    bytes += paused.bytes();
    open.put(paused, entry);
    if (entry.isPoll) {
      loads.ignore(paused.load());
    } else {
      loads.routed(paused.load());
    }
    paused.whenLost(() -> loads.finished(paused.load()));
    workers.execute(() -> run(paused, entry, handler));
    sweepSoon();
    return true;
  }

  /** Takes the requests that follow for an answer to input. */
  synchronized void noticeInput() {
    polls.noticeInput();
  }

  /** Finds out at once whether a request whose load has failed was given up. */
  void probe(String load) {
    runningFor(0).stream().filter(each -> each.load().equals(load)).forEach(PausedRequest::probe);
  }

  synchronized boolean isPoll(PausedRequest paused) {
    Entry entry = open.get(paused);
    return entry != null && entry.isPoll;
  }

  /** Takes a request off the list as soon as its answer is known, before the page has that. */
  synchronized void markAnswered(PausedRequest paused) {
    Entry entry = open.remove(paused);
    if (entry != null) {
      entry.series.ifPresent(series -> series.end(now()));
    }
  }

  /** Tells whether a write that is no poll has yet to be answered. */
  synchronized boolean hasPendingWrite() {
    return writes().stream().anyMatch(write -> !isPoll(write));
  }

  void notePendingWrites() {
    for (PausedRequest write : writes()) {
      notes.add(
          Note.Kind.WRITE_PENDING,
          write.request().method()
              + " "
              + write.shortUrl()
              + " has no answer yet. Sending it again may do it twice.");
    }
  }

  /**
   * Gives the writes in progress a moment to leave before a new page ends them. In a browser with a
   * network they would have left at once.
   */
  void letWritesLeave() throws InterruptedException {
    long end = now() + WRITES_FIRST_MILLIS;
    for (PausedRequest write : writes()) {
      write.awaitDecision(end - now());
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }

  private synchronized List<PausedRequest> writes() {
    return open.keySet().stream().filter(each -> each.request().isWrite()).toList();
  }

  private void run(PausedRequest paused, Entry entry, Handler handler) {
    synchronized (this) {
      entry.isRunning = true;
    }
    if (now() - entry.admitted > SWEEP_MILLIS) {
      paused.probe();
    }
    try {
      handler.answer(paused);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      markAnswered(paused);
      synchronized (this) {
        bytes -= paused.bytes();
      }
    }
  }

  private synchronized void sweepSoon() {
    if (!isSweeping && !open.isEmpty()) {
      isSweeping = true;
      var unused = timer.schedule(this::sweep, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void sweep() {
    runningFor(SWEEP_MILLIS / 2).stream()
        .filter(each -> !each.isLost())
        .forEach(PausedRequest::probe);
    // Slow images mean a server that has enough to do. These may be held on purpose.
    long held =
        runningFor(SLOW_MILLIS).stream().filter(r -> r.isScripted() || r.isDocument()).count();
    workers.setCorePoolSize((int) Math.min(THREADS + held, MAX_THREADS));
    synchronized (this) {
      isSweeping = false;
      sweepSoon();
    }
  }

  private synchronized List<PausedRequest> runningFor(int millis) {
    long latest = now() - millis;
    return open.entrySet().stream()
        .filter(each -> each.getValue().isRunning && each.getValue().admitted <= latest)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
