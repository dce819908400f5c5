package dev.successor.browser.network;

import dev.successor.internal.Daemons;
import dev.successor.spi.Traffic;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Gives every exchange a deadline and a way to be stopped. Name resolution and socket reads ignore
 * interrupts, so each exchange has a thread of its own, and the caller only waits. Thread-safe.
 */
final class Transport implements AutoCloseable {
  /** The most sockets and streams that may be open at once. */
  static final int MAX_OPEN = 128;

  private final Network network;
  private final Set<OpenConnection> open = ConcurrentHashMap.newKeySet();
  private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Transport(Network network) {
    this.network = network;
  }

  /**
   * Sends a read, and returns its whole answer, charged to the allowance. Its connection is closed
   * as soon as the page gives it up.
   */
  PageResponse read(Outbound request, Allowance allowance, Interest interest)
      throws Refusal, InterruptedException {
    return run(new Exchange(network, request, allowance, () -> false), allowance, interest);
  }

  /** Does the same for a host's server, whose answer may be a stream if the page takes one. */
  PageResponse readOrStream(Outbound request, Allowance allowance, Interest interest)
      throws Refusal, InterruptedException {
    var exchange = new Exchange(network, request, allowance, interest::takesStream);
    return run(exchange, allowance, interest);
  }

  /**
   * Sends a reserved write once, and reports once how that ended. A write that has left is heard
   * out even if its page is gone, or its effect would be unknown.
   */
  PageResponse write(Outbound request, Allowance allowance, Interest interest, Traffic.Write write)
      throws Refusal, InterruptedException {
    var exchange = new Exchange(network, request, allowance, interest::takesStream);
    String what = request.body().isPresent() ? "the write" : "the handshake";
    String whyNot = "the run ended first";
    try {
      if (!interest.confirm()) {
        throw Refusal.failed("the page gave it up first");
      }
      return run(exchange, allowance, Interest.LASTING);
    } catch (Refusal e) {
      whyNot = e.reason();
      // Whatever stopped the answer, the page must not be told that the write was forbidden.
      if (!exchange.hasLeft()) {
        throw Refusal.failed(what + " was not sent: " + whyNot);
      }
      OptionalInt status = exchange.status();
      throw Refusal.afterSending(
          status.isPresent()
              ? what + " was attempted once and got status " + status.getAsInt() + ", but " + whyNot
              : what + " was attempted once, and its effect is unknown: " + whyNot);
    } finally {
      if (exchange.hasLeft()) {
        write.ended(exchange.status());
      } else {
        write.notSent(whyNot);
      }
    }
  }

  private PageResponse run(Exchange exchange, Allowance allowance, Interest interest)
      throws Refusal, InterruptedException {
    var task = new FutureTask<>(exchange::run);
    interest.whenLost(() -> task.cancel(true));
    running.add(task);
    boolean staysOpen = false;
    try {
      requireOpen();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Daemons.start("successor-exchange", task);
      PageResponse response = task.get(allowance.time().toMillis(), TimeUnit.MILLISECONDS);
      allowance.charge(response.body().size());
      if (response.body().stream().isPresent()) {
        keep(response.body().stream().get().connection());
        staysOpen = true;
      }
      return response;
    } catch (TimeoutException e) {
      throw Refusal.failed(
          "the answer was not complete within " + allowance.time().toSeconds() + " seconds");
    } catch (CancellationException e) {
      throw Refusal.failed(
          (closed ? "the run ended" : "the page gave it up") + " before the answer came");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : unexpected(e);
    } finally {
      running.remove(task);
      task.cancel(true);
      if (!staysOpen) {
        exchange.abort();
      }
    }
  }

  private synchronized void keep(OpenConnection connection) throws Refusal {
    requireOpen();
    requireRoom();
    open.add(connection);
    connection.whenClosed(() -> open.remove(connection));
  }

  /** Refuses another socket or stream if too many are open. */
  void requireRoom() throws Refusal {
    if (open.size() >= MAX_OPEN) {
      throw Refusal.failed(MAX_OPEN + " sockets and streams are already open");
    }
  }

  void requireOpen() throws Refusal {
    if (closed) {
      throw Refusal.forbidden("the run has ended");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.forEach(OpenConnection::close);
    running.forEach(task -> task.cancel(true));
  }

  // Only the type is named: a parser's message may quote the server.
  private static Refusal unexpected(ExecutionException e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    return Refusal.failed("the exchange failed with " + cause.getClass().getSimpleName());
  }
}
