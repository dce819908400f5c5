package dev.successor.macos.host;

import dev.successor.internal.Daemons;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Runs blocking work on a thread of its own, which never keeps the JVM alive. */
public final class Background {
  private Background() {}

  /** Starts the work. */
  public static <T> CompletableFuture<T> call(Callable<T> work) {
    var result = new CompletableFuture<T>();
    Daemons.start(
        "successor-mac",
        () -> {
          try {
            result.complete(work.call());
          } catch (Exception | Error e) {
            result.completeExceptionally(e);
          }
        });
    return result;
  }
}
