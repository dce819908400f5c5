package dev.successor.browser.network;

import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Gives every exchange a deadline and a way to be stopped. Name resolution and socket reads ignore
 * interrupts, so each exchange has a thread of its own, and the caller only waits. Thread-safe.
 */
final class Transport implements AutoCloseable {
  private final Network network;
  private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Transport(Network network) {
    this.network = network;
  }

  /** Sends a request once, and returns its whole answer, charged to the allowance. */
  PageResponse send(Outbound request, Allowance allowance) throws Refusal, InterruptedException {
    return send(request, allowance, status -> {});
  }

  /** Does the same, and however that ends reports once what status the server gave, if any. */
  PageResponse send(Outbound request, Allowance allowance, Consumer<OptionalInt> ended)
      throws Refusal, InterruptedException {
    var exchange = new Exchange(network, request, allowance);
    var task = new FutureTask<>(exchange::run);
    running.add(task);
    try {
      requireOpen();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      var thread = new Thread(task, "successor-exchange");
      thread.setDaemon(true);
      thread.start();
      PageResponse response = task.get(allowance.time().toMillis(), TimeUnit.MILLISECONDS);
      allowance.charge(response.body().length);
      return response;
    } catch (TimeoutException e) {
      throw Refusal.failed(
          "the answer was not complete within " + allowance.time().toSeconds() + " seconds");
    } catch (CancellationException e) {
      throw Refusal.failed("the run ended before the answer came");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : unexpected(e);
    } finally {
      running.remove(task);
      task.cancel(true);
      exchange.abort();
      ended.accept(exchange.status());
    }
  }

  void requireOpen() throws Refusal {
    if (closed) {
      throw Refusal.forbidden("the run has ended");
    }
  }

  @Override
  public void close() {
    closed = true;
    running.forEach(task -> task.cancel(true));
  }

  // Only the type is named: a parser's message may quote the server.
  private static Refusal unexpected(ExecutionException e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    return Refusal.failed("the exchange failed with " + cause.getClass().getSimpleName());
  }
}
