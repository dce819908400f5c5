package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.successor.api.JsonObject;
import dev.successor.spi.Authority;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Authority} must do. Extend it, and supply the authority with effects that it
 * allows and denies, such as {@link FakeEffect}s.
 *
 * <p>Three duties bind only an authority that revokes, waits or counts. The hook for each has no
 * default, so that leaving one out is a choice.
 */
@Timeout(120)
public abstract class AuthorityContract {
  // Shortened only to show that a double which hangs is caught.
  Duration patience = Call.PATIENCE;

  /** For subclasses. */
  protected AuthorityContract() {}

  /** Returns the authority under test. Each test calls this once, before any other hook. */
  protected abstract Authority authority();

  /** Returns a new effect that the authority allows. A test asks for up to eight. */
  protected abstract Effect allowedEffect();

  /** Returns a new effect that the authority denies. */
  protected abstract Effect deniedEffect();

  /** Returns what takes back its leave for an allowed effect, or nothing if it never revokes. */
  protected abstract Optional<Runnable> revocationOf(Effect allowed);

  /** Returns an effect whose answer never comes, or nothing if it never waits for anyone. */
  protected abstract Optional<Effect> unansweredEffect();

  /** Returns what tells how much is set aside or spent, or nothing if it keeps no count. */
  protected abstract Optional<LongSupplier> spending();

  @Test
  final void keepsOneIdentityWhateverItHasDecided() throws InterruptedException {
    Authority authority = authority();
    JsonObject before = authority.identity();

    run(authority, allowedEffect(), Settlement.COMPLETED);
    authority.authorize(deniedEffect());

    assertThat(authority.identity()).as("a permit binds the identity").isEqualTo(before);
    assertThat(authority.timeout()).as("it has time to answer").isPositive();
  }

  @Test
  final void denialHasAReasonAndOutlastsRepeatsAndApprovals() throws InterruptedException {
    Authority authority = authority();
    Effect denied = deniedEffect();

    Verdict first = authority.authorize(denied);
    run(authority, allowedEffect(), Settlement.COMPLETED);

    assertThat(List.of(first, authority.authorize(denied), authority.authorize(deniedEffect())))
        .as("what is denied stays denied")
        .noneMatch(Verdict::isAllowed);
    assertThat(first.reason()).as("the model is told why").isNotBlank();
  }

  @Test
  final void answersEachOfManyThreadsAboutItsOwnEffect() throws InterruptedException {
    Authority authority = authority();
    var start = new CountDownLatch(1);
    List<Call<Boolean>> rightAnswers = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      boolean allowed = i % 2 == 0;
      Effect effect = allowed ? allowedEffect() : deniedEffect();
      rightAnswers.add(
          new Call<>(
              () -> {
                start.await();
                return authority.authorize(effect).isAllowed() == allowed;
              }));
    }

    start.countDown();

    for (Call<Boolean> right : rightAnswers) {
      assertThat(right.awaitResult(patience, "each thread is answered"))
          .as("no effect gets another's answer")
          .isTrue();
    }
  }

  @Test
  final void bearsTheSettlementsThatRecoverySends() throws InterruptedException {
    Authority authority = authority();

    for (Settlement settlement : Settlement.values()) {
      Effect effect = allowedEffect();
      run(authority, effect, settlement);

      assertThatCode(() -> authority.settle(effect.id(), settlement))
          .as("it may hear twice")
          .doesNotThrowAnyException();
      assertThatCode(() -> authority.settle(UUID.randomUUID().toString(), settlement))
          .as("it may hear of an effect that it was never asked about")
          .doesNotThrowAnyException();
    }
  }

  @TestFactory
  final Stream<DynamicTest> revocationCountsUntilTheLastMoment() {
    Authority authority = authority();
    Effect effect = allowedEffect();
    return revocationOf(effect).stream()
        .map(
            revoke ->
                dynamicTest(
                    "between authorize and confirm",
                    () -> assertRevokes(authority, effect, revoke)));
  }

  @TestFactory
  final Stream<DynamicTest> noAnswerMeansNo() {
    Authority authority = authority();
    return unansweredEffect().stream()
        .map(
            effect ->
                dynamicTest("when it is interrupted", () -> assertGivesUp(authority, effect)));
  }

  @TestFactory
  final Stream<DynamicTest> chargesWhatMayHaveHappened() {
    Authority authority = authority();
    return spending().stream()
        .map(spent -> dynamicTest("once for each effect", () -> assertCharges(authority, spent)));
  }

  private static void assertRevokes(Authority authority, Effect effect, Runnable revoke)
      throws InterruptedException {
    assertThat(authority.authorize(effect).isAllowed()).as("it allows the effect").isTrue();

    revoke.run();

    assertThat(authority.confirm(effect).isAllowed())
        .as("a revoked effect is not confirmed")
        .isFalse();
  }

  private void assertGivesUp(Authority authority, Effect effect) throws InterruptedException {
    try (var asking = new Call<>(() -> authority.authorize(effect))) {
      asking.awaitBlocked();
      Effect other = allowedEffect();
      try (var meanwhile = new Call<>(() -> authority.authorize(other))) {
        meanwhile.awaitResult(patience, "one open question holds up no other");
      }

      asking.interrupt();

      String duty = "an interrupted question is given up";
      if (asking.awaitEnd(patience, duty).isEmpty()) {
        assertThat(asking.awaitResult(patience, duty).isAllowed())
            .as("no answer means no")
            .isFalse();
      }
    }
  }

  private void assertCharges(Authority authority, LongSupplier spent) throws InterruptedException {
    long completed = cost(authority, spent, Settlement.COMPLETED);

    assertThat(completed).as("what happened is charged").isPositive();
    assertThat(cost(authority, spent, Settlement.UNKNOWN))
        .as("what may have happened is charged in full")
        .isEqualTo(completed);
    assertThat(cost(authority, spent, Settlement.NOT_RUN))
        .as("what did not happen is released, once")
        .isZero();
  }

  /** Returns what an effect costs whose settlement is heard twice, as after a crash. */
  private long cost(Authority authority, LongSupplier spent, Settlement settlement)
      throws InterruptedException {
    long before = spent.getAsLong();
    Effect effect = allowedEffect();
    run(authority, effect, settlement);
    authority.settle(effect.id(), settlement);
    return spent.getAsLong() - before;
  }

  private static void run(Authority authority, Effect effect, Settlement settlement)
      throws InterruptedException {
    assertThat(List.of(authority.authorize(effect), authority.confirm(effect)))
        .as("it allows and confirms the effect")
        .allMatch(Verdict::isAllowed);
    authority.settle(effect.id(), settlement);
  }
}
