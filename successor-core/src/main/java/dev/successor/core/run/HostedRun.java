package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.Download;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.api.WholeText;
import dev.successor.core.controls.Inputs;
import dev.successor.core.controls.Questionnaire;
import dev.successor.core.controls.Steps;
import dev.successor.core.controls.SubtaskLoop;
import dev.successor.core.host.CallRunner;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedJournal;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.StreamId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The host's end of a run that it drives itself. Thread-safe. */
public final class HostedRun {
  /** The kind of the stream whose one event spends a gateway's action ID. */
  public static final String ACTION_KIND = "action";

  private final SignedJournal journal;
  private final Run run;
  private final HostDriver driver;
  private final RecordedComputer computer;

  /** Waits for the first view. If there is none, the run has ended and this throws why. */
  HostedRun(SignedJournal journal, Run run, HostDriver driver) {
    run.awaitEndOr(driver.ready());
    if (!driver.ready().isDone()) {
      Outcome outcome = run.outcome();
      throw new SuccessorException(
          outcome.error().orElseThrow(),
          outcome.errorMessage().orElseThrow()
              + "; the receipt of run "
              + run.id()
              + " is in "
              + outcome.folder(),
          outcome.cause().orElse(null));
    }
    this.journal = journal;
    this.run = run;
    this.driver = driver;
    this.computer = driver.ready().join();
  }

  /** Returns the run's ID. */
  public String id() {
    return run.id();
  }

  /** Returns the latest view. */
  public Observation latest() {
    return computer.shown();
  }

  /** Runs a batch as one turn. If that ends the run, the outcome is ready when this returns. */
  public List<ActionResult> act(List<Action> batch, BooleanSupplier isCancelled) {
    Require.that(!batch.isEmpty(), "a batch needs at least one action");
    return act(
        List.copyOf(batch), new ActionRunner.Conditions(Optional.empty(), () -> true, isCancelled));
  }

  private List<ActionResult> act(List<Action> batch, ActionRunner.Conditions conditions) {
    return ask(
        tools -> {
          tools.steps().forget();
          return tools.actions().run(run.parts().budget().nextTurn(), batch, conditions).results();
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
    return ask(tools -> tools.steps().read());
  }

  /** Reads all the text of a control or else of the page, or throws why it cannot. */
  public WholeText read(Optional<Control> control) {
    Optional<WholeText> text = ask(tools -> tools.computer().read(control));
    return text.orElseThrow(() -> Steps.stale(control.orElseThrow() + " has left the page"));
  }

  /** Tells whether the page shows a text, or throws why that is not known. */
  public boolean shows(String text) {
    Optional<Boolean> found = ask(tools -> tools.computer().showsText(text));
    return found.orElseThrow(
        () -> Require.invalid("the page is too long to be read whole, so it may show the text"));
  }

  /** Returns the downloads that have been kept. */
  public List<Download> downloads() {
    return computer.downloads().kept();
  }

  /** Reads a download's text, or throws why it cannot. */
  public WholeText readDownload(String name) {
    return computer.downloads().read(name);
  }

  /** Takes a step on the controls that have an ID, as one turn. */
  public StepResult step(String controlsId, Step step, BooleanSupplier isCancelled) {
    return ask(
        tools -> tools.steps().act(controlsId, step, isCancelled),
        ended -> StepResult.notRun(step, ended.code(), ended.getMessage()));
  }

  /** Asks the decider for one step towards a goal, as one turn, or throws why the run has ended. */
  public Decision decide(Controls seen, String goal, BooleanSupplier isCancelled) {
    Subtask anything = Subtask.builder(goal, Questionnaire.operationsOn(seen)).build();
    return ask(
        tools -> tools.subtasks().decide(anything, seen, new Inputs(List.of()), isCancelled));
  }

  /** Runs a subtask. */
  public SubtaskResult run(Subtask subtask) {
    return ask(
        tools -> tools.subtasks().run(subtask), ended -> SubtaskLoop.tooLate(subtask, ended));
  }

  private <T> T ask(Function<HostDriver.Tools, T> job) {
    return ask(
        job,
        ended -> {
          throw ended;
        });
  }

  /**
   * Has the run's thread do a job. If that ends the run, the outcome is ready when this returns.
   */
  private <T> T ask(Function<HostDriver.Tools, T> job, Function<SuccessorException, T> ifEnded) {
    if (!run.hasEnded()) {
      CallRunner calls = run.parts().calls();
      UnaryOperator<Runnable> context = calls.captureContext();
      CompletableFuture<T> result =
          driver.submit(
              tools -> {
                if (driver.followsCallers()) {
                  calls.switchTo(context);
                }
                return job.apply(tools);
              });
      run.awaitEndOr(result);
      if (run.parts().stop().cause().isPresent()) {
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
            outcome.errorMessage().orElse("the session was completed"),
            outcome.cause().orElse(null)));
  }

  /** Runs one action under an ID that no run of this journal can ever use again. */
  public ActionResult actOnce(String actionId, Action action) {
    Require.that(
        actionId.matches("[A-Za-z0-9_-]{1,96}"),
        "an action ID must be 1 to 96 ASCII letters, digits, - or _");
    JsonObject spent = JsonObject.builder().put("run_id", id()).build();
    if (journal.append(Head.start(new StreamId(ACTION_KIND, actionId)), "spent", spent).isEmpty()) {
      return ActionResult.notRun(action, "action ID " + actionId + " was already used")
          .withError(ErrorCode.CONFLICT);
    }
    var conditions = new ActionRunner.Conditions(Optional.of(actionId), () -> true, () -> false);
    return act(List.of(action), conditions).get(0);
  }

  /** Claims that the goal is met, unless the run has ended, and returns the outcome. */
  public Outcome complete(String claim) {
    Require.that(!Text.isBlank(claim), "the summary must not be blank");
    driver.complete(claim);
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
