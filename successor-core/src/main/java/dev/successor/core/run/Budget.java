package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.ModelTerms;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RunLog;
import dev.successor.internal.Dollars;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a run may still spend, going by its record. Space in the receipt is a budget like any other,
 * since a receipt must stay a canonical document to be signed at all.
 */
record Budget(Limits limits, RunLog log) {
  /**
   * What a run may spend in all.
   *
   * @param isHandoff a handoff's return holds its receipt twice
   * @param hasSupplier then only its calls are turns, whatever it does through a session
   */
  record Limits(
      int turns,
      int actions,
      OptionalLong tokens,
      ModelTerms model,
      boolean isHandoff,
      boolean hasSupplier) {}

  // The fixed fields, with a claim, a message and an endpoint in which every character is escaped.
  private static final int FIXED_BYTES = 64_000;
  private static final int FIXED_VALUES = 200;
  // Unanswered writes and closing notes at their longest. A handoff has no site, and so has
  // neither.
  private static final int BYTES_ABOUT_SITES = 52_000;
  private static final int VALUES_ABOUT_SITES = 3000;
  private static final int BYTES_PER_TURN = 200;
  private static final int VALUES_PER_TURN = 8;
  // What a cost, or a retry's number and request ID, add to the entry of a call.
  private static final int MORE_BYTES_PER_CALL = 280;
  private static final int MORE_VALUES_PER_CALL = 4;

  // Its event, its screenshot, and the placeholder that may stand in for a short password.
  private static final int BYTES_PER_ACTION = 190;
  private static final int VALUES_PER_ACTION = 7;
  // A page's text in which every character is escaped.
  private static final int BYTES_OF_TEXT_IN_RETURN = 600_000;

  /** Returns the turn of a session's next batch, or fails if the turns are spent. */
  int nextTurn() {
    return limits.hasSupplier()
        ? Math.max(0, log.read(run -> run.activity().turns()) - 1)
        : nextCallTurn();
  }

  /** Returns the number of a new turn, from 0, or fails if the turns are spent. */
  int nextCallTurn() {
    int turn = log.read(run -> run.activity().turns());
    if (turn >= limits.turns()) {
      throw spent("the run's " + turn + " turns are spent; see max_turns");
    }
    return turn;
  }

  /** Fails unless an effect fits. */
  void require(Intent intent) {
    if (intent instanceof Intent.Act act) {
      Optional<SuccessorException> objection = objection(List.of(act.action()));
      if (objection.isPresent()) {
        throw objection.get();
      }
    } else if (intent instanceof Intent.Call call) {
      limits.tokens().ifPresent(most -> requireTokens(call, most));
      limits.model().maxCost().ifPresent(most -> requireMoney(call, most));
      if (call.retry().orElse(0) > 0
          && !log.read(run -> fitsInReceipt(run.activity(), List.of()))) {
        throw spent("the receipt has no room left for another retry");
      }
    }
  }

  private void requireTokens(Intent.Call call, long most) {
    long bound = call.tokenBound().orElseThrow();
    long left = Math.max(0, most - log.read(run -> run.activity().tokensCharged()));
    if (bound > left) {
      throw spent(
          "the next call may use %s tokens, and %s are left; see max_tokens"
              .formatted(bound, left));
    }
  }

  private void requireMoney(Intent.Call call, BigDecimal most) {
    String bound = call.costBound().orElseThrow();
    BigDecimal charged = log.read(run -> run.activity().costCharged());
    if (charged.add(new BigDecimal(bound)).compareTo(most) > 0) {
      throw spent(
          "the next call may cost $%s, and $%s of the cap of $%s is spent; see --max-cost"
              .formatted(bound, Dollars.text(charged), Dollars.text(most)));
    }
  }

  /** Returns why a batch of actions, as they would be recorded, does not fit. */
  Optional<SuccessorException> objection(List<JsonObject> batch) {
    int left = limits.actions() - log.read(run -> run.activity().actions());
    if (batch.size() > left) {
      return Optional.of(
          spent(
              "the batch needs %s of the run's %s actions, and %s are left"
                  .formatted(batch.size(), limits.actions(), left)));
    }
    return log.read(run -> fitsInReceipt(run.activity(), batch))
        ? Optional.empty()
        : Optional.of(spent("the receipt has no room left for this batch"));
  }

  private boolean fitsInReceipt(Activity done, List<JsonObject> batch) {
    long actions = (long) done.actions() + batch.size();
    // Room is kept for every turn's call, and for the next retry.
    long calls = limits.turns() + done.retries() + Math.min(1, limits.model().retries());
    long itemized = limits.model().retries() > 0 || limits.model().price().isPresent() ? calls : 0;
    long bytes =
        FIXED_BYTES
            + calls * BYTES_PER_TURN
            + itemized * MORE_BYTES_PER_CALL
            + actions * BYTES_PER_ACTION;
    long values =
        FIXED_VALUES
            + calls * VALUES_PER_TURN
            + itemized * MORE_VALUES_PER_CALL
            + actions * VALUES_PER_ACTION;
    for (JsonObject action : batch) {
      bytes += CanonicalJson.bytes(action).length;
      values += CanonicalJson.countValues(action);
    }
    bytes += done.actionBytes();
    values += done.actionValues();
    return limits.isHandoff()
        ? 2 * bytes + BYTES_OF_TEXT_IN_RETURN <= CanonicalJson.MAX_BYTES
            && 2 * values <= CanonicalJson.MAX_VALUES
        : bytes + BYTES_ABOUT_SITES <= CanonicalJson.MAX_BYTES
            && values + VALUES_ABOUT_SITES <= CanonicalJson.MAX_VALUES;
  }

  private static SuccessorException spent(String message) {
    return new SuccessorException(ErrorCode.BUDGET_SPENT, message);
  }
}
