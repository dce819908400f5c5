package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ActionResult;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Authority;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SeveralAuthoritiesTest {
  private final RiggedAuthority first = new RiggedAuthority();
  private final RiggedAuthority second = new RiggedAuthority();
  private final RiggedAuthority third = new RiggedAuthority();

  @TempDir Path folder;

  @Test
  void denialReleasesEarlierMembersAndAsksNoLaterOne() {
    first.onAuthorize = effect -> Verdict.allow().withEvidence(RiggedAuthority.grant("g-1"));
    second.onAuthorize = effect -> Verdict.deny("over the limit");

    Outcome outcome = clickUnderAll();

    assertThat(first.settlements()).containsExactly(Settlement.NOT_RUN);
    assertThat(second.settled).isEmpty();
    assertThat(third.asked).isEmpty();
    EffectRecord denied = outcome.effects().get(0);
    assertThat(denied.reason()).contains("over the limit");
    assertThat(denied.evidence().orElseThrow().objects("members"))
        .containsExactly(RiggedAuthority.grant("g-1"), JsonObject.empty());
  }

  @Test
  void memberThatFailsIsSettledWithThoseBeforeIt() {
    second.onAuthorize =
        effect -> {
          throw new IllegalStateException("down");
        };

    assertThat(clickUnderAll().actionsReserved()).isZero();

    assertThat(first.settlements()).containsExactly(Settlement.NOT_RUN);
    assertThat(second.settlements()).containsExactly(Settlement.NOT_RUN);
    assertThat(third.settled).isEmpty();
  }

  @Test
  void memberThatCannotSettleKeepsNoOtherFromHearing() {
    first.onSettle =
        () -> {
          throw new IllegalStateException("down");
        };

    assertThat(clickUnderAll().error()).contains(ErrorCode.DENIED);

    assertThat(third.settlements()).containsExactly(Settlement.COMPLETED);
  }

  @Test
  void anyMemberMayWithdrawItsConsent() {
    third.onConfirm = effect -> Verdict.deny("revoked");

    assertThat(clickUnderAll().errorMessage().orElseThrow()).contains("revoked");

    assertThat(List.of(first, second, third))
        .allSatisfy(member -> assertThat(member.settlements()).containsExactly(Settlement.NOT_RUN));
  }

  @Test
  void memberCannotAnswerInAnothersTime() {
    second.timeout = Duration.ofMillis(1);
    second.onAuthorize =
        effect -> {
          new CountDownLatch(1).await();
          return Verdict.allow();
        };

    Outcome outcome = clickUnderAll();

    assertThat(outcome.actionsReserved()).isZero();
    assertThat(outcome.effects().get(0).action()).contains(CLICK);
    assertThat(outcome.effects().get(0).reason())
        .contains("an authority did not answer within 1 ms");
  }

  @Test
  void authorityOfOneRunNarrowsTheHostsAndIsBoundInThePermit() {
    second.onAuthorize = effect -> Verdict.deny("not for this tenant");
    try (var rig = new Rig(folder, builder -> builder.authority(first));
        Session narrowed = rig.open(task(), RunOptions.builder().authority(second));
        Session plain = rig.open(task(), RunOptions.builder().attempt("plain"))) {
      assertThat(narrowed.act(CLICK).reason().orElseThrow()).contains("not for this tenant");
      assertThat(plain.act(CLICK).status()).isEqualTo(ActionResult.Status.OBSERVED);
      assertThat(first.settlements()).containsExactly(Settlement.NOT_RUN, Settlement.COMPLETED);
      assertThat(narrowed.permit()).isNotEqualTo(rig.successor.prepare(task().build()).permit());
    }
  }

  @Test
  void runWithItsOwnPartsIsRecoveredWithThem() {
    var journal = new RiggedJournal();
    var own = new RiggedActuator();
    own.identity =
        ActuatorIdentity.of("own", ActuatorIdentity.Isolation.NONE, own.identity.actionTypes());
    own.afterAction =
        (action, seen, traffic) -> {
          journal.breakDown();
          return seen;
        };
    RunOptions.Builder options = RunOptions.builder().actuator(own).authority(first);
    try (var rig = new Rig(folder, builder -> builder.journal(journal))) {
      Session session = rig.open(task(), options);
      assertFails(ErrorCode.JOURNAL_FAILED, () -> session.act(CLICK));
      journal.mend();
      first.settled.clear();

      assertFails(ErrorCode.CONFLICT, () -> rig.successor.recover(session.runId()));
      assertThat(rig.successor.recover(session.runId(), own).unknownEffects()).hasSize(1);
      assertThat(first.settled).isEmpty();
      rig.successor.recover(session.runId(), options.build());
      assertThat(first.settlements()).containsExactly(Settlement.UNKNOWN);
    }
  }

  private Outcome clickUnderAll() {
    try (var rig =
            new Rig(folder, builder -> builder.authority(Authority.allOf(first, second, third)));
        Session session = rig.open(task())) {
      session.act(CLICK);
      return session.complete("Tried.");
    }
  }
}
