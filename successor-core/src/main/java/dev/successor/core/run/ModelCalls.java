package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Progress;
import dev.successor.core.host.HostPart;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.permit.Plan;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.spi.Usage;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Passes a run's calls to its model through the gate, one turn each. */
record ModelCalls(Plan plan, HostPart model, EffectGate gate, Listeners listeners) {
  /**
   * Makes a call, or throws why the run must end.
   *
   * @param page the real view, for the authority
   * @param tokenBound asked only if tokens are limited
   */
  <T> T make(
      int turn, Observation page, Callable<Long> tokenBound, Supplier<EffectGate.Done<T>> call) {
    Optional<Long> bound =
        plan.task().maxTokens().isPresent()
            ? Optional.of(Math.max(1, model.call(tokenBound)))
            : Optional.empty();
    listeners.tell(
        Progress.Kind.ASKING,
        "turn %s of %s: asking %s"
            .formatted(turn + 1, plan.task().maxTurns(), plan.driver().model()));
    try {
      return gate.pass(EffectRequest.call(new Intent.Call(turn, bound), page), call);
    } catch (EffectGate.Refused refused) {
      throw refused.failure;
    }
  }

  static Result answered(
      Enum<?> advice,
      Optional<Usage> usage,
      Optional<String> requestId,
      Optional<JsonObject> decision) {
    return new Result.Answered(
        Optional.of(JsonRecords.spell(advice)), usage.map(Result.Tokens::of), requestId, decision);
  }
}
