package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.JsonObject;
import dev.successor.spi.Authority;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.testkit.Tamper.Replacement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AuthorityContractTest {
  private final Breaches<AuthorityContract> breaches =
      new Breaches<>(AuthorityContract.class, (contract, patience) -> contract.patience = patience);

  @Test
  void passesASoundAuthority() throws Throwable {
    assertThat(
            Breaches.skipsOf(
                AuthorityContract.class, () -> contractOn("authorize", call -> call.proceed())))
        .isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenAuthority() {
    var approved = new AtomicBoolean();
    var first = new AtomicReference<Verdict>();
    var oneAtATime = new Object();
    add(
        "puts its state in its identity",
        "keepsOneIdentityWhateverItHasDecided",
        "a permit binds",
        "identity",
        call -> JsonObject.builder().put("spent", call.<Budget>real().charged.size()).build());
    add(
        "takes one yes for all",
        "denialHasAReasonAndOutlastsRepeatsAndApprovals",
        "stays denied",
        "authorize",
        call -> {
          Verdict verdict = approved.get() ? Verdict.allow() : call.proceed();
          approved.set(verdict.isAllowed());
          return verdict;
        });
    add(
        "denies without a word",
        "denialHasAReasonAndOutlastsRepeatsAndApprovals",
        "told why",
        "authorize",
        call -> call.<Verdict>proceed().isAllowed() ? Verdict.allow() : Verdict.deny(""));
    add(
        "gives one thread another's answer",
        "answersEachOfManyThreadsAboutItsOwnEffect",
        "another's answer",
        "authorize",
        call -> {
          first.compareAndSet(null, call.proceed());
          return first.get();
        });
    add(
        "throws at an unknown effect",
        "bearsTheSettlementsThatRecoverySends",
        "never asked about",
        "settle",
        call -> {
          if (!call.<Budget>real().charged.contains(call.<String>argument(0))) {
            throw new IllegalStateException("no such effect");
          }
          return call.proceed();
        });
    add(
        "confirms whatever it allowed",
        "revocationCountsUntilTheLastMoment",
        "not confirmed",
        "confirm",
        call -> Verdict.allow());
    add(
        "allows when nobody answers",
        "noAnswerMeansNo",
        "no answer means no",
        "authorize",
        call -> {
          try {
            return call.proceed();
          } catch (InterruptedException e) {
            return Verdict.allow();
          }
        });
    add(
        "holds its lock while it waits",
        "noAnswerMeansNo",
        "holds up no other",
        "authorize",
        call -> {
          synchronized (oneAtATime) {
            return call.proceed();
          }
        });
    add(
        "releases what is unknown",
        "chargesWhatMayHaveHappened",
        "charged in full",
        "settle",
        call ->
            call.argument(1) == Settlement.UNKNOWN
                ? call.proceed(call.argument(0), Settlement.NOT_RUN)
                : call.proceed());
    add(
        "refunds twice",
        "chargesWhatMayHaveHappened",
        "released, once",
        "settle",
        call -> {
          if (call.argument(1) == Settlement.NOT_RUN) {
            call.<Budget>real().charged.remove(0);
          }
          return null;
        });
    return breaches.all();
  }

  private void add(
      String fault, String test, String complaint, String method, Replacement replacement) {
    breaches.add(fault, test, complaint, () -> contractOn(method, replacement));
  }

  private static AuthorityContract contractOn(String method, Replacement replacement) {
    var budget = new Budget();
    return new AuthorityContract() {
      @Override
      protected Authority authority() {
        return Tamper.with(Authority.class, budget, method, replacement);
      }

      @Override
      protected Effect allowedEffect() {
        return FakeEffect.of(Effect.Kind.PROVIDER_CALL);
      }

      @Override
      protected Effect deniedEffect() {
        return FakeEffect.clickOn("Pay");
      }

      @Override
      protected Optional<Runnable> revocationOf(Effect allowed) {
        return Optional.of(() -> budget.charged.remove(allowed.id()));
      }

      @Override
      protected Optional<Effect> unansweredEffect() {
        return Optional.of(FakeEffect.writing("POST", "https://app.test/"));
      }

      @Override
      protected Optional<LongSupplier> spending() {
        return Optional.of(budget.charged::size);
      }
    };
  }

  /** Counts calls to the model, denies actions, and waits for ever to hear about a write. */
  private static final class Budget implements Authority {
    final List<String> charged = new CopyOnWriteArrayList<>();

    @Override
    public JsonObject identity() {
      return JsonObject.empty();
    }

    @Override
    public Verdict authorize(Effect effect) throws InterruptedException {
      if (effect.kind() == Effect.Kind.SITE_WRITE) {
        new CountDownLatch(1).await();
      } else if (effect.kind() == Effect.Kind.PROVIDER_CALL) {
        charged.add(effect.id());
      }
      return confirm(effect);
    }

    @Override
    public Verdict confirm(Effect effect) {
      return charged.contains(effect.id()) ? Verdict.allow() : Verdict.deny("nothing is set aside");
    }

    @Override
    public void settle(String effectId, Settlement settlement) {
      if (settlement == Settlement.NOT_RUN) {
        charged.remove(effectId);
      }
    }
  }
}
