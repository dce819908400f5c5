package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SuccessorException;
import dev.successor.core.controls.Hands;
import dev.successor.core.controls.Inputs;
import dev.successor.core.controls.Proposal;
import dev.successor.core.controls.Questionnaire;
import dev.successor.core.controls.Steps;
import dev.successor.core.controls.SubtaskLoop;
import dev.successor.core.record.EventType;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Asks a session's decider and runs its subtasks. Only the run's own thread calls it. */
final class DecisionDesk implements Hands {
  private static final int MAX_REASON = 4000;

  private final Scene scene;
  private final Screen screen;
  private final Batches batches;
  private final ControlDesk controls;
  private final Optional<Decider> decider;
  private final BilledCalls calls;

  DecisionDesk(
      Scene scene,
      Screen screen,
      Batches batches,
      ControlDesk controls,
      Optional<Decider> decider) {
    this.scene = scene;
    this.screen = screen;
    this.batches = batches;
    this.controls = controls;
    this.decider = decider;
    this.calls = new BilledCalls(scene);
  }

  SubtaskResult run(Subtask subtask) {
    SubtaskResult result = SubtaskLoop.run(subtask, this, scene.watch()::halt);
    JsonObject summary =
        JsonObject.builder()
            .put("stop", result.stop())
            .put("reason", scrub(result.reason()))
            .put(
                "expectations",
                subtask.expectations().stream().map(each -> scrub(each.toString())).toList())
            .put("held", result.isVerified())
            .put("held_at_start", result.heldAtStart())
            .put("decision_requests", result.decisionRequests())
            .put("steps", result.actionsExecuted())
            .build();
    try {
      scene.log().append(EventType.SUBTASK_ENDED, summary);
    } catch (SuccessorException e) {
      scene.watch().halt(e);
    }
    return result;
  }

  @Override
  public Proposal decide(Subtask subtask, Controls given, Inputs inputs, BooleanSupplier givenUp) {
    long start = System.nanoTime();
    Controls seen;
    try {
      seen = controls.requireLatest(given.id());
    } catch (SuccessorException stale) {
      return Proposal.of(given, Answers.failed("not asked"), Duration.ZERO)
          .as(Decision.Kind.STALE, stale.getMessage());
    }
    var questions =
        new Questionnaire(subtask, scrub(subtask.goal()), seen, inputs, controls.recent());
    Inquiry inquiry = questions.inquiry();
    Decider model = decider.orElseThrow();
    BilledCalls.Call call =
        calls.reserve(batches.nextTurn(), screen.latest(), () -> model.tokenBound(inquiry));
    Answers reply;
    try {
      reply = ForeignCall.DECIDER.await(() -> model.decide(inquiry), () -> checkWanted(givenUp));
    } catch (SuccessorException e) {
      check();
      calls.lost(call, scrub(e.getMessage()));
      return questions.interpret(Answers.failed(scrub(e.getMessage())), since(start));
    }
    Proposal proposal = questions.interpret(reply, since(start));
    calls.answered(
        call,
        JsonObject.builder().put("advice", proposal.kind()).put("decision", proposal.toJson()),
        reply.usage(),
        reply.requestId());
    return recheck(proposal);
  }

  private Proposal recheck(Proposal proposal) {
    if (proposal.kind() != Decision.Kind.STEP || proposal.control().isEmpty()) {
      return proposal;
    }
    Controls now = screen.controls();
    try {
      Steps.requireUnchanged(proposal.control().get(), now);
      return proposal;
    } catch (SuccessorException changed) {
      return proposal.as(Decision.Kind.STALE, changed.getMessage());
    }
  }

  private void checkWanted(BooleanSupplier givenUp) {
    check();
    if (givenUp.getAsBoolean()) {
      throw new SuccessorException(ErrorCode.PROVIDER_FAILED, "the answer was no longer wanted");
    }
  }

  @Override
  public void look() {
    controls.forget();
    ActionResult look =
        batches
            .run(batches.nextTurn(), List.of(Action.screenshot()), Optional.empty())
            .results()
            .get(0);
    // An expectation must not be judged by an old view.
    if (look.status() != ActionResult.Status.OBSERVED) {
      throw new SuccessorException(look.error().orElseThrow(), look.reason().orElseThrow());
    }
  }

  @Override
  public Observation latest() {
    return screen.latest();
  }

  @Override
  public Controls read() {
    return controls.read();
  }

  @Override
  public StepResult act(Controls seen, Step step) {
    return controls.act(seen.id(), step);
  }

  @Override
  public boolean canDecide() {
    return decider.isPresent();
  }

  @Override
  public int decisionRequests() {
    return calls.reserved();
  }

  @Override
  public void check() {
    scene.watch().check();
  }

  private String scrub(String text) {
    return scene.redactor().scrub(text, MAX_REASON);
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }
}
