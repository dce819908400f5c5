package dev.successor.spi;

import dev.successor.api.JsonObject;
import java.time.Duration;
import java.util.List;

/**
 * The host's veto over every effect. It can only narrow what the permit allows.
 *
 * <p>For each effect a session calls {@link #authorize}, reserves the effect in the journal, calls
 * {@link #confirm}, does the effect, and calls {@link #settle}. After each answer it checks that an
 * action's target is still the same. Calls come from many threads. Each may take up to {@link
 * #timeout()}, and is interrupted after that or when the run is stopped; one that carries on may be
 * overtaken by its own {@code settle}. No answer, or an exception, means no.
 */
public interface Authority {
  /** How an effect ended. */
  enum Settlement {
    /** It happened, and its result was seen. */
    COMPLETED,
    /** It certainly did not happen. */
    NOT_RUN,
    /** It may have happened. Charge it in full. */
    UNKNOWN
  }

  /**
   * Returns the authority that allows what each of 1 to 16 members allows. They are asked in order,
   * each within its own timeout. When one denies, those after it are not asked, and those before it
   * hear that the effect did not run. The evidence is {@code {"members": [...]}}.
   */
  static Authority allOf(Authority... members) {
    return new AllAuthorities(List.of(members));
  }

  /**
   * Returns what a permit binds about this authority, such as its name and the keys that it trusts.
   * It does no I/O, holds no secret and is the same on every call.
   */
  JsonObject identity();

  /**
   * Decides whether an effect may happen, and sets aside whatever it would use. A denied action
   * counts as a refused batch, a denied write fails in the page, and a denied call to the model
   * ends the run.
   */
  Verdict authorize(Effect effect) throws InterruptedException;

  /**
   * Has the last word on an allowed effect, after it is journaled and just before it happens, so
   * that a revocation in between still counts. A denial here ends the run. The record keeps this
   * answer's evidence only if the effect is then given up.
   */
  default Verdict confirm(Effect effect) throws InterruptedException {
    return Verdict.allow();
  }

  /**
   * Hears how an effect ended, for every effect that it was asked about and did not itself deny.
   * After a crash, recovery tells it about those left open, so it may hear twice, or hear of an
   * effect whose question never reached it. An exception ends the run and leaves the effect open.
   */
  default void settle(String effectId, Settlement settlement) throws InterruptedException {}

  /** Returns how long a session waits for each answer; by default two minutes. */
  default Duration timeout() {
    return Duration.ofMinutes(2);
  }
}
