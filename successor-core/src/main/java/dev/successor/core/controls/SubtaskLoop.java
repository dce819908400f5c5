package dev.successor.core.controls;

import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.Subtask.Input;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SubtaskResult.Stop;
import dev.successor.api.SuccessorException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One subtask: code enters the values and checks the outcome, and the decider does the rest. */
public final class SubtaskLoop {
  private static final int IDENTICAL_SCREENS = 3;

  /** Ends the loop from wherever in it the reason is found. */
  private static final class Stopped extends Exception {
    private static final long serialVersionUID = 1L;

    private final Stop stop;
    private final String reason;
    private final @Nullable ErrorCode error;

    Stopped(Stop stop, String reason) {
      this(stop, reason, null);
    }

    Stopped(Stop stop, String reason, @Nullable ErrorCode error) {
      super(reason, null, false, false);
      this.stop = stop;
      this.reason = reason;
      this.error = error;
    }
  }

  private final Subtask subtask;
  private final SubtaskSession session;
  private final Inputs inputs;
  private final long startedNanos = System.nanoTime();
  private final int earlierRequests;
  private final List<SubtaskResult.Move> moves = new ArrayList<>();
  private final Set<String> clickedInVain = new HashSet<>();
  private List<Object> lastScreen = List.of();
  private int identicalScreens;
  private boolean heldAtStart;
  private boolean seenUnmet;

  private SubtaskLoop(Subtask subtask, SubtaskSession session) {
    this.subtask = subtask;
    this.session = session;
    this.inputs = new Inputs(subtask.inputs());
    this.earlierRequests = session.decisionRequests();
  }

  /** Runs a subtask, and reports whatever ends the run meanwhile without losing the trace. */
  public static SubtaskResult run(
      Subtask subtask, SubtaskSession session, Consumer<SuccessorException> halt) {
    var loop = new SubtaskLoop(subtask, session);
    try {
      Stopped stopped = loop.work();
      session.check();
      return loop.result(stopped, Optional.of(session.read()));
    } catch (SuccessorException e) {
      halt.accept(e);
      return loop.result(stopFor(e.code(), e.getMessage()), Optional.empty());
    }
  }

  /** Returns the result of a subtask that came after its run's end. */
  public static SubtaskResult tooLate(Subtask subtask, SuccessorException ending) {
    return new Trace(
        stopFor(ending.code(), "").stop,
        ending.getMessage(),
        Optional.of(ending.code()),
        false,
        false,
        subtask.inputs(),
        List.of(),
        0,
        Optional.empty(),
        Duration.ZERO);
  }

  private Stopped work() {
    try {
      requireWanted();
      if (!subtask.expectations().isEmpty()) {
        session.look();
      }
      Controls page = session.read();
      heldAtStart = isMet(page);
      for (int decisions = 0; ; decisions++) {
        page = enterInputs(page);
        if (isMet(page) && seenUnmet) {
          throw new Stopped(Stop.EXPECTATION_MET, "the expected outcome is on the page");
        }
        if (decisions == subtask.maxSteps()) {
          throw new Stopped(Stop.STEP_LIMIT, "its " + decisions + " decisions are spent");
        }
        requireProgress(page);
        page = follow(decide(page), page);
      }
    } catch (Stopped stopped) {
      return stopped;
    }
  }

  private boolean isMet(Controls page) {
    boolean met =
        !subtask.expectations().isEmpty()
            && subtask.expectations().stream().allMatch(each -> session.holds(each, page));
    seenUnmet |= !met;
    return met;
  }

  /** Enters each waiting input whose control is on the screen, in the page's own order. */
  private Controls enterInputs(Controls first) throws Stopped {
    Controls page = first;
    for (Optional<Control> next = nextToFill(page); next.isPresent(); next = nextToFill(page)) {
      Input input = onlyInputFor(next.get(), page).orElseThrow();
      Step step = Inputs.step(input, next.get());
      if (!subtask.operations().contains(step.operation())) {
        throw new Stopped(
            Stop.OPERATION_NOT_ALLOWED,
            input + " needs " + step.operation() + ", which is not allowed");
      }
      page = take(Optional.empty(), page, step);
      inputs.markEntered(input);
      isMet(page);
    }
    return page;
  }

  private Optional<Control> nextToFill(Controls page) throws Stopped {
    List<Control> ready = new ArrayList<>();
    Optional<Control> lackingOption = Optional.empty();
    for (Input input : inputs.waiting()) {
      for (Control control : Inputs.candidates(input, page)) {
        if (control.coveredBy().isPresent() || onlyInputFor(control, page).isEmpty()) {
          continue;
        }
        if (inputs.isInPlace(input, control)) {
          inputs.markEntered(input);
        } else if (control.kind() == Control.Kind.SELECT
            && Inputs.option(input, control).isEmpty()) {
          lackingOption = Optional.of(control);
        } else {
          ready.add(control);
        }
      }
    }
    // A list's options may depend on another input, so it is given up on only when none is left.
    if (ready.isEmpty() && lackingOption.isPresent()) {
      throw new Stopped(
          Stop.NEEDS_OPTION_VALUE,
          lackingOption.get() + " has no single option with the supplied value or label");
    }
    Set<String> ids = Set.copyOf(ready.stream().map(Control::id).toList());
    return page.all().stream().filter(control -> ids.contains(control.id())).findFirst();
  }

  /** Returns the input for a control, and stops unless each can be meant for the other alone. */
  private Optional<Input> onlyInputFor(Control control, Controls page) throws Stopped {
    List<Input> meant = inputs.meantFor(control, page);
    if (meant.size() > 1) {
      throw new Stopped(Stop.AMBIGUOUS_FIELD, "several supplied values fit " + control);
    }
    for (Input input : meant) {
      if (Inputs.candidates(input, page).stream().filter(each -> each.coveredBy().isEmpty()).count()
          > 1) {
        throw new Stopped(
            Stop.AMBIGUOUS_FIELD,
            "several controls are named " + input + "; give the group of the one that is meant");
      }
    }
    return meant.stream().findFirst();
  }

  private void requireProgress(Controls page) throws Stopped {
    List<Object> screen =
        List.of(
            page.url(),
            page.scroll(),
            page.part(),
            page.text(),
            page.signals(),
            page.all().stream()
                .map(each -> List.of(each.name(), each.bounds(), Steps.substance(each)))
                .toList());
    if (!screen.equals(lastScreen)) {
      identicalScreens = 0;
      clickedInVain.clear();
    }
    lastScreen = screen;
    if (++identicalScreens == IDENTICAL_SCREENS) {
      throw new Stopped(
          Stop.NO_VISIBLE_PROGRESS, "two steps in a row changed nothing on the screen");
    }
  }

  private Decision decide(Controls page) throws Stopped {
    requireWanted();
    if (!session.canDecide()) {
      throw new Stopped(
          Stop.NEEDS_DECIDER, "the next step needs a decision, and there is no decider");
    }
    return session.decide(subtask, page, inputs, () -> subtask.isCancelled() || isLate());
  }

  private Controls follow(Decision decision, Controls page) throws Stopped {
    Step step;
    try {
      requireWanted();
      requireFollowable(decision);
      step = stepFor(decision, page);
    } catch (Stopped stopped) {
      moves.add(new Trace.Entry(Optional.of(decision), Optional.empty(), List.of()));
      throw stopped;
    }
    return take(Optional.of(decision), page, step);
  }

  private void requireFollowable(Decision decision) throws Stopped {
    if (decision.operation().filter(chosen -> !subtask.operations().contains(chosen)).isPresent()) {
      throw new Stopped(Stop.OPERATION_NOT_ALLOWED, decision.operation().get() + " is not allowed");
    }
    switch (decision.kind()) {
      case FAILED ->
          throw new Stopped(Stop.STOPPED_ON_ERROR, decision.reason(), ErrorCode.PROVIDER_FAILED);
      case REVIEW -> throw new Stopped(Stop.REVIEW, decision.reason());
      case STALE -> throw new Stopped(Stop.STALE, decision.reason(), ErrorCode.STALE_OBSERVATION);
      case STEP, DONE -> requireLikely("operation", decision.operationProbability());
    }
    if (decision.kind() == Decision.Kind.DONE) {
      throw new Stopped(Stop.VERIFY_COMPLETION, decision.reason());
    }
    if (decision.control().isPresent()) {
      requireLikely("control", decision.controlProbability());
    }
  }

  private void requireLikely(String what, OptionalDouble probability) throws Stopped {
    if (probability.orElse(0) < subtask.minimumProbability()) {
      String how =
          probability.isEmpty()
              ? "no probability; for a server with no logprobs, use --stated-confidence, or withStatedConfidence"
              : "a probability of " + probability.getAsDouble();
      throw new Stopped(Stop.UNCERTAIN, "the decider gave its " + what + " " + how);
    }
  }

  private Step stepFor(Decision decision, Controls page) throws Stopped {
    return switch (decision.operation().orElseThrow()) {
      case CLICK -> {
        Control control = decision.control().orElseThrow();
        // A save that shows nothing may have worked all the same.
        if (!clickedInVain.add(control.element())) {
          throw new Stopped(
              Stop.NO_VISIBLE_PROGRESS,
              control + " was just clicked, and nothing on the screen changed");
        }
        yield Step.click(control.id());
      }
      case TYPE, SELECT -> {
        Control control = decision.control().orElseThrow();
        Stop lacking =
            control.kind() == Control.Kind.TYPE ? Stop.NEEDS_FIELD_TEXT : Stop.NEEDS_OPTION_VALUE;
        yield Inputs.step(
            onlyInputFor(control, page)
                .orElseThrow(() -> new Stopped(lacking, "no value was supplied for " + control)),
            control);
      }
      case SCROLL_DOWN -> Step.scrollDown();
      case SCROLL_UP -> Step.scrollUp();
      case SCROLL_LEFT -> Step.scrollLeft();
      case SCROLL_RIGHT -> Step.scrollRight();
      case HOVER -> Step.hover(decision.control().orElseThrow().id());
      case WAIT -> Step.waitForPage();
      case UPLOAD -> throw new IllegalStateException("no subtask is allowed to upload");
    };
  }

  private Controls take(Optional<Decision> decision, Controls page, Step step) throws Stopped {
    if (decision.isEmpty()) {
      requireWanted();
    }
    Observation before = session.latest();
    StepResult result = session.act(page, step, subtask::isCancelled);
    // A step that only turns to another part of a long page, or is refused, has no new view.
    boolean hasNewView = !session.latest().equals(before);
    moves.add(
        new Trace.Entry(
            decision, Optional.of(result), hasNewView ? session.latest().notes() : List.of()));
    if (result.status() != ActionResult.Status.OBSERVED) {
      if (result.error().equals(Optional.of(ErrorCode.ABANDONED))) {
        requireWanted();
      }
      throw stopFor(result.error().orElseThrow(), result.reason().orElseThrow());
    }
    session.check();
    if (step.operation() == Step.Operation.TYPE || step.operation() == Step.Operation.SELECT) {
      requireTaken(result);
    }
    return result.next();
  }

  /** Stops if a value did not go in whole, before a form is sent without it. */
  private void requireTaken(StepResult result) throws Stopped {
    for (Note note : session.latest().notes()) {
      // A mask may rightly spell typed text its own way, but a choice is held or not.
      boolean choiceWasUndone =
          note.kind() == Note.Kind.VALUE_DIFFERS
              && result.step().operation() == Step.Operation.SELECT;
      if (note.kind() == Note.Kind.NO_EFFECT
          || note.kind() == Note.Kind.CUT_SHORT
          || choiceWasUndone) {
        throw new Stopped(Stop.STOPPED_ON_ERROR, note.text(), ErrorCode.INCOMPATIBLE_TARGET);
      }
    }
    if (Inputs.wasCutShort(result)) {
      throw new Stopped(
          Stop.STOPPED_ON_ERROR,
          result.control().orElseThrow() + " did not keep all of the supplied value",
          ErrorCode.INCOMPATIBLE_TARGET);
    }
  }

  private void requireWanted() throws Stopped {
    if (subtask.isCancelled()) {
      throw new Stopped(Stop.CANCELLED, "the caller cancelled it");
    }
    if (isLate()) {
      throw new Stopped(Stop.DEADLINE, "its " + subtask.maxTime().toMillis() + " ms are spent");
    }
  }

  private boolean isLate() {
    return elapsed().compareTo(subtask.maxTime()) >= 0;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startedNanos);
  }

  private SubtaskResult result(Stopped stopped, Optional<Controls> last) {
    return new Trace(
        stopped.stop,
        stopped.reason,
        Optional.ofNullable(stopped.error),
        last.filter(this::isMet).isPresent(),
        heldAtStart,
        inputs.waiting(),
        List.copyOf(moves),
        session.decisionRequests() - earlierRequests,
        last,
        elapsed());
  }

  private static Stopped stopFor(ErrorCode error, String reason) {
    Stop stop =
        switch (error) {
          case STALE_OBSERVATION -> Stop.STALE;
          case UNKNOWN_OPTION -> Stop.NEEDS_OPTION_VALUE;
          case DEADLINE_PASSED -> Stop.DEADLINE;
          case STOPPED, PAUSED, ABANDONED -> Stop.CANCELLED;
          default -> Stop.STOPPED_ON_ERROR;
        };
    return new Stopped(stop, reason, error);
  }
}
