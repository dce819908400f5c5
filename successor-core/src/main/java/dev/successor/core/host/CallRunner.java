package dev.successor.core.host;

import static java.util.Objects.requireNonNullElse;

import dev.successor.api.SuccessorException;
import dev.successor.internal.Daemons;
import dev.successor.spi.ContextPropagator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Does one run's work on the host's executor, in the context of whoever last called the run. A call
 * has a thread of its own so that the run can walk away from it. Thread-safe.
 */
public final class CallRunner {
  private static final String MDC_KEY = "successor.run";
  private static final long CHECK_MILLIS = 100;
  private static final long START_SECONDS = 10;

  private final Executor executor;
  private final ContextPropagator propagator;
  private final String runId;
  private volatile UnaryOperator<Runnable> context;

  /** Starts in the calling thread's context. */
  public CallRunner(Executor executor, ContextPropagator propagator, String runId) {
    this.executor = executor;
    this.propagator = propagator;
    this.runId = runId;
    this.context = captureContext();
  }

  /** Returns the executor for a host that brings none. Its threads keep no JVM alive. */
  public static Executor defaultExecutor() {
    return Executors.newCachedThreadPool(Daemons.named("successor-run"));
  }

  /** Takes the calling thread's context, with the run's ID added to its MDC. */
  public UnaryOperator<Runnable> captureContext() {
    UnaryOperator<Runnable> hosts = HostPart.EXECUTOR.call(propagator::capture);
    Map<String, String> logging = new HashMap<>(currentMdc());
    logging.put(MDC_KEY, runId);
    return task ->
        hosts.apply(
            () -> {
              Map<String, String> before = currentMdc();
              MDC.setContextMap(logging);
              try {
                task.run();
              } finally {
                MDC.setContextMap(before);
              }
            });
  }

  /** Makes later calls in a context that was captured. */
  public void switchTo(UnaryOperator<Runnable> captured) {
    context = captured;
  }

  /** Calls a listener on this thread. Its failure is logged. */
  public void tell(Runnable listener) {
    HostPart.LISTENER
        .attempt(() -> context.apply(listener).run())
        .filter(failure -> failure.getCause() == null)
        .ifPresent(e -> LoggerFactory.getLogger(CallRunner.class).warn("A listener failed", e));
  }

  /** Makes a call, and interrupts and abandons it as soon as the repeated check throws. */
  public <T> T await(HostPart part, Callable<T> call, Runnable check) {
    var result = new FutureTask<T>(call);
    try {
      start(result);
      while (true) {
        try {
          T answer = result.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
          return part.call(() -> answer);
        } catch (TimeoutException stillWaiting) {
          check.run();
        }
      }
    } catch (ExecutionException e) {
      throw part.failure(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw part.failure("was being waited for when the thread was interrupted");
    } finally {
      result.cancel(true);
    }
  }

  /** Returns once a task is running on another thread, or throws if it never will. */
  public void start(Runnable task) {
    Thread caller = Thread.currentThread();
    var running = new CompletableFuture<Boolean>();
    Runnable handshake =
        () -> {
          if (running.complete(!Thread.currentThread().equals(caller)) && running.join()) {
            task.run();
          }
        };
    Optional<SuccessorException> refusal =
        HostPart.EXECUTOR.attempt(() -> executor.execute(context.apply(handshake)));
    if (refusal.isPresent()) {
      throw refusal.get();
    }
    if (!running.completeOnTimeout(false, START_SECONDS, TimeUnit.SECONDS).join()) {
      throw HostPart.EXECUTOR.failure(
          "must start each task at once on a thread of its own, as a cached pool does");
    }
  }

  private static Map<String, String> currentMdc() {
    return requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
  }
}
