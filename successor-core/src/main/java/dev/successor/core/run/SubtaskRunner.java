package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.Expectation;
import dev.successor.api.Observation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.core.controls.Inputs;
import dev.successor.core.controls.Proposal;
import dev.successor.core.controls.Questionnaire;
import dev.successor.core.controls.SubtaskLoop;
import dev.successor.core.controls.SubtaskSession;
import dev.successor.core.host.HostPart;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.permit.Plan;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RunEvent;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Asks a session's decider and runs its subtasks. Only the run's own thread calls it. */
record SubtaskRunner(
    Plan plan,
    Optional<Decider> decider,
    RunParts run,
    RecordedComputer computer,
    ActionRunner actions,
    StepRunner steps)
    implements SubtaskSession {
  private static final int MAX_REASON = 4000;

  SubtaskResult run(Subtask subtask) {
    SubtaskResult result = SubtaskLoop.run(subtask, this, run.stop()::halt);
    var summary =
        new RunEvent.SubtaskEnded(
            Optional.of(redact(subtask.goal())),
            JsonRecords.spell(result.stop()),
            redact(result.reason()),
            subtask.expectations().stream().map(each -> redact(each.toString())).toList(),
            result.isVerified(),
            result.heldAtStart(),
            result.decisionRequests(),
            result.actionsExecuted());
    HostPart.SUCCESSOR.attempt(() -> run.log().append(summary)).ifPresent(run.stop()::halt);
    return result;
  }

  @Override
  public Proposal decide(Subtask subtask, Controls given, Inputs inputs, BooleanSupplier givenUp) {
    Controls seen;
    try {
      seen = steps.requireLatest(given.id());
    } catch (SuccessorException stale) {
      return Proposal.of(given, Answers.failed("not asked"), Duration.ZERO)
          .as(Decision.Kind.STALE, stale.getMessage());
    }
    var questions =
        new Questionnaire(subtask, redact(subtask.goal()), seen, inputs, steps.recent());
    var choice =
        new Choice(decider.orElseThrow(), questions, givenUp, this::redact, System.nanoTime());
    return recheck(
        new ModelCalls(plan, HostPart.DECIDER, run)
            .ask(run.budget().nextTurn(), computer.real(), choice));
  }

  private Proposal recheck(Proposal proposal) {
    if (proposal.kind() != Decision.Kind.STEP || proposal.control().isEmpty()) {
      return proposal;
    }
    try {
      steps.requireUnchanged(proposal.control().get());
      return proposal;
    } catch (SuccessorException e) {
      if (!StepRunner.isRefusal(e)) {
        throw e;
      }
      return proposal.as(Decision.Kind.STALE, redact(e.getMessage()));
    }
  }

  @Override
  public void look() {
    steps.forget();
    ActionResult look =
        actions
            .run(
                run.budget().nextTurn(), List.of(Action.screenshot()), ActionRunner.Conditions.NONE)
            .results()
            .get(0);
    // An expectation must not be judged by an old view.
    if (look.status() != ActionResult.Status.OBSERVED) {
      throw new SuccessorException(look.error().orElseThrow(), look.reason().orElseThrow());
    }
  }

  // One who has only a secret's placeholder expects that, so the driver's view counts too.
  @Override
  public boolean holds(Expectation expectation, Controls seen) {
    return expectation.holdsFor(computer.real(), steps.real())
        || expectation.holdsFor(computer.shown(), seen);
  }

  @Override
  public Observation latest() {
    return computer.shown();
  }

  @Override
  public Controls read() {
    return steps.read();
  }

  @Override
  public StepResult act(Controls seen, Step step, BooleanSupplier isCancelled) {
    return steps.act(seen.id(), step, isCancelled);
  }

  @Override
  public boolean canDecide() {
    return decider.isPresent();
  }

  @Override
  public int decisionRequests() {
    return run.log().read(fold -> fold.activity().reserved(Intent.Call.class).size());
  }

  @Override
  public void check() {
    run.stop().check();
  }

  private String redact(String text) {
    return run.redactor().message(text, MAX_REASON);
  }

  /** One decision. The session goes on whether or not an answer comes. */
  private record Choice(
      Decider decider,
      Questionnaire questions,
      BooleanSupplier givenUp,
      UnaryOperator<String> redaction,
      long startNanos)
      implements ModelCalls.Question<Proposal> {
    @Override
    public long tokenBound() {
      return decider.tokenBound(questions.inquiry());
    }

    @Override
    public OptionalLong outputBound() {
      return decider.outputBound();
    }

    @Override
    public ModelCalls.Reply<Proposal> ask() throws InterruptedException {
      Answers reply = HostPart.DECIDER.present(decider.decide(questions.inquiry()));
      Proposal proposal = interpret(reply);
      return new ModelCalls.Reply<>(
          proposal,
          proposal.kind(),
          reply.usage(),
          reply.requestId(),
          Optional.of(proposal.toJson(redaction)),
          reply.failure(),
          reply.callFailure());
    }

    @Override
    public boolean isAbandoned() {
      return givenUp.getAsBoolean();
    }

    @Override
    public Proposal lost(SuccessorException why) {
      return interpret(Answers.failed(redaction.apply(why.getMessage())));
    }

    private Proposal interpret(Answers reply) {
      return questions.interpret(reply, Duration.ofNanos(System.nanoTime() - startNanos));
    }
  }
}
