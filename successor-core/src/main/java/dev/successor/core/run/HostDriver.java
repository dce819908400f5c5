package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Plan;
import dev.successor.spi.Decider;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Does what the host's threads ask, in the order asked. While they ask nothing it keeps watch, so
 * that a stop or the deadline ends even a session that has been forgotten.
 */
final class HostDriver implements Driver {
  private static final long IDLE_MILLIS = 100;

  private sealed interface Request {}

  /** What a host's request works with, on the run's own thread. */
  record Tools(
      RecordedComputer computer, ActionRunner actions, StepRunner steps, SubtaskRunner subtasks) {}

  private record Work<T>(Function<Tools, T> job, CompletableFuture<T> result) implements Request {
    void doWith(Tools tools) {
      result.complete(job.apply(tools));
    }
  }

  private record Complete(String claim) implements Request {}

  private record Wake() implements Request {}

  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final CompletableFuture<RecordedComputer> ready = new CompletableFuture<>();
  private final Plan plan;
  private final Optional<Decider> decider;

  /** Opens the decider, which refuses the run if no call could succeed. */
  HostDriver(Plan plan) {
    this.plan = plan;
    this.decider = plan.terms().decider().map(hosts -> HostPart.DECIDER.call(hosts::open));
  }

  /** Completes once the first view is taken, and never if the launch fails. */
  CompletableFuture<RecordedComputer> ready() {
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

  /** Makes an idle run check now whether it must end. */
  void wake() {
    requests.add(new Wake());
  }

  @Override
  public String drive(RunParts run, RecordedComputer computer, ActionRunner actions) {
    return serve(run, begin(run, computer, actions), () -> false).orElseThrow();
  }

  /** Tells whether the callers are the host's own threads, whose context the run takes on. */
  boolean followsCallers() {
    return plan.terms().supplier().isEmpty();
  }

  Tools begin(RunParts run, RecordedComputer computer, ActionRunner actions) {
    var steps = new StepRunner(run.budget(), run.stop(), run.redactor(), computer, actions);
    var subtasks = new SubtaskRunner(plan, decider, run, computer, actions, steps);
    var tools = new Tools(computer, actions, steps, subtasks);
    ready.complete(computer);
    return tools;
  }

  /** Does what is asked until completion is claimed, or until there will be no more requests. */
  Optional<String> serve(RunParts run, Tools tools, BooleanSupplier isOver) {
    while (!isOver.getAsBoolean()) {
      run.stop().check();
      Request request = nextRequest();
      if (request instanceof Wake) {
        tools.computer().flushTraffic();
        continue;
      }
      run.stop().checkJournal();
      if (request instanceof Complete complete) {
        return Optional.of(complete.claim());
      }
      ((Work<?>) request).doWith(tools);
    }
    return Optional.empty();
  }

  @Override
  public void close() throws Exception {
    if (decider.isPresent() && !decider.equals(plan.terms().decider())) {
      decider.get().close();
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
