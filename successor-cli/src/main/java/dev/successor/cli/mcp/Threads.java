package dev.successor.cli.mcp;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The server's background threads, none of which keeps the process alive. */
final class Threads {
  static final Executor POOL = Executors.newCachedThreadPool(Threads::daemon);

  private Threads() {}

  static Thread daemon(Runnable work) {
    var thread = new Thread(work, "successor-mcp");
    thread.setDaemon(true);
    return thread;
  }

  static void after(Duration delay, Runnable work) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, POOL).execute(work);
  }
}
