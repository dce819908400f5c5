package dev.successor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lets threads go at one moment. */
final class Together {
  private Together() {}

  static <T> List<T> run(int threads, IntFunction<T> work) {
    var gun = new Phaser(threads);
    IntFunction<CompletableFuture<T>> starter =
        number ->
            CompletableFuture.supplyAsync(
                () -> {
                  gun.arriveAndAwaitAdvance();
                  return work.apply(number);
                },
                task -> new Thread(task).start());
    List<CompletableFuture<T>> started = IntStream.range(0, threads).mapToObj(starter).toList();
    return started.stream().map(CompletableFuture::join).toList();
  }
}
