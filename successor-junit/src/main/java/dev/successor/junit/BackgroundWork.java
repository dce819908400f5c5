package dev.successor.junit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Does each task on a thread of its own. Closing waits for all, and fails if one did. */
final class BackgroundWork implements Executor, AutoCloseable {
  private CompletableFuture<Void> all = CompletableFuture.completedFuture(null);

  @Override
  public synchronized void execute(Runnable task) {
    all =
        CompletableFuture.allOf(
            all,
            CompletableFuture.runAsync(task, it -> new Thread(it, "successor-cleanup").start()));
  }

  @Override
  public synchronized void close() {
    all.join();
  }
}
