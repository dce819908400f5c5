package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.network.AnswerStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Passes answers to {@code fetch} on as they come. The browser takes only whole answers, so it gets
 * the head with no body, and the stand-in in the page claims the rest by a ticket in the status
 * text. Cookies, redirects and CORS thus stay the browser's: a page that may not read an answer
 * never sees its ticket. Thread-safe.
 */
final class Streams {
  private static final String TICKET = "Stream-";
  private static final int UNCLAIMED_SECONDS = 60;
  private static final int FIRST_PIECES_MILLIS = 100;
  private static final int EVENTS_HEAD_MILLIS = 500;
  // How many pieces the page may have yet to read.
  private static final int WINDOW = 16;
  private static final int MAX_FETCHES = 20_000;

  private final Loads loads;
  private final Notes notes;
  private final ScheduledExecutorService timer;
  private final Executor threads;
  private final Set<String> fetches = ConcurrentHashMap.newKeySet();
  private final Map<String, Relay> unclaimed = new ConcurrentHashMap<>();
  private final Map<PageEnd, Relay> claimed = new ConcurrentHashMap<>();

  /** One answer, and the room that the page has for it. */
  private record Relay(AnswerStream stream, String url, boolean isPoll, Semaphore window) {
    void close() {
      stream.close();
      window.release();
    }
  }

  Streams(Loads loads, Notes notes, ScheduledExecutorService timer, Executor threads) {
    this.loads = loads;
    this.notes = notes;
    this.timer = timer;
    this.threads = threads;
  }

  /** Learns which requests are calls to {@code fetch}, the only ones that the stand-in sees. */
  void on(Event event) {
    switch (event.method()) {
      case "Network.requestWillBeSent" -> {
        if (event.text("/type").equals("Fetch")) {
          // The browser does not always say when it is done with one.
          if (fetches.size() >= MAX_FETCHES) {
            fetches.clear();
          }
          fetches.add(event.id("/requestId"));
        }
      }
      case "Network.loadingFinished", "Network.loadingFailed" ->
          fetches.remove(event.id("/requestId"));
      default -> {}
    }
  }

  /** Lets a request be answered with a stream. One for events is not waited for long. */
  void allow(PausedRequest paused) {
    paused.takeStreamIf(() -> fetches.contains(paused.load()));
    if (paused.request().header("Accept").filter("text/event-stream"::equals).isPresent()
        && !paused.request().isWrite()) {
      loads.expect(paused.load(), EVENTS_HEAD_MILLIS);
    }
  }

  /** Keeps an answer for the page that asked, and returns the status text that claims it. */
  String offer(AnswerStream stream, String url, boolean isPoll) {
    String ticket = TICKET + UUID.randomUUID();
    unclaimed.put(ticket, new Relay(stream, url, isPoll, new Semaphore(WINDOW)));
    Runnable expire = () -> Optional.ofNullable(unclaimed.remove(ticket)).ifPresent(Relay::close);
    var unused = timer.schedule(expire, UNCLAIMED_SECONDS, TimeUnit.SECONDS);
    return ticket;
  }

  /** Does what the stand-in asks, if that is about a stream. */
  void on(PageEnd page, StandInCall call) {
    Optional<Relay> known = Optional.ofNullable(claimed.get(page));
    switch (call.verb()) {
      case "claim" -> claim(page, call.first());
      case "more" -> known.map(Relay::window).ifPresent(window -> widen(window, call.amount()));
      // A page that waits for the whole of an answer is still loading.
      case "whole" -> known.filter(relay -> !relay.isPoll()).ifPresent(unused -> awaitEnd(page));
      case "cancel" -> cancel(page);
      default -> {}
    }
  }

  /** Closes the streams of a document or worker that has gone. */
  void abandon(Realm realm) {
    claimed.keySet().stream().filter(page -> page.realm().equals(realm)).forEach(this::cancel);
  }

  private synchronized void claim(PageEnd page, String ticket) {
    Relay relay = claimed.containsKey(page) ? null : unclaimed.remove(ticket);
    if (relay == null) {
      page.tell("error");
      return;
    }
    claimed.put(page, relay);
    if (!relay.isPoll()) {
      loads.expect(page.load(), FIRST_PIECES_MILLIS);
    }
    threads.execute(() -> pump(page, relay));
  }

  private synchronized void awaitEnd(PageEnd page) {
    if (claimed.containsKey(page)) {
      loads.routed(page.load());
    }
  }

  private synchronized void cancel(PageEnd page) {
    Optional.ofNullable(claimed.remove(page)).ifPresent(Relay::close);
    loads.finished(page.load());
  }

  private void pump(PageEnd page, Relay relay) {
    try {
      while (true) {
        relay.window().acquire();
        Optional<byte[]> piece = relay.stream().next();
        if (piece.isEmpty() || !claimed.containsKey(page)) {
          break;
        }
        page.tell("piece", new ByteArrayInputStream(piece.get()));
      }
      page.tell("end");
    } catch (IOException e) {
      if (claimed.containsKey(page)) {
        notes.add(Note.Kind.READ_REFUSED, relay.url() + " could not be read: " + e.getMessage());
        page.tell("error");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      cancel(page);
    }
  }

  private static void widen(Semaphore window, int pieces) {
    window.release(Math.max(0, Math.min(pieces, WINDOW - window.availablePermits())));
  }
}
