package dev.successor.tools;

import dev.successor.api.ErrorCode;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Daemons;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works on calls one at a time, in the order made, since a model may send several at once and means
 * them in that order. Thread-safe.
 */
final class CallQueue {
  static final Executor THREADS = Executors.newCachedThreadPool(Daemons.named("successor-tool"));

  private static final int MAX_CALLS = 32;
  private static final long WAIT_SECONDS = 30;
  private static final long CLOSE_WAIT_SECONDS = 3;

  private final Function<Call, ToolResult> worker;
  private final Runnable abandonSession;
  private final Deque<Call> waiting = new ArrayDeque<>();
  private volatile @Nullable Call running;
  private CompletableFuture<?> drained = CompletableFuture.completedFuture(null);
  private boolean closed;

  // What cancelled calls did, which their caller has yet to hear. Only the working thread uses it.
  private String untold = "";

  /**
   * @param worker does a call, and does not throw
   * @param abandonSession ends whatever a call may be waiting for
   */
  CallQueue(Function<Call, ToolResult> worker, Runnable abandonSession) {
    this.worker = worker;
    this.abandonSession = abandonSession;
  }

  /** Gives a call its place, or throws why it can have none. */
  synchronized void add(Call call) {
    if (closed) {
      throw conflict("these tools have been closed");
    }
    // A subtask may take minutes, so nothing waits for one.
    boolean behindSubtask =
        unfinished().anyMatch(each -> each.is(Tool.Name.RUN) && !each.isCancelled());
    boolean closes = call.is(Tool.Name.CLOSE);
    if (waiting.size() >= (closes ? MAX_CALLS + 1 : MAX_CALLS) || (behindSubtask && !closes)) {
      throw busy();
    }
    if (unfinished().findAny().isPresent()) {
      long seconds = !closes ? WAIT_SECONDS : behindSubtask ? 0 : CLOSE_WAIT_SECONDS;
      CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS, THREADS)
          .execute(() -> stopWaiting(call));
    }
    waiting.add(call);
    drained = drained.whenCompleteAsync((done, failure) -> workOnNext(), THREADS);
  }

  /** Passes a step of the session on to the call that caused it, if that is still running. */
  void tell(Progress progress) {
    Optional.ofNullable(running).ifPresent(call -> call.tell(progress));
  }

  /** Cancels every call and takes no more. The future completes when none is running. */
  synchronized CompletableFuture<?> close() {
    closed = true;
    unfinished().forEach(Call::cancel);
    return drained;
  }

  private void workOnNext() {
    Call call = takeNext();
    if (call == null) {
      return;
    }
    if (call.isCancelled()) {
      finish(call, Results.error(conflict("the call was cancelled before it began")));
      return;
    }
    ToolResult result;
    try {
      result = worker.apply(call);
    } catch (Error e) {
      running = null;
      call.result().completeExceptionally(e);
      throw e;
    }
    List<Call> skipped = result.isError() && !call.isCancelled() ? takeDependents() : List.of();
    if (finish(call, result.noting(untold))) {
      untold = "";
    } else if (!result.textWithoutPage().isEmpty()) {
      String heading = "[cancelled \"" + call.tool() + "\", which got this far]";
      untold = ToolResult.lines(untold, heading, result.textWithoutPage());
    }
    String why = "nothing was done, because the " + call.tool() + " before this call failed";
    skipped.forEach(each -> each.result().complete(Results.error(conflict(why))));
  }

  private synchronized @Nullable Call takeNext() {
    running = waiting.poll();
    return running;
  }

  /** Takes the waiting calls that would act: they were made in the belief that all went well. */
  private synchronized List<Call> takeDependents() {
    List<Call> dependents =
        waiting.stream()
            .filter(each -> each.tool().isDestructive() && !each.is(Tool.Name.CLOSE))
            .toList();
    waiting.removeAll(dependents);
    return dependents;
  }

  /** Tells whether the caller still wanted the result. */
  private boolean finish(Call call, ToolResult result) {
    running = null;
    return call.result().complete(result);
  }

  private void stopWaiting(Call call) {
    boolean closes = call.is(Tool.Name.CLOSE);
    synchronized (this) {
      if (!waiting.contains(call) || call.isCancelled()) {
        return;
      }
      if (closes) {
        unfinished().takeWhile(each -> !each.equals(call)).forEach(Call::cancel);
      }
    }
    if (closes) {
      abandonSession.run();
    } else {
      giveUp(call);
    }
  }

  private void giveUp(Call call) {
    List<Call> refused = new ArrayList<>();
    synchronized (this) {
      if (waiting.remove(call)) {
        refused.add(call);
        refused.addAll(call.tool().isReadOnly() ? List.of() : takeDependents());
      }
    }
    refused.forEach(each -> each.result().complete(Results.error(busy())));
  }

  private Stream<Call> unfinished() {
    return Stream.concat(Stream.ofNullable(running), waiting.stream());
  }

  private static SuccessorException busy() {
    return conflict("another call is using the browser; wait for it, or call computer_close");
  }

  private static SuccessorException conflict(String message) {
    return new SuccessorException(ErrorCode.CONFLICT, message);
  }
}
