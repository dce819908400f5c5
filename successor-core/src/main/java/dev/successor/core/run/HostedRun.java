package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.core.controls.Inputs;
import dev.successor.core.controls.SubtaskLoop;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.Ledger;
import dev.successor.internal.Require;
import dev.successor.spi.StreamId;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The host's end of a run that it drives itself. Thread-safe. */
public final class HostedRun {
  /** The kind of the stream whose one event spends a gateway's action ID. */
  public static final String ACTION_KIND = "action";

  private final Ledger ledger;
  private final Run run;
  private final HostDriver driver;
  private final Screen screen;

  /** Waits for the first view. If there is none, the run has ended and this throws why. */
  HostedRun(Ledger ledger, Run run, HostDriver driver) {
    run.awaitEndOr(driver.ready());
    if (!driver.ready().isDone()) {
      Outcome outcome = run.outcome();
      throw new SuccessorException(
          outcome.error().orElseThrow(),
          outcome.errorMessage().orElseThrow()
              + "; the receipt of run "
              + run.id()
              + " is in "
              + outcome.folder());
    }
    this.ledger = ledger;
    this.run = run;
    this.driver = driver;
    this.screen = driver.ready().join();
  }

  /** Returns the run's ID. */
  public String id() {
    return run.id();
  }

  /** Returns the latest view. */
  public Observation latest() {
    return screen.latest();
  }

  /** Runs a batch as one turn. If that ends the run, the outcome is ready when this returns. */
  public List<ActionResult> act(List<Action> batch) {
    Require.that(!batch.isEmpty(), "a batch needs at least one action");
    return act(List.copyOf(batch), Optional.empty());
  }

  private List<ActionResult> act(List<Action> batch, Optional<String> effectId) {
    return ask(
        tools -> {
          tools.controls().forget();
          return tools.batches().run(tools.batches().nextTurn(), batch, effectId).results();
        },
        ended ->
            batch.stream()
                .map(
                    action ->
                        ActionResult.notRun(action, ended.getMessage()).withError(ended.code()))
                .toList());
  }

  /** Reads the controls, or throws why the run has ended. */
  public Controls controls() {
    return ask(
        tools -> tools.controls().read(),
        ended -> {
          throw ended;
        });
  }

  /** Takes a step on the controls that have an ID, as one turn. */
  public StepResult step(String controlsId, Step step) {
    return ask(
        tools -> tools.controls().act(controlsId, step),
        ended -> StepResult.notRun(step, ended.code(), ended.getMessage()));
  }

  /** Asks the decider for one step towards a goal, as one turn, or throws why the run has ended. */
  public Decision decide(Controls seen, String goal) {
    Subtask anything = Subtask.builder(goal, EnumSet.allOf(Step.Operation.class)).build();
    return ask(
        tools -> tools.decisions().decide(anything, seen, new Inputs(List.of()), () -> false),
        ended -> {
          throw ended;
        });
  }

  /** Runs a subtask. */
  public SubtaskResult run(Subtask subtask) {
    return ask(
        tools -> tools.decisions().run(subtask), ended -> SubtaskLoop.tooLate(subtask, ended));
  }

  /**
   * Has the run's thread do a job. If that ends the run, the outcome is ready when this returns.
   */
  private <T> T ask(Function<HostDriver.Tools, T> job, Function<SuccessorException, T> ifEnded) {
    if (!run.hasEnded()) {
      CompletableFuture<T> result = driver.submit(job);
      run.awaitEndOr(result);
      if (run.isHalted()) {
        run.outcome();
      }
      if (result.isDone()) {
        return result.join();
      }
    }
    Outcome outcome = run.outcome();
    return ifEnded.apply(
        new SuccessorException(
            outcome.error().orElse(ErrorCode.CONFLICT),
            outcome.errorMessage().orElse("the session was completed")));
  }

  /** Runs one action under an ID that no run of this journal can ever use again. */
  public ActionResult actOnce(String actionId, Action action) {
    Require.that(
        actionId.matches("[A-Za-z0-9_-]{1,96}"),
        "an action ID must be 1 to 96 ASCII letters, digits, - or _");
    JsonObject spent = JsonObject.builder().put("run_id", id()).build();
    if (ledger.append(Head.start(new StreamId(ACTION_KIND, actionId)), "spent", spent).isEmpty()) {
      return ActionResult.notRun(action, "action ID " + actionId + " was already used")
          .withError(ErrorCode.CONFLICT);
    }
    return act(List.of(action), Optional.of(actionId)).get(0);
  }

  /** Claims that the goal is met, unless the run has ended, and returns the outcome. */
  public Outcome complete(String claim) {
    driver.complete(Require.nonBlank("the summary", claim, 4000));
    return run.outcome();
  }

  /** Returns the outcome if the run has ended. */
  public Optional<Outcome> outcome() {
    return run.hasEnded() ? Optional.of(run.outcome()) : Optional.empty();
  }

  /** Ends the run without a claim, unless it has ended. */
  public void abandon() {
    if (!run.hasEnded()) {
      run.halt(
          new SuccessorException(
              ErrorCode.ABANDONED, "the session was closed before it was completed"));
      driver.wake();
      run.outcome();
    }
  }
}
