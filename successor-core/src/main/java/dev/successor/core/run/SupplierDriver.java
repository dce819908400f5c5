package dev.successor.core.run;

import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Plan;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.internal.Require;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** Asks a model what to do, one reserved call at a time. */
final class SupplierDriver implements Driver {
  private static final int MAX_REASON = 4000;

  private final Plan plan;
  private final boolean wantsControls;
  private final Conversation conversation;
  private final Optional<ToolTurns> tools;

  /** Opens the conversation, which refuses the run if no call could succeed. */
  SupplierDriver(Plan plan, ComputerSupplier supplier, Optional<ToolTurns> tools) {
    this.plan = plan;
    this.wantsControls = supplier.wantsControls() && tools.isEmpty();
    this.conversation = HostPart.SUPPLIER.call(() -> supplier.open(plan.briefing()));
    this.tools = tools;
  }

  @Override
  public String drive(RunParts run, RecordedComputer computer, ActionRunner actions) {
    var model = new ModelCalls(plan, HostPart.SUPPLIER, run);
    Runnable useTools =
        tools.map(it -> it.begin(conversation, run, computer, actions)).orElse(() -> {});
    Turn next = Turn.of(computer.shown(), List.of());
    while (true) {
      useTools.run();
      run.stop().check();
      int turn = run.budget().nextCallTurn();
      Turn shown = wantsControls ? with(run.redactor().forDriver(computer.controls()), next) : next;
      Advice advice = model.ask(turn, computer.real(), new NextAdvice(conversation, shown));
      run.stop().checkJournal();
      switch (advice.kind()) {
        // Tool calls come as an empty batch, which must not pass for one that was accepted.
        case ACT ->
            next =
                tools.isPresent() && advice.actions().isEmpty()
                    ? Turn.of(computer.shown(), List.of())
                    : actions.run(turn, advice.actions(), ActionRunner.Conditions.NONE);
        case MALFORMED ->
            next = actions.refuse(turn, List.of(), failure(ErrorCode.ACTION_REFUSED, advice));
        case REVIEW -> {
          requireConsent(turn, advice, run, computer.real());
          next = actions.run(turn, advice.heldActions(), ActionRunner.Conditions.NONE);
        }
        case FAILED -> throw failure(ErrorCode.PROVIDER_FAILED, advice);
        case DONE -> {
          try {
            return claim(advice, run);
          } catch (SuccessorException misfit) {
            run.stop().check();
            var why = Require.invalid("the result does not fit its schema: " + misfit.getMessage());
            next = Turn.of(computer.shown(), List.of()).withRefusal(actions.decline(turn, why));
          }
        }
      }
    }
  }

  @Override
  public void close() {
    conversation.close();
  }

  /** Returns the summary, or the result that fits the run's schema, or else throws why not. */
  private String claim(Advice done, RunParts run) {
    UnaryOperator<String> redaction = text -> run.redactor().message(text, Integer.MAX_VALUE);
    // A host's pattern may take long over a model's text, and the run must stay stoppable.
    return plan.terms()
        .model()
        .result()
        .map(
            schema ->
                run.calls()
                    .await(
                        HostPart.SUCCESSOR,
                        () -> schema.check(done.wholeText(), redaction),
                        run.stop()::check))
        .orElseGet(done::text);
  }

  /** Returns only if the authority has allowed a batch that the provider held back. */
  private void requireConsent(int turn, Advice review, RunParts run, Observation page) {
    if (review.heldActions().isEmpty() || plan.terms().authority().isEmpty()) {
      throw failure(ErrorCode.NEEDS_REVIEW, review);
    }
    var intent =
        new Intent.Check(
            turn, run.redactor().message(review.text(), MAX_REASON), review.heldActions().size());
    try {
      run.gate()
          .pass(
              EffectRequest.check(intent, page, review),
              () -> EffectGate.Done.of(review, new Result.Allowed()));
    } catch (EffectGate.Refused refused) {
      throw new SuccessorException(
          ErrorCode.NEEDS_REVIEW,
          review.text() + "; " + refused.failure.getMessage(),
          refused.failure.getCause());
    }
  }

  private static Turn with(Controls controls, Turn turn) {
    Turn read = Turn.of(turn.observation().toBuilder().controls(controls).build(), turn.results());
    return turn.refusal().map(read::withRefusal).orElse(read);
  }

  private static SuccessorException failure(ErrorCode code, Advice advice) {
    return new SuccessorException(code, advice.text());
  }

  private record NextAdvice(Conversation conversation, Turn turn)
      implements ModelCalls.Question<Advice> {
    @Override
    public long tokenBound() {
      return conversation.tokenBound(turn);
    }

    @Override
    public OptionalLong outputBound() {
      return conversation.outputBound();
    }

    @Override
    public ModelCalls.Reply<Advice> ask() throws InterruptedException {
      Advice advice = HostPart.SUPPLIER.present(conversation.advise(turn));
      return new ModelCalls.Reply<>(
          advice,
          advice.kind(),
          advice.usage(),
          advice.requestId(),
          Optional.empty(),
          Optional.of(advice.text()).filter(unused -> advice.kind() == Advice.Kind.FAILED),
          advice.callFailure());
    }

    @Override
    public Advice lost(SuccessorException why) {
      throw why;
    }
  }
}
