package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.EventType;
import dev.successor.spi.Advice;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Effect;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Asks a model what to do, one reserved call at a time. */
final class SupplierDriver implements Driver {
  private final Conversation conversation;
  private long tokensCharged;

  SupplierDriver(Conversation conversation) {
    this.conversation = conversation;
  }

  @Override
  public String drive(Scene scene, Screen screen, Batches batches) {
    boolean wantsControls =
        scene.plan().terms().supplier().filter(ComputerSupplier::wantsControls).isPresent();
    Turn shown = Turn.of(screen.latest(), List.of());
    while (true) {
      scene.watch().check();
      int turn = batches.nextTurn();
      Advice advice =
          ask(scene, turn, wantsControls ? shown.withControls(screen.controls()) : shown);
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

  @Override
  public void close() {
    conversation.close();
  }

  private Advice ask(Scene scene, int turn, Turn shown) {
    long bound = affordableBound(scene.plan().task().maxTokens(), shown);
    Effect effect =
        scene.gate().propose(Effect.Kind.PROVIDER_CALL, Optional.of(shown.observation()));
    scene
        .announcer()
        .tell(
            Progress.Kind.ASKING,
            "turn "
                + (turn + 1)
                + " of "
                + scene.plan().task().maxTurns()
                + ": asking "
                + scene.plan().driver().model());
    try {
      JsonObject intent =
          JsonObject.builder()
              .put("turn", turn)
              .put("token_bound", bound > 0 ? bound : null)
              .build();
      scene.gate().pass(effect, EventType.TURN_RESERVED, intent);
    } catch (EffectGate.Denied denied) {
      throw denied.asFailure();
    }

    Advice advice =
        ForeignCall.SUPPLIER.await(() -> conversation.advise(shown), scene.watch()::check);
    tokensCharged += advice.usage().map(SupplierDriver::charge).orElse(bound);
    scene
        .log()
        .append(
            EventType.TURN_ANSWERED,
            JsonObject.builder()
                .put("effect", effect.id())
                .put("advice", advice.kind())
                .put("usage", advice.usage().map(SupplierDriver::toJson).orElse(null))
                .put("request_id", advice.requestId().orElse(null))
                .build());
    scene.gate().settle(effect);
    return advice;
  }

  /** Returns the most that the next call may use, or 0 if tokens are not limited. */
  private long affordableBound(OptionalLong maxTokens, Turn shown) {
    if (maxTokens.isEmpty()) {
      return 0;
    }
    long bound = Math.max(1, ForeignCall.SUPPLIER.now(() -> conversation.tokenBound(shown)));
    long left = Math.max(0, maxTokens.getAsLong() - tokensCharged);
    if (bound > left) {
      throw new SuccessorException(
          ErrorCode.BUDGET_SPENT,
          "the next call may use " + bound + " tokens, and " + left + " are left; see max_tokens");
    }
    return bound;
  }

  // A provider's total can be short of its own counts, and then the larger is believed.
  private static long charge(Usage usage) {
    return Math.max(
        usage.total(), usage.input() + usage.cacheRead() + usage.cacheWrite() + usage.output());
  }

  private static JsonObject toJson(Usage usage) {
    return JsonObject.builder()
        .put("input", usage.input())
        .put("cache_read", usage.cacheRead())
        .put("cache_write", usage.cacheWrite())
        .put("output", usage.output())
        .put("total", usage.total())
        .build();
  }

  private static SuccessorException failure(ErrorCode code, Advice advice) {
    return new SuccessorException(code, advice.text());
  }
}
