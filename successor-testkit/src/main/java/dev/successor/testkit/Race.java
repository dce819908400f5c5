package dev.successor.testkit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Function;

/** Starts some work on many threads at the same moment. */
final class Race {
  private Race() {}

  /** Returns each runner's result, in the runners' order. */
  static <T, R> List<R> among(List<T> runners, Function<T, R> work) {
    var start = new Phaser(runners.size());
    List<CompletableFuture<R>> results =
        runners.stream()
            .map(
                runner ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          start.arriveAndAwaitAdvance();
                          return work.apply(runner);
                        },
                        task -> new Thread(task).start()))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }
}
