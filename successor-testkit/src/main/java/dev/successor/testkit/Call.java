package dev.successor.testkit;

import dev.successor.internal.Daemons;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** A call to the part under test, on a thread of its own so that a test can outwait it. */
final class Call<T> implements AutoCloseable {
  /** How long a contract waits for what should be prompt. It allows for a very busy machine. */
  static final Duration PATIENCE = Duration.ofSeconds(20);

  private final FutureTask<T> task;
  private final Thread thread;

  Call(Callable<T> work) {
    task = new FutureTask<>(work);
    thread = startThread(task);
  }

  static Thread startThread(Runnable work) {
    return Daemons.start("successor-testkit", work);
  }

  /** Waits for a condition, and fails with the duty if it does not come true. */
  static void await(Duration patience, String duty, BooleanSupplier condition)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new AssertionError(duty + ", but that had not happened after " + patience);
      }
      Thread.sleep(5);
    }
  }

  boolean hasEnded() {
    return task.isDone();
  }

  /** Gives the call a moment to start waiting. One that waits on a socket gives no sign of it. */
  void awaitBlocked() throws InterruptedException {
    for (int i = 0; i < 400 && thread.getState() == Thread.State.RUNNABLE; i++) {
      Thread.sleep(5);
    }
  }

  /** Waits for the call to end, and returns what it threw, if anything. */
  Optional<Throwable> awaitEnd(Duration patience, String duty) throws InterruptedException {
    await(patience, duty, task::isDone);
    try {
      task.get();
      return Optional.empty();
    } catch (ExecutionException e) {
      return Optional.ofNullable(e.getCause());
    }
  }

  /** Waits for the call to return, and fails with the duty if it does not. */
  T awaitResult(Duration patience, String duty) throws InterruptedException {
    await(patience, duty, task::isDone);
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw new AssertionError(duty + ", but the call threw", e.getCause());
    }
  }

  void interrupt() {
    thread.interrupt();
  }

  @Override
  public void close() {
    interrupt();
  }
}
