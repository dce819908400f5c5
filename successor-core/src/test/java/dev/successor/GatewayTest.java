package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static dev.successor.api.ActionResult.Status.NOT_RUN;
import static dev.successor.api.ActionResult.Status.OBSERVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.internal.Sha256;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class GatewayTest {
  private final RiggedAuthority authority = new RiggedAuthority();
  private final RiggedJournal journal = new RiggedJournal();

  @TempDir Path folder;
  private Rig rig;
  private Session session;
  private ActionGateway gateway;

  @BeforeEach
  void setUp() {
    rig = new Rig(folder, builder -> builder.authority(authority).journal(journal));
    session = rig.open(task());
    gateway = rig.successor.actionGateway(session, CLICK);
  }

  @AfterEach
  void tearDown() {
    rig.close();
  }

  @Test
  void bindsOneActionOfOneSessionToItsDigestAndOneUnit() {
    String statement =
        """
        {"action":{"button":"left","type":"click","x":10,"y":20},"session":"%s"}\
        """
            .formatted(session.permit());

    assertThat(gateway.contextDigest())
        .isEqualTo(Sha256.of("successor-omega/v1:computer-action\0" + statement))
        .isNotEqualTo(rig.successor.actionGateway(session, Action.click(10, 21)).contextDigest())
        .isNotEqualTo(inSession("another").contextDigest());
    assertThat(gateway.target()).isEqualTo(session.permit());
    assertThat(gateway.resources()).isEqualTo(Map.of("computer_actions", 1));
    assertThat(authority.asked).isEmpty();
  }

  @Test
  void authoritySeesTheSameTermsUnderTheInstitutionsId() {
    assertThat(gateway.execute("order-1").status()).isEqualTo(OBSERVED);

    Effect effect = authority.asked.get(0);
    assertThat(effect.id()).isEqualTo("order-1");
    assertThat(effect.contextDigest()).contains(gateway.contextDigest());
    assertThat(effect.permit()).isEqualTo(gateway.target());
    assertThat(Rig.events(session.complete("done"), "action_reserved"))
        .extracting(event -> event.string("effect"))
        .containsExactly("order-1");
  }

  @Test
  void idRunsOnceAmongRacingSessions() {
    List<ActionGateway> gateways = Stream.of("a", "b", "c").map(this::inSession).toList();

    assertThat(Together.run(6, racer -> gateways.get(racer % 3).execute("order-1").status()))
        .containsOnlyOnce(OBSERVED);
    assertThat(rig.computer.performed()).hasSize(1);
    assertThat(authority.asked).hasSize(1);
  }

  @Test
  void idIsSpentEvenIfItWasDenied() {
    authority.onAuthorize = effect -> Verdict.deny("not yet");
    assertThat(gateway.execute("order-1").status()).isEqualTo(NOT_RUN);
    authority.onAuthorize = effect -> Verdict.allow();

    assertThat(gateway.execute("order-1").reason()).contains("action ID order-1 was already used");
    assertThat(gateway.execute("order-2").status()).isEqualTo(OBSERVED);
  }

  @Test
  void idOfALostActionStaysSpentAndRecoverySettlesItAsUnknown() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          journal.breakDown();
          return seen;
        };
    assertFails(ErrorCode.JOURNAL_FAILED, () -> gateway.execute("order-1"));
    journal.mend();
    authority.settled.clear();

    try (var withoutAuthority = new Rig(folder, builder -> builder.journal(journal))) {
      assertThat(Rig.events(withoutAuthority.successor.recover(session.runId()), "settled"))
          .isEmpty();
    }
    Outcome settled = rig.successor.recover(session.runId());

    assertThat(authority.settled).isEqualTo(Map.of("order-1", Settlement.UNKNOWN));
    assertThat(Rig.events(settled, "settled")).hasSize(1);
    rig.assertSigned(settled);
    assertThat(inSession("again").execute("order-1").status()).isEqualTo(NOT_RUN);
  }

  @Test
  void idMustBePlainAndCannotBeOneThatTheSessionMakesUp() {
    session.act(CLICK);

    for (String id : List.of("", "order 1", "x".repeat(97), authority.asked.get(0).id())) {
      assertFails(ErrorCode.INVALID_INPUT, () -> gateway.execute(id));
    }
    assertThat(gateway.execute("x".repeat(96)).status()).isEqualTo(OBSERVED);
  }

  @Test
  void grantReachesNoFurtherThanThePermitOrAStop() {
    assertThat(rig.successor.actionGateway(session, Action.click(1024, 0)).execute("a").status())
        .isEqualTo(NOT_RUN);
    rig.successor.stop(session.runId());

    assertThat(gateway.execute("b").status()).isEqualTo(NOT_RUN);
    assertThat(authority.asked).isEmpty();
  }

  @Test
  void needsAnAuthority() {
    try (var plain = new Rig(folder.resolve("plain"))) {
      Session unguarded = plain.open(task());

      assertFails(ErrorCode.INVALID_INPUT, () -> plain.successor.actionGateway(unguarded, CLICK));
    }
  }

  private ActionGateway inSession(String attempt) {
    return rig.successor.actionGateway(
        rig.open(task(), RunOptions.builder().attempt(attempt)), CLICK);
  }
}
