package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Calls into a host's SPI on another thread, so that the run can walk away from it. */
enum ForeignCall {
  SUPPLIER("the supplier", ErrorCode.PROVIDER_FAILED),
  DECIDER("the decider", ErrorCode.PROVIDER_FAILED),
  COMPUTER("the computer", ErrorCode.COMPUTER_FAILED),
  CLEANUP("removing the computer", ErrorCode.CLEANUP_FAILED),
  AUTHORITY("the authority", ErrorCode.DENIED),
  OURSELVES("Successor", ErrorCode.INTERNAL_ERROR);

  private static final long POLL_MILLIS = 100;
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          work -> {
            var thread = new Thread(work, "successor-call");
            thread.setDaemon(true);
            return thread;
          });

  private final String subject;
  private final ErrorCode code;

  ForeignCall(String subject, ErrorCode code) {
    this.subject = subject;
    this.code = code;
  }

  /** Makes a call that must not be abandoned, on this thread. */
  <T> T now(Callable<T> call) {
    try {
      return present(call.call());
    } catch (Exception e) {
      throw failure(e);
    }
  }

  /** Takes a step whose failure must not keep later steps from being taken. */
  Optional<SuccessorException> attempt(Runnable step) {
    try {
      step.run();
      return Optional.empty();
    } catch (RuntimeException | Error e) {
      return Optional.of(failure(e));
    }
  }

  /** Makes a call, and interrupts and abandons it as soon as the repeated check throws. */
  <T> T await(Callable<T> call, Runnable check) {
    Future<T> result = THREADS.submit(call);
    try {
      while (true) {
        try {
          return present(result.get(POLL_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException stillWaiting) {
          check.run();
        }
      }
    } catch (ExecutionException e) {
      throw failure(e.getCause() == null ? e : e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SuccessorException(code, "the wait for " + subject + " was interrupted");
    } finally {
      result.cancel(true);
    }
  }

  /** Returns a check that also fails once some time has passed. */
  Runnable within(Duration timeout, Runnable check) {
    long start = System.nanoTime();
    return () -> {
      check.run();
      if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
        throw new SuccessorException(
            code, subject + " did not answer within " + timeout.toMillis() + " ms");
      }
    };
  }

  /** Returns a failure that is safe to record. A foreign message may quote a key, so it is not. */
  SuccessorException failure(Throwable thrown) {
    if (thrown instanceof SuccessorException e) {
      return e;
    }
    var failure =
        new SuccessorException(code, subject + " failed with " + thrown.getClass().getName());
    failure.setStackTrace(thrown.getStackTrace());
    LoggerFactory.getLogger(ForeignCall.class).warn("Unexpected failure", failure);
    return failure;
  }

  private <T> T present(T answer) {
    if (answer == null) {
      throw new SuccessorException(code, subject + " returned null");
    }
    return answer;
  }
}
