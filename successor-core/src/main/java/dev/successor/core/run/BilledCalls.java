package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.EventType;
import dev.successor.spi.Effect;
import dev.successor.spi.Usage;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;

/** Reserves a run's calls to its model, and charges their tokens. Not thread-safe. */
final class BilledCalls {
  /**
   * A call that is in the journal, and must be made at once.
   *
   * @param bound the most tokens that it may use, or 0 if tokens are not limited
   */
  record Call(Effect effect, long bound) {}

  private final Scene scene;
  private long tokensCharged;
  private int reserved;

  BilledCalls(Scene scene) {
    this.scene = scene;
  }

  int reserved() {
    return reserved;
  }

  /** Reserves a call, or throws why the run must end. */
  Call reserve(int turn, Observation shown, Callable<Long> tokenBound) {
    long bound = affordable(tokenBound);
    Effect effect = scene.gate().propose(Effect.Kind.PROVIDER_CALL, Optional.of(shown));
    String progress = "turn " + (turn + 1) + " of " + scene.plan().task().maxTurns();
    scene
        .announcer()
        .tell(Progress.Kind.ASKING, progress + ": asking " + scene.plan().driver().model());
    JsonObject intent =
        JsonObject.builder().put("turn", turn).put("token_bound", bound > 0 ? bound : null).build();
    try {
      scene.gate().pass(effect, EventType.TURN_RESERVED, intent);
    } catch (EffectGate.Denied denied) {
      throw denied.asFailure();
    }
    reserved++;
    return new Call(effect, bound);
  }

  /** Records a reply. One whose usage is unknown is charged in full. */
  void answered(
      Call call, JsonObject.Builder reply, Optional<Usage> usage, Optional<String> requestId) {
    tokensCharged += usage.map(BilledCalls::charge).orElse(call.bound());
    end(
        call,
        EventType.TURN_ANSWERED,
        reply
            .put("usage", usage.map(BilledCalls::toJson).orElse(null))
            .put("request_id", requestId.orElse(null)));
  }

  /** Records that no reply came, in a run that goes on. The call is charged in full. */
  void lost(Call call, String reason) {
    tokensCharged += call.bound();
    end(call, EventType.TURN_LOST, JsonObject.builder().put("reason", reason));
  }

  private void end(Call call, EventType type, JsonObject.Builder details) {
    scene.log().append(type, details.put("effect", call.effect().id()).build());
    scene.gate().settle(call.effect());
  }

  private long affordable(Callable<Long> tokenBound) {
    OptionalLong maxTokens = scene.plan().task().maxTokens();
    if (maxTokens.isEmpty()) {
      return 0;
    }
    long bound = Math.max(1, ForeignCall.SUPPLIER.now(tokenBound));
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

  static JsonObject toJson(Usage usage) {
    return JsonObject.builder()
        .put("input", usage.input())
        .put("cache_read", usage.cacheRead())
        .put("cache_write", usage.cacheWrite())
        .put("output", usage.output())
        .put("total", usage.total())
        .build();
  }
}
