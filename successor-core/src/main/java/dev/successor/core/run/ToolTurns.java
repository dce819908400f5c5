package dev.successor.core.run;

import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.permit.Plan;
import dev.successor.internal.Require;
import dev.successor.spi.Conversation;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;

/**
 * Lets a conversation work through a session between its model's turns. The conversation has a
 * thread of its own, while the run's thread serves it as it would a host.
 */
final class ToolTurns {
  private final SignedJournal journal;
  private final HostDriver host;
  private final ToolWork work;
  private final CompletableFuture<Run> admitted = new CompletableFuture<>();

  ToolTurns(SignedJournal journal, Plan plan, ToolWork work) {
    this.journal = journal;
    this.host = new HostDriver(plan);
    this.work = work;
  }

  void attach(Run run) {
    admitted.complete(run);
  }

  /** Returns what the run's thread does before each turn. It throws why the run must end. */
  Runnable begin(
      Conversation conversation, RunParts run, RecordedComputer computer, ActionRunner actions) {
    HostDriver.Tools tools = host.begin(run, computer, actions);
    HostPart.Step step = work.of(conversation, new HostedRun(journal, admitted.join(), host));
    return () -> {
      var task =
          new FutureTask<Optional<SuccessorException>>(() -> HostPart.SUPPLIER.attempt(step)) {
            @Override
            protected void done() {
              host.wake();
            }
          };
      try {
        run.calls().start(task);
        if (host.serve(run, tools, task::isDone).isPresent()) {
          throw Require.invalid("the supplier completed its session; only its advice may do that");
        }
        HostPart.SUPPLIER.call(task::get).ifPresent(run.stop()::halt);
      } catch (SuccessorException e) {
        // The cause comes first, or the interrupt would pass for a stop.
        throw run.stop().halt(e);
      } finally {
        task.cancel(true);
      }
    };
  }
}
