package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Does what the host's threads ask, in the order asked. While they ask nothing it keeps watch, so
 * that a stop or the deadline ends even a session that has been forgotten.
 */
final class HostDriver implements Driver {
  private static final long IDLE_MILLIS = 100;

  private sealed interface Request {}

  private record Act(
      List<Action> batch, Optional<String> effectId, CompletableFuture<List<ActionResult>> results)
      implements Request {}

  private record Complete(String claim) implements Request {}

  private record Wake() implements Request {}

  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final CompletableFuture<Screen> ready = new CompletableFuture<>();

  /** Completes once the first view is taken, and never if the launch fails. */
  CompletableFuture<Screen> ready() {
    return ready;
  }

  /** Queues a batch. The results never come if the run ends before the batch is taken up. */
  CompletableFuture<List<ActionResult>> act(List<Action> batch, Optional<String> effectId) {
    var act = new Act(batch, effectId, new CompletableFuture<>());
    requests.add(act);
    return act.results();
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
    ready.complete(screen);
    while (true) {
      scene.watch().throwIfHalted();
      Request request = nextRequest();
      scene.watch().check();
      if (request instanceof Complete complete) {
        return complete.claim();
      } else if (request instanceof Act act) {
        act.results()
            .complete(batches.run(batches.nextTurn(), act.batch(), act.effectId()).results());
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
