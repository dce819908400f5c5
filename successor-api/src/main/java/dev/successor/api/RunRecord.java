package dev.successor.api;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** What the journal says about a run. Successor implements this, and may add methods. */
public interface RunRecord extends RunSummary {
  /** Returns the hash of the run's latest event, which reconciling the run must quote. */
  String digest();

  /** Tells whether the run is over and its cleanup was attempted. */
  boolean hasEnded();

  /** Returns the turns reserved. A reservation is never refunded. */
  int turnsReserved();

  /** Returns the actions reserved. The last may have an unknown effect. */
  int actionsReserved();

  /** Returns what the driver said when it finished. It is a claim, and nothing has checked it. */
  Optional<String> claim();

  /** Returns why the run ended, unless it ended in {@link RunState#REVIEW} or has not ended. */
  Optional<ErrorCode> error();

  /** Returns the same reason for a person. It may quote a page or a provider. */
  Optional<String> errorMessage();

  /** Returns every effect that was reserved, denied or given up, in order. */
  default List<EffectRecord> effects() {
    throw new UnsupportedOperationException("only Successor's own records list their effects");
  }

  /**
   * Returns the effects that may have happened and have no result, such as a write that was never
   * answered. Even a completed run can have some. Look into them before doing the task again.
   */
  default List<EffectRecord> unknownEffects() {
    return effects().stream().filter(each -> each.status() == EffectRecord.Status.UNKNOWN).toList();
  }

  /** Returns the tokens of all the run's calls to a model. */
  default TokenUsage usage() {
    throw new UnsupportedOperationException("only Successor's own records add up their usage");
  }

  /**
   * Returns the dollars charged to the run, if it has a {@link Price}. A call counts at its
   * reported tokens or, if those are unknown and it may have been billed, at the most that it could
   * cost.
   */
  default Optional<BigDecimal> cost() {
    return Optional.empty();
  }

  /** Returns the whole record, as {@code receipt.json} holds it once the run has ended. */
  @Override
  JsonObject toJson();
}
