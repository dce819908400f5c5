package dev.successor.browser.chromium;

import dev.successor.browser.network.Interest;
import dev.successor.browser.network.SiteSocket;
import java.io.ByteArrayInputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Carries one WebSocket between a page and its server, at the pace of the slower. Thread-safe. */
final class SocketRelay implements Interest {
  private static final int GOING_AWAY = 1001;
  // How many messages, or how many parts of this size, the page may have yet to handle.
  private static final int WINDOW = 16;
  private static final int PART_BYTES = 65_536;
  private static final int REPLY_MILLIS = 300;
  private static final int LAST_MESSAGES_MILLIS = 2_000;
  private static final int CLOSING_SECONDS = 30;

  private final PageEnd page;
  private final Loads loads;
  private final ScheduledExecutorService timer;
  private final Semaphore window = new Semaphore(WINDOW);
  private final CompletableFuture<Boolean> unwanted = new CompletableFuture<>();
  private final CompletableFuture<SiteSocket> opened = new CompletableFuture<>();

  SocketRelay(PageEnd page, Loads loads, ScheduledExecutorService timer) {
    this.page = page;
    this.loads = loads;
    this.timer = timer;
  }

  /** Relays an open socket until it ends, and tells how it did. */
  SiteSocket.Ending run(SiteSocket socket, Executor threads) throws InterruptedException {
    threads.execute(() -> write(socket));
    opened.complete(socket);
    // Many servers speak first.
    loads.expect(page.load(), REPLY_MILLIS);
    page.tell("open", socket.protocol());
    return socket.read(this::deliver);
  }

  /** Sends a message. If input prompted it, the step waits a moment for the server's reply. */
  void send(byte[] message, boolean isText, boolean isPrompted) {
    if (isPrompted) {
      loads.expect(page.load(), REPLY_MILLIS);
    }
    socket().ifPresent(socket -> socket.send(message, isText));
  }

  void refuseLargeMessage() {
    socket().ifPresent(SiteSocket::refuseLargeMessage);
    close(SiteSocket.NO_CODE, new byte[0]);
  }

  /** Closes the socket after what is queued, or keeps it from opening. */
  void close(int code, byte[] reason) {
    if (unwanted.complete(true)) {
      var unused = opened.thenAccept(socket -> closeInTime(socket, code, reason));
    }
  }

  /** Closes the socket of a page that has gone. A step waits a little for its last messages. */
  void abandon() {
    if (socket().filter(SiteSocket::hasUnsent).isPresent()) {
      loads.expect(page.load(), LAST_MESSAGES_MILLIS);
    } else {
      loads.finished(page.load());
    }
    close(GOING_AWAY, new byte[0]);
  }

  @Override
  public boolean isLost() {
    return unwanted.isDone();
  }

  @Override
  public void whenLost(Runnable task) {
    var unused = unwanted.thenRun(task);
  }

  @Override
  public boolean confirm() {
    return !isLost();
  }

  private Optional<SiteSocket> socket() {
    return opened.isDone() ? Optional.of(opened.join()) : Optional.empty();
  }

  private void closeInTime(SiteSocket socket, int code, byte[] reason) {
    socket.close(code, reason);
    var unused =
        timer.schedule(
            () -> socket.cut("the server did not answer the close"),
            CLOSING_SECONDS,
            TimeUnit.SECONDS);
  }

  private void write(SiteSocket socket) {
    var unreported = new AtomicInteger();
    try {
      socket.write(
          size -> {
            int count = unreported.incrementAndGet();
            if (!socket.hasUnsent() || size > PART_BYTES || count >= 4 * WINDOW) {
              page.tell("sent", unreported.getAndSet(0));
            }
          });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void deliver(byte[] message, boolean isText) throws InterruptedException {
    if (isLost()) {
      return;
    }
    int parts = Math.min(WINDOW, 1 + message.length / PART_BYTES);
    window.acquire(parts);
    // Before the page has it, since its handler may send something whose reply is awaited anew.
    loads.finished(page.load());
    page.tell("message", new ByteArrayInputStream(message), isText)
        .whenDone(() -> window.release(parts));
  }
}
