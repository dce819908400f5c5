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

  private static final String TARGET_CHANGED =
      "the target changed while the authority was deciding";
  private static final int MAX_REASON = 1000;

  private final RunLog log;
  private final Watch watch;
  private final Permit permit;
  private final Optional<Authority> authority;
  private final Redactor redactor;
  private final AtomicInteger proposed = new AtomicInteger();

  EffectGate(
      RunLog log, Watch watch, Permit permit, Optional<Authority> authority, Redactor redactor) {
    this.log = log;
    this.watch = watch;
    this.permit = permit;
    this.authority = authority;
    this.redactor = redactor;
  }

  ProposedEffect propose(Effect.Kind kind, Optional<Observation> observation) {
    // No ID that a gateway accepts has a colon.
    String id = log.runId() + ":" + proposed.incrementAndGet();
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
    JsonObject details = intent.toBuilder().put("effect", effect.id()).build();
    if (authority.isPresent()) {
      passWithConsent(authority.get(), effect, reservation, details, isSameTarget);
      return;
    }
    log.reserve(reservation, details);
    try {
      watch.check();
    } catch (SuccessorException e) {
      withdraw(effect, e.getMessage(), Optional.empty());
      throw e;
    }
  }

  private void passWithConsent(
      Authority host,
      Effect effect,
      EventType reservation,
      JsonObject details,
      BooleanSupplier isSameTarget)
      throws Denied {
    Verdict latest = authorize(host, effect, details);
    try {
      if (!isSameTarget.getAsBoolean()) {
        withdraw(effect, TARGET_CHANGED, Optional.of(latest));
        throw new Denied(TARGET_CHANGED);
      }
      log.reserve(reservation, details.toBuilder().put("evidence", latest.evidence()).build());
      latest = ask(host, () -> host.confirm(effect));
      if (!latest.isAllowed()) {
        throw new SuccessorException(
            ErrorCode.DENIED, "the authority withdrew its consent: " + reasonOf(latest));
      }
      // Only a run's last action may be reserved and not observed, so from here a no ends the run.
      if (!isSameTarget.getAsBoolean()) {
        throw new SuccessorException(ErrorCode.DENIED, TARGET_CHANGED);
      }
      watch.check();
    } catch (Denied targetChanged) {
      settle(effect);
      throw targetChanged;
    } catch (SuccessorException e) {
      watch.halt(e);
      withdraw(effect, e.getMessage(), Optional.of(latest));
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

  private Verdict authorize(Authority host, Effect effect, JsonObject intent) throws Denied {
    log.reserve(
        EventType.ASKED,
        JsonObject.builder().put("effect", effect.id()).put("kind", effect.kind()).build());
    Verdict verdict;
    try {
      verdict = ask(host, () -> host.authorize(effect));
    } catch (SuccessorException noAnswer) {
      watch.check();
      // It may have set something aside before it fell silent, so the effect stays to be settled.
      String reason = redactor.scrub(noAnswer.getMessage(), MAX_REASON);
      withdraw(effect, reason, Optional.empty());
      throw new Denied(reason);
    }
    if (!verdict.isAllowed()) {
      log.append(
          EventType.DENIED,
          intent.toBuilder()
              .put("kind", effect.kind())
              .put("reason", reasonOf(verdict))
              .put("evidence", verdict.evidence())
              .build());
      throw new Denied("the authority denied it: " + reasonOf(verdict));
    }
    return verdict;
  }

  // An authority sees typed text as it is, and may quote it.
  private String reasonOf(Verdict verdict) {
    return redactor.scrub(verdict.reason(), MAX_REASON);
  }

  private Verdict ask(Authority host, Callable<Verdict> question) {
    return ForeignCall.AUTHORITY.await(question, patience(host));
  }

  private Runnable patience(Authority host) {
    return ForeignCall.AUTHORITY.within(ForeignCall.AUTHORITY.now(host::timeout), watch::check);
  }

  private void withdraw(Effect effect, String reason, Optional<Verdict> latest) {
    JsonObject.Builder event =
        JsonObject.builder()
            .put("effect", effect.id())
            .put("reason", redactor.scrub(reason, MAX_REASON));
    latest.ifPresent(verdict -> event.put("evidence", verdict.evidence()));
    log.append(EventType.WITHDRAWN, event.build());
  }
}
