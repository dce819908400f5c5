package dev.successor.core.run;

import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Plan;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import java.util.List;
import java.util.Optional;

/** Asks a model what to do, one reserved call at a time. */
final class SupplierDriver implements Driver {
  private final Plan plan;
  private final boolean wantsControls;
  private final Conversation conversation;

  /** Opens the conversation, which refuses the run if no call could succeed. */
  SupplierDriver(Plan plan, ComputerSupplier supplier) {
    this.plan = plan;
    this.wantsControls = supplier.wantsControls();
    this.conversation = HostPart.SUPPLIER.call(() -> supplier.open(plan.briefing()));
  }

  @Override
  public String drive(RunParts run, RecordedComputer computer, ActionRunner actions) {
    var model = new ModelCalls(plan, HostPart.SUPPLIER, run.gate(), run.listeners());
    Turn next = Turn.of(computer.shown(), List.of());
    while (true) {
      run.stop().check();
      int turn = run.budget().nextTurn();
      Turn shown = wantsControls ? with(run.redactor().forDriver(computer.controls()), next) : next;
      Advice advice =
          model.make(
              turn, computer.real(), () -> conversation.tokenBound(shown), () -> ask(run, shown));
      run.stop().checkJournal();
      switch (advice.kind()) {
        case ACT -> next = actions.run(turn, advice.actions(), ActionRunner.Conditions.NONE);
        case MALFORMED ->
            next = actions.refuse(turn, List.of(), failure(ErrorCode.ACTION_REFUSED, advice));
        case REVIEW -> throw failure(ErrorCode.NEEDS_REVIEW, advice);
        case FAILED -> throw failure(ErrorCode.PROVIDER_FAILED, advice);
        case DONE -> {
          return advice.text();
        }
      }
    }
  }

  @Override
  public void close() {
    conversation.close();
  }

  private EffectGate.Done<Advice> ask(RunParts run, Turn shown) {
    Advice advice =
        run.calls().await(HostPart.SUPPLIER, () -> conversation.advise(shown), run.stop()::check);
    return EffectGate.Done.of(
        advice,
        ModelCalls.answered(advice.kind(), advice.usage(), advice.requestId(), Optional.empty()));
  }

  private static Turn with(Controls controls, Turn turn) {
    Turn read = Turn.of(turn.observation().toBuilder().controls(controls).build(), turn.results());
    return turn.refusal().map(read::withRefusal).orElse(read);
  }

  private static SuccessorException failure(ErrorCode code, Advice advice) {
    return new SuccessorException(code, advice.text());
  }
}
