package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to an effect: budget, authority, reserve, recheck, do, record how it ended, and tell
 * the authority. Thread-safe.
 */
final class EffectGate {
  /** What an effect's work came to: a value for its caller, and a result now or later. */
  record Done<T>(T value, CompletableFuture<Result> result) {
    static <T> Done<T> of(T value, Result result) {
      return new Done<>(value, CompletableFuture.completedFuture(result));
    }
  }

  /** An effect that did not happen, in a run that may go on. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    final SuccessorException failure;

    private Refused(SuccessorException failure) {
      this.failure = failure;
    }
  }

  private static final int MAX_REASON = 1000;

  private final Permit permit;
  private final RunLog log;
  private final StopWatcher stop;
  private final Budget budget;
  private final Optional<AuthorityClient> authority;
  private final Redactor redactor;
  private final Listeners listeners;
  private final AtomicInteger proposed = new AtomicInteger();
  private volatile boolean closed;

  EffectGate(
      Permit permit,
      RunLog log,
      StopWatcher stop,
      Budget budget,
      Optional<AuthorityClient> authority,
      Redactor redactor,
      Listeners listeners) {
    this.permit = permit;
    this.log = log;
    this.stop = stop;
    this.budget = budget;
    this.authority = authority;
    this.redactor = redactor;
    this.listeners = listeners;
  }

  /**
   * Does an effect's work, once it is allowed and durably reserved, and returns the work's value.
   *
   * @throws SuccessorException if the run must end. If the work had begun, the effect is unknown.
   */
  <T> T pass(EffectRequest request, Supplier<Done<T>> work) throws Refused {
    return pass(request, unusedId -> work.get());
  }

  /** Does the same for work that needs the effect's ID. */
  <T> T pass(EffectRequest request, Function<String, Done<T>> work) throws Refused {
    var passage = new Passage(request);
    passage.clear();
    Done<T> done = work.apply(passage.effect.id());
    if (done.result().isDone()) {
      passage.finish(done.result().join());
    } else {
      var unused = done.result().thenAccept(result -> orHalt(() -> passage.finish(result)));
    }
    return done.value();
  }

  /** Lets nothing more through, whatever the page still asks for. */
  void close() {
    closed = true;
  }

  /** Throws once the run is stopping or has ended. It does not block. */
  void check() {
    stop.check();
    if (closed) {
      throw new SuccessorException(ErrorCode.CONFLICT, "the run has ended");
    }
  }

  private void orHalt(HostPart.Step step) {
    HostPart.SUCCESSOR.attempt(step).ifPresent(stop::halt);
  }

  /** One effect's way through the gate. */
  private final class Passage {
    private final EffectRequest request;
    private final Effect effect;
    private Optional<JsonObject> evidence = Optional.empty();
    private boolean reserved;

    Passage(EffectRequest request) {
      // No ID that a gateway accepts has a colon.
      String madeUp = log.runId() + ":" + proposed.incrementAndGet();
      String id = request.action().flatMap(EffectRequest.AimedAction::givenId).orElse(madeUp);
      this.request = request;
      this.effect = new ProposedEffect(id, log.runId(), permit, request, redactor);
    }

    /** Returns when the effect is in the journal and must be done at once. */
    void clear() throws Refused {
      try {
        lookAgain();
        budget.require(request.intent());
        if (authority.isPresent()) {
          authorize(authority.get());
        }
        log.appendStep(new RunEvent.Reserved(effect.id(), request.intent(), evidence));
        reserved = true;
        listeners.reserved(effect.id());
        authority.ifPresent(this::confirm);
        lookAgain();
      } catch (SuccessorException e) {
        if (e.code() == ErrorCode.ABANDONED && stop.cause().isEmpty()) {
          throw giveUp(e);
        }
        stop.halt(e);
        HostPart.SUCCESSOR.attempt(() -> withdraw(e)).ifPresent(e::addSuppressed);
        throw e;
      }
    }

    void finish(Result result) {
      log.appendStep(new RunEvent.Finished(effect.id(), result));
      listeners.ended(effect.id());
      settle();
    }

    private void authorize(AuthorityClient host) throws Refused {
      String kind = JsonRecords.spell(request.kind());
      log.appendStep(new RunEvent.Asked(effect.id(), kind, Optional.of(request.intent())));
      Verdict verdict;
      try {
        verdict = host.authorize(effect, this::checkWanted);
      } catch (SuccessorException noAnswer) {
        checkWanted();
        // It may have set something aside before it fell silent. It is told when the run ends.
        withdraw(noAnswer);
        throw new Refused(denial(noAnswer.getMessage(), noAnswer.getCause()));
      }
      evidence = Optional.of(redactor.values(verdict.evidence()));
      if (!verdict.isAllowed()) {
        String reason = redactor.message(verdict.reason(), MAX_REASON);
        log.appendStep(
            new RunEvent.Denied(effect.id(), kind, request.intent(), reason, evidence.get()));
        listeners.ended(effect.id());
        throw new Refused(denial("the authority denied it: " + reason, null));
      }
      checkWanted();
      if (!isStillAimed()) {
        throw giveUp(targetChanged());
      }
    }

    private void confirm(AuthorityClient host) {
      Verdict verdict = host.confirm(effect, this::checkWanted);
      evidence = Optional.of(redactor.values(verdict.evidence()));
      if (!verdict.isAllowed()) {
        throw denial("the authority withdrew its consent: " + verdict.reason(), null);
      }
      if (!isStillAimed()) {
        throw targetChanged();
      }
    }

    private void lookAgain() {
      stop.checkJournal();
      checkWanted();
    }

    // Only a run's last action may be reserved and not observed, so then it is too late to cancel.
    private void checkWanted() {
      check();
      if (!(reserved && request.action().isPresent()) && request.isAbandoned().getAsBoolean()) {
        throw new SuccessorException(ErrorCode.ABANDONED, "it was given up before it was sent");
      }
    }

    private boolean isStillAimed() {
      return request.action().map(aimed -> aimed.isStillAimed().getAsBoolean()).orElse(true);
    }

    private Refused giveUp(SuccessorException why) {
      withdraw(why);
      settle();
      return new Refused(why);
    }

    private void withdraw(SuccessorException why) {
      // An append that failed may have been stored all the same.
      log.catchUp();
      Predicate<Activity> isOpen =
          did ->
              did.unsettled().contains(effect.id())
                  || did.settlementOf(effect.id()) == Authority.Settlement.UNKNOWN;
      if (log.read(run -> isOpen.test(run.activity()))) {
        String reason = redactor.message(why.getMessage(), MAX_REASON);
        log.appendStep(new RunEvent.Finished(effect.id(), new Result.Withdrawn(reason, evidence)));
        listeners.ended(effect.id());
      }
    }

    // A failure ends the run, whose end settles whatever is left.
    private void settle() {
      authority.ifPresent(
          host -> orHalt(() -> host.settle(log, effect.id(), EffectGate.this::check)));
    }

    private SuccessorException targetChanged() {
      return denial("the target changed while the authority was deciding", null);
    }

    private SuccessorException denial(String reason, @Nullable Throwable cause) {
      return new SuccessorException(
          ErrorCode.DENIED, redactor.message(reason, 2 * MAX_REASON), cause);
    }
  }
}
