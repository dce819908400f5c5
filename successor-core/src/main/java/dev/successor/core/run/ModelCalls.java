package dev.successor.core.run;

import dev.successor.api.CallFailure;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Price;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.permit.ModelTerms;
import dev.successor.core.permit.Plan;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunFold;
import dev.successor.internal.Dollars;
import dev.successor.spi.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Passes a run's calls to its model through the gate, one turn each. A call that fails is tried
 * again only if the host asked for that, and each attempt is an effect of its own.
 */
record ModelCalls(Plan plan, HostPart model, RunParts run) {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final int MAX_REASON = 4000;

  /** One question for a supplier or a decider, whose answer is a {@code T}. */
  interface Question<T> {
    /** Is asked only if tokens are limited or priced. */
    long tokenBound();

    OptionalLong outputBound();

    /** Makes one call, on a thread of its own. */
    Reply<T> ask() throws InterruptedException;

    /** Tells whether the answer is no longer wanted, though the run may go on. */
    default boolean isAbandoned() {
      return false;
    }

    /** Returns what stands for the answer when none came, or throws. */
    T lost(SuccessorException why);
  }

  /**
   * An answer, and what the record is to say of it.
   *
   * @param error why the provider's reply is no answer, if it is none
   */
  record Reply<T>(
      T answer,
      Enum<?> kind,
      Optional<Usage> usage,
      Optional<String> requestId,
      Optional<JsonObject> decision,
      Optional<String> error,
      Optional<CallFailure> failure) {}

  /** What one attempt came to. The outcome throws if no answer came and the asker needs one. */
  private record Attempt<T>(Supplier<T> outcome, String reason, Optional<CallFailure> failure) {}

  /**
   * Asks, or throws why the run must end.
   *
   * @param page the real view, for the authority
   */
  <T> T ask(int turn, Observation page, Question<T> question) {
    for (int retry = 0; ; retry++) {
      Attempt<T> attempt = attempt(intent(turn, retry, question), page, question);
      Optional<CallFailure> temporary = attempt.failure.filter(CallFailure::isTemporary);
      if (retry == terms().retries()
          || temporary.isEmpty()
          || !waitedOut(attempt, retry, question)) {
        return attempt.outcome.get();
      }
    }
  }

  private Intent.Call intent(int turn, int retry, Question<?> question) {
    Optional<Integer> number = Optional.of(retry).filter(unused -> terms().retries() > 0);
    if (plan.task().maxTokens().isEmpty() && terms().price().isEmpty()) {
      return new Intent.Call(turn, Optional.empty(), Optional.empty(), number);
    }
    // A server that has passed a stated bound, as on pictures, is expected to do so again.
    long overrun = run.log().read(fold -> fold.activity().tokensOverBounds());
    long bound = Math.max(1, model.call(question::tokenBound)) + overrun;
    Optional<String> cost =
        terms().price().map(price -> most(price, bound, question)).map(Dollars::text);
    return new Intent.Call(turn, Optional.of(bound), cost, number);
  }

  private BigDecimal most(Price price, long bound, Question<?> question) {
    OptionalLong stated = model.call(question::outputBound);
    if (stated.isEmpty()) {
      return price.most(bound, 0).max(price.most(0, bound));
    }
    long output = Math.max(0, Math.min(bound, stated.getAsLong()));
    return price.most(bound - output, output);
  }

  private <T> Attempt<T> attempt(Intent.Call intent, Observation page, Question<T> question) {
    String spent =
        run.log()
            .read(RunFold::cost)
            .map(cost -> ", $" + Dollars.text(cost) + " so far")
            .orElse("");
    run.listeners()
        .tell(
            Progress.Kind.ASKING,
            "turn %s of %s: asking %s%s"
                .formatted(
                    intent.turn() + 1, plan.task().maxTurns(), plan.driver().model(), spent));
    try {
      return run.gate()
          .pass(EffectRequest.call(intent, page, question::isAbandoned), () -> call(question));
    } catch (EffectGate.Refused refused) {
      SuccessorException why = refused.failure;
      if (why.code() != ErrorCode.ABANDONED) {
        throw why;
      }
      return new Attempt<>(() -> question.lost(why), why.getMessage(), Optional.empty());
    }
  }

  private <T> EffectGate.Done<Attempt<T>> call(Question<T> question) {
    Reply<T> reply;
    try {
      reply = run.calls().await(model, question::ask, () -> check(question));
    } catch (SuccessorException e) {
      run.stop().check();
      String reason = redact(e.getMessage());
      Optional<CallFailure> failure = e.callFailure();
      Result result =
          failure.filter(CallFailure::isUnbilled).isPresent()
              ? new Result.Withdrawn(reason, Optional.empty())
              : new Result.Lost(reason, failure.flatMap(CallFailure::requestId));
      return EffectGate.Done.of(new Attempt<>(() -> question.lost(e), reason, failure), result);
    }
    Optional<String> error = reply.error.map(this::redact);
    boolean unbilled =
        reply.usage.isEmpty() && reply.failure.filter(CallFailure::isUnbilled).isPresent();
    Optional<Result.Tokens> tokens = reply.usage.map(Result.Tokens::of);
    return EffectGate.Done.of(
        new Attempt<>(reply::answer, error.orElse(""), reply.failure),
        new Result.Answered(
            Optional.of(JsonRecords.spell(reply.kind)),
            tokens,
            reply.requestId,
            reply.decision,
            error,
            terms().price().flatMap(price -> tokens.map(used -> Dollars.text(used.at(price)))),
            unbilled ? Optional.of(true) : Optional.empty()));
  }

  /** Waits before a retry, unless the run's time would be up first or the asker gives up. */
  private boolean waitedOut(Attempt<?> failed, int retry, Question<?> question) {
    Duration pause = pause(retry, failed.failure.flatMap(CallFailure::retryAfter));
    boolean inTime = pause.compareTo(run.stop().timeLeft()) < 0;
    String seconds = pause.toSeconds() + "." + pause.toMillisPart() / 100 + " s";
    run.listeners()
        .tell(
            Progress.Kind.WAITING,
            inTime
                ? "retry %s of %s in %s: %s"
                    .formatted(retry + 1, terms().retries(), seconds, failed.reason)
                : "no retry, since a wait of " + seconds + " would outlast the run");
    try {
      if (inTime) {
        run.stop().sleep(pause, () -> checkWanted(question));
      }
      return inTime;
    } catch (SuccessorException givenUp) {
      run.stop().check();
      return false;
    }
  }

  /** Never less than the provider asked for, and spread out so that runs do not return together. */
  static Duration pause(int retry, Optional<Duration> askedFor) {
    long backoff = Math.min(FIRST_PAUSE.toMillis() << retry, LONGEST_PAUSE.toMillis());
    long jitter = ThreadLocalRandom.current().nextLong(backoff / 4 + 1);
    return askedFor
        .map(least -> least.plusMillis(jitter))
        .orElse(Duration.ofMillis(backoff - jitter));
  }

  private void check(Question<?> question) {
    run.stop().check();
    checkWanted(question);
  }

  private static void checkWanted(Question<?> question) {
    if (question.isAbandoned()) {
      throw new SuccessorException(ErrorCode.PROVIDER_FAILED, "the answer was no longer wanted");
    }
  }

  private ModelTerms terms() {
    return plan.terms().model();
  }

  private String redact(String text) {
    return run.redactor().message(text, MAX_REASON);
  }
}
