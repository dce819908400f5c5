package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import java.util.List;
import java.util.Optional;

/** Asks a model what to do, one reserved call at a time. */
final class SupplierDriver implements Driver {
  private final Conversation conversation;

  SupplierDriver(Conversation conversation) {
    this.conversation = conversation;
  }

  @Override
  public String drive(Scene scene, Screen screen, Batches batches) {
    boolean wantsControls =
        scene.plan().terms().supplier().filter(ComputerSupplier::wantsControls).isPresent();
    var calls = new BilledCalls(scene);
    Turn shown = Turn.of(screen.latest(), List.of());
    while (true) {
      scene.watch().check();
      int turn = batches.nextTurn();
      Advice advice = ask(scene, calls, turn, wantsControls ? withControls(shown, screen) : shown);
      scene.watch().check();
      switch (advice.kind()) {
        case ACT -> shown = batches.run(turn, advice.actions(), Optional.empty());
        case MALFORMED ->
            shown = batches.refuse(turn, List.of(), failure(ErrorCode.ACTION_REFUSED, advice));
        case REVIEW -> throw failure(ErrorCode.NEEDS_REVIEW, advice);
        case FAILED -> throw failure(ErrorCode.PROVIDER_FAILED, advice);
        case DONE -> {
          return advice.text();
        }
      }
    }
  }

  private static Turn withControls(Turn turn, Screen screen) {
    Turn read =
        Turn.of(turn.observation().toBuilder().controls(screen.controls()).build(), turn.results());
    return turn.refusal().map(read::withRefusal).orElse(read);
  }

  @Override
  public void close() {
    conversation.close();
  }

  private Advice ask(Scene scene, BilledCalls calls, int turn, Turn shown) {
    BilledCalls.Call call =
        calls.reserve(turn, shown.observation(), () -> conversation.tokenBound(shown));
    Advice advice =
        ForeignCall.SUPPLIER.await(() -> conversation.advise(shown), scene.watch()::check);
    calls.answered(
        call,
        JsonObject.builder().put("advice", advice.kind()),
        advice.usage(),
        advice.requestId());
    return advice;
  }

  private static SuccessorException failure(ErrorCode code, Advice advice) {
    return new SuccessorException(code, advice.text());
  }
}
