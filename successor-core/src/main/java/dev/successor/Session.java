package dev.successor;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.Download;
import dev.successor.api.LentFile;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.WholeText;
import dev.successor.core.controls.Steps;
import dev.successor.core.permit.Plan;
import dev.successor.core.run.HostedRun;
import dev.successor.internal.Require;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A run that the host drives itself, with the same limits, stop and receipt as a model's.
 *
 * <p>Each call to {@code act} spends one turn. A refusal, a spent budget or a stop does not throw:
 * the result says that the action did not run, and {@link #outcome()} says whether the run is over.
 * A stop or the deadline ends a session even while nobody is calling it. Thread-safe; batches run
 * one at a time, and interrupting a waiting call stops the run.
 */
public final class Session implements AutoCloseable {
  final Plan plan;
  final HostedRun run;

  Session(Plan plan, HostedRun run) {
    this.plan = plan;
    this.run = run;
  }

  /** Returns the run's UUID. */
  public String runId() {
    return run.id();
  }

  /** Returns the permit that opened the session. */
  public Permit permit() {
    return plan.permit();
  }

  /** Returns the latest observation, at no cost. For a fresh one, act {@link Action#screenshot}. */
  public Observation observe() {
    return run.latest();
  }

  /** Does one action, and observes the page once it has settled. */
  public ActionResult act(Action action) {
    return act(List.of(action)).get(0);
  }

  /**
   * Does a batch, and returns one result for each action. None runs unless all are within the
   * policy and the budget. The rest are skipped if one opens a dialog, changes the tab, is not
   * carried out whole, or replaces the control that a later one was aimed at.
   */
  public List<ActionResult> act(List<Action> batch) {
    return act(batch, () -> false);
  }

  /**
   * Is like {@link #act(List)}, but sends nothing more once a test is true. The rest of the batch
   * does not run, with {@code ABANDONED}, and the session stays open.
   *
   * @param isCancelled asked often, from any thread; it must not block
   */
  public List<ActionResult> act(List<Action> batch, BooleanSupplier isCancelled) {
    return run.act(batch, requireNonNull(isCancelled));
  }

  /**
   * Reads the controls that are on the screen now, which makes earlier readings stale. It spends no
   * turn and does not wait for the page; to let the page move on, act {@link Action#screenshot}
   * first.
   *
   * @throws dev.successor.api.SuccessorException if the run has ended, or its actuator cannot read
   *     controls
   */
  public Controls controls() {
    requireControls();
    return run.controls();
  }

  /**
   * Takes one step on the latest controls, with real input, and reads the controls again. The step
   * is refused if its target has gone, changed or been covered, or if the target's form has
   * changed. Other changes, such as a ticking clock, do not matter. A refusal spends the turn.
   */
  public StepResult act(Controls seen, Step step) {
    return act(seen, step, () -> false);
  }

  /**
   * Is like {@link #act(Controls, Step)}, but can be {@linkplain #act(List, BooleanSupplier)
   * cancelled}.
   */
  public StepResult act(Controls seen, Step step, BooleanSupplier isCancelled) {
    return run.step(seen.id(), requireNonNull(step), requireNonNull(isCancelled));
  }

  /**
   * Reads all the text that a person could see in the page, scrolled into view or not. It spends no
   * turn, and makes no reading stale. Secrets are replaced by their placeholders.
   *
   * @throws dev.successor.api.SuccessorException if the run has ended, or its actuator cannot read
   *     controls
   */
  public WholeText read() {
    requireControls();
    return run.read(Optional.empty());
  }

  /**
   * Reads all the text of one control as it is now: a field's value, a list's options, or the words
   * within anything else. The reading that listed it need not be the latest. Otherwise it is like
   * {@link #read()}.
   *
   * @throws dev.successor.api.SuccessorException with {@code INCOMPATIBLE_TARGET} if the reading
   *     has no such control or it is a password, and {@code STALE_OBSERVATION} if it has left the
   *     page
   */
  public WholeText read(Controls seen, String target) {
    requireControls();
    return run.read(Optional.of(Steps.readable(seen, target)));
  }

  /**
   * Tells whether the page shows a text, with any run of white space taken as one space. Unlike a
   * search of {@link #read()}, it judges the real text, so it finds a secret by its value as well
   * as by its placeholder. Do not offer it to a model, which could then guess at secrets.
   *
   * @throws dev.successor.api.SuccessorException as {@link #read()} does, or if the page is too
   *     long to tell
   */
  public boolean shows(String text) {
    requireControls();
    return run.shows(requireNonNull(text));
  }

  /** Returns the files that the host has lent, in the order of their names. */
  public List<LentFile> files() {
    return plan.briefing().files();
  }

  /** Returns the downloads that have been kept so far, in order. */
  public List<Download> downloads() {
    return run.downloads();
  }

  /**
   * Reads a download as UTF-8, with secrets replaced by their placeholders. It spends no turn.
   *
   * @throws dev.successor.api.SuccessorException if no download has that name, or it is not text
   */
  public WholeText readDownload(String name) {
    return run.readDownload(name);
  }

  /**
   * Asks the session's {@linkplain RunOptions.Builder#decider decider} which step to take on the
   * latest controls, and does nothing about the answer. It is one billed call and spends one turn.
   * The decider's failure does not end the session.
   *
   * @param goal what is wanted, in up to 1,500 characters
   * @throws dev.successor.api.SuccessorException if there is no decider, or the run has ended
   */
  public Decision decide(Controls seen, String goal) {
    return decide(seen, goal, () -> false);
  }

  /** Is like {@link #decide(Controls, String)}, but stops waiting once a test is true. */
  public Decision decide(Controls seen, String goal, BooleanSupplier isCancelled) {
    Require.that(
        plan.terms().decider().isPresent(), "this session has no decider; set one in its options");
    return run.decide(requireNonNull(seen), goal, requireNonNull(isCancelled));
  }

  /**
   * Takes a subtask's steps until there is a reason to stop, and leaves the session open. Each step
   * and each decision spends a turn. Without a decider it only enters the supplied values.
   */
  public SubtaskResult run(Subtask subtask) {
    requireControls();
    return run.run(requireNonNull(subtask));
  }

  private void requireControls() {
    Require.that(
        plan.computer().actionTypes().contains(Action.Type.FILL),
        "this session's actuator cannot read controls");
  }

  /**
   * Claims that the goal is met, lets the page save, removes the computer and signs the receipt. It
   * spends no turn. If the run has already ended, this returns how.
   *
   * @param summary what was done; the receipt keeps 4,000 characters, and marks it unverified
   */
  public Outcome complete(String summary) {
    return run.complete(summary);
  }

  /** Returns how the run ended, if it has. */
  public Optional<Outcome> outcome() {
    return run.outcome();
  }

  /** Ends a run that was not completed as interrupted, and waits for its receipt. */
  @Override
  public void close() {
    run.abandon();
  }
}
