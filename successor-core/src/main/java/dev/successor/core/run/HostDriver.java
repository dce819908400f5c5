package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Decider;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Does what the host's threads ask, in the order asked. While they ask nothing it keeps watch, so
 * that a stop or the deadline ends even a session that has been forgotten.
 */
final class HostDriver implements Driver {
  private static final long IDLE_MILLIS = 100;

  private sealed interface Request {}

  /** What a host's request works with, on the run's own thread. */
  record Tools(Batches batches, ControlDesk controls, DecisionDesk decisions) {}

  private record Work<T>(Function<Tools, T> job, CompletableFuture<T> result) implements Request {
    void doWith(Tools tools) {
      result.complete(job.apply(tools));
    }
  }

  private record Complete(String claim) implements Request {}

  private record Wake() implements Request {}

  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final CompletableFuture<Screen> ready = new CompletableFuture<>();
  private final Optional<Decider> decider;

  HostDriver(Optional<Decider> decider) {
    this.decider = decider;
  }

  /** Completes once the first view is taken, and never if the launch fails. */
  CompletableFuture<Screen> ready() {
    return ready;
  }

  /** Queues a job. Its result never comes if the run ends first, or if it throws, which ends it. */
  <T> CompletableFuture<T> submit(Function<Tools, T> job) {
    var work = new Work<>(job, new CompletableFuture<>());
    requests.add(work);
    return work.result();
  }

  void complete(String claim) {
    requests.add(new Complete(claim));
  }

  /** Makes an idle run look at its watch now. */
  void wake() {
    requests.add(new Wake());
  }

  @Override
  public String drive(Scene scene, Screen screen, Batches batches) {
    var controls = new ControlDesk(scene, screen, batches);
    var tools =
        new Tools(batches, controls, new DecisionDesk(scene, screen, batches, controls, decider));
    ready.complete(screen);
    while (true) {
      scene.watch().throwIfHalted();
      Request request = nextRequest();
      scene.watch().check();
      if (request instanceof Complete complete) {
        return complete.claim();
      } else if (request instanceof Work<?> work) {
        work.doWith(tools);
      } else {
        screen.flushTraffic();
      }
    }
  }

  private Request nextRequest() {
    try {
      Request request = requests.poll(IDLE_MILLIS, TimeUnit.MILLISECONDS);
      return request == null ? new Wake() : request;
    } catch (InterruptedException e) {
      // The flag stays clear: this thread has yet to write the receipt.
      throw new SuccessorException(ErrorCode.STOPPED, "the run's thread was interrupted");
    }
  }
}
