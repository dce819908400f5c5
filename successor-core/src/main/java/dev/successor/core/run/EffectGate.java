package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Permit;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * The rule that every billed call, action and write obeys: check, ask, reserve in the journal,
 * check again, and only then do. Thread-safe.
 */
final class EffectGate {
  /** An effect that will not happen, though the run may go on. */
  static final class Denied extends Exception {
    private static final long serialVersionUID = 1L;

    private final String reason;

    Denied(String reason) {
      super(reason);
      this.reason = reason;
    }

    SuccessorException asFailure() {
      return new SuccessorException(ErrorCode.DENIED, reason);
    }
  }

  private final RunLog log;
  private final Watch watch;
  private final Permit permit;
  private final Optional<Authority> authority;
  private final AtomicInteger proposed = new AtomicInteger();

  EffectGate(RunLog log, Watch watch, Permit permit, Optional<Authority> authority) {
    this.log = log;
    this.watch = watch;
    this.permit = permit;
    this.authority = authority;
  }

  ProposedEffect propose(Effect.Kind kind, Optional<Observation> observation) {
    String id = log.runId() + "-" + proposed.incrementAndGet();
    return ProposedEffect.of(id, kind, log.runId(), permit, observation);
  }

  /** Is {@link #pass(Effect, EventType, JsonObject, BooleanSupplier)} for what has no target. */
  void pass(Effect effect, EventType reservation, JsonObject intent) throws Denied {
    pass(effect, reservation, intent, () -> true);
  }

  /**
   * Returns when the effect is in the journal and must be done at once. After recording its result,
   * the caller calls {@link #settle}.
   *
   * @param isSameTarget asked after waiting on the authority, which approved what it was shown
   * @throws SuccessorException if the run must end; the effect must not be done
   */
  void pass(Effect effect, EventType reservation, JsonObject intent, BooleanSupplier isSameTarget)
      throws Denied {
    watch.check();
    JsonObject.Builder details = intent.toBuilder().put("effect", effect.id());
    if (authority.isPresent()) {
      details.put("evidence", authorize(authority.get(), effect, details.build()));
      if (!isSameTarget.getAsBoolean()) {
        String reason = "the target changed while the authority was deciding";
        withdraw(effect, reason);
        settle(effect);
        throw new Denied(reason);
      }
    }
    log.reserve(reservation, details.build());
    try {
      authority.ifPresent(host -> confirm(host, effect));
      watch.check();
    } catch (SuccessorException e) {
      watch.halt(e);
      withdraw(effect, e.getMessage());
      throw e;
    }
  }

  /** Tells the authority how an effect ended. The end of the run tells it of any that are left. */
  void settle(Effect effect) {
    authority.ifPresent(
        host -> {
          Authority.Settlement settlement = log.read(RunFold::unsettled).get(effect.id());
          if (settlement != null) {
            log.append(
                EventType.SETTLED, Settlements.tell(host, effect.id(), settlement, patience(host)));
          }
        });
  }

  private JsonObject authorize(Authority host, Effect effect, JsonObject intent) throws Denied {
    log.reserve(
        EventType.ASKED,
        JsonObject.builder().put("effect", effect.id()).put("kind", effect.kind()).build());
    Verdict verdict;
    try {
      verdict = ask(host, () -> host.authorize(effect));
    } catch (SuccessorException noAnswer) {
      watch.check();
      // It may have set something aside before it fell silent, so the effect stays to be settled.
      withdraw(effect, noAnswer.getMessage());
      throw new Denied(noAnswer.getMessage());
    }
    if (!verdict.isAllowed()) {
      log.append(
          EventType.DENIED,
          intent.toBuilder()
              .put("kind", effect.kind())
              .put("reason", verdict.reason())
              .put("evidence", verdict.evidence())
              .build());
      throw new Denied("the authority denied it: " + verdict.reason());
    }
    return verdict.evidence();
  }

  private void confirm(Authority host, Effect effect) {
    Verdict verdict = ask(host, () -> host.confirm(effect));
    if (!verdict.isAllowed()) {
      throw new SuccessorException(
          ErrorCode.DENIED, "the authority withdrew its consent: " + verdict.reason());
    }
  }

  private Verdict ask(Authority host, Callable<Verdict> question) {
    return ForeignCall.AUTHORITY.await(question, patience(host));
  }

  private Runnable patience(Authority host) {
    return ForeignCall.AUTHORITY.within(ForeignCall.AUTHORITY.now(host::timeout), watch::check);
  }

  private void withdraw(Effect effect, String reason) {
    log.append(
        EventType.WITHDRAWN,
        JsonObject.builder().put("effect", effect.id()).put("reason", reason).build());
  }
}
