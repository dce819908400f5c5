package dev.successor.examples.institution;

import static dev.successor.api.ActionResult.Status.NOT_RUN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.ActionGateway;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import dev.successor.examples.institution.Institution.State;
import dev.successor.spi.Authority.Settlement;
import dev.successor.testkit.FakeActuator;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SignatureException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InstitutionTest {
  private static final Instant EXPIRY = Instant.parse("2030-01-01T00:00:00Z");
  private static final Instant EARLY = EXPIRY.minusSeconds(1);
  private static final int BUDGET = 3;

  private final FakeActuator computer = FakeActuator.create();
  private final Queue<Instant> comingTimes = new ArrayDeque<>();

  @TempDir Path folder;
  private KeyPair issuer;
  private Institution institution;
  private Successor successor;
  private Session session;
  private ActionGateway click;

  @BeforeEach
  void grantTwoClicks() throws GeneralSecurityException {
    issuer = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    institution =
        new Institution(
            issuer.getPublic(),
            BUDGET,
            () -> Objects.requireNonNullElse(comingTimes.poll(), EARLY));
    successor = Successor.builder().home(folder).actuator(computer).authority(institution).build();
    session = open("first");
    click = successor.actionGateway(session, Action.click(1, 2));
    institution.admit(grant("g", 2).signedBy(issuer.getPrivate()));
  }

  @AfterEach
  void close() {
    successor.close();
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_COMPUTER_IMAGE",
      matches = ".+",
      disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
  void realPageGetsTheApprovedClickAndNeitherTheSubstitutedNorTheRevokedOne()
      throws GeneralSecurityException {
    var printed = new ByteArrayOutputStream();

    Outcome outcome =
        GatewayRun.run(
            folder.resolve("example"),
            DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")),
            new PrintStream(printed, true, UTF_8));

    assertThat(outcome.visibleText().orElseThrow().strip()).endsWith("Paid: 10");
    assertThat(Path.of("..", "docs", "gateway.md"))
        .content(UTF_8)
        .contains(printed.toString(UTF_8));
    assertThat(outcome.folder().resolve("events.jsonl"))
        .content(UTF_8)
        .contains("\"grant_id\":\"fares\"", "not the action that was dispatched", "was revoked");
  }

  @Test
  void grantThatWasChangedOrSignedByAnotherIsNotAdmitted() throws GeneralSecurityException {
    String signature = grant("h", 1).signedBy(issuer.getPrivate()).signature();
    KeyPair stranger = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();

    for (Grant.Signed forged :
        List.of(
            new Grant.Signed(grant("h", 99), signature),
            grant("h", 1).signedBy(stranger.getPrivate()))) {
      assertThatThrownBy(() -> institution.admit(forged)).isInstanceOf(SignatureException.class);
    }
  }

  @Test
  void usesAddUpWithinAGrantAndAcrossGrants() throws GeneralSecurityException {
    assertThat(List.of(dispatch("a"), dispatch("a"), dispatch("b"), dispatch("c")))
        .containsExactly(true, true, true, false);
    click.execute("a");
    institution.admit(grant("h", 5).signedBy(issuer.getPrivate()));

    assertThat(List.of(dispatch("c"), dispatch("d"))).containsExactly(true, false);
    assertThat(institution.stateOf("a")).contains(State.COMPLETED);
  }

  @Test
  void unknownEffectIsChargedAndOneThatDidNotRunIsNot() {
    dispatch("a");
    dispatch("b");

    institution.settle("a", Settlement.UNKNOWN);
    institution.settle("a", Settlement.NOT_RUN);
    institution.settle("b", Settlement.NOT_RUN);
    institution.settle("never heard of", Settlement.UNKNOWN);

    assertThat(List.of(dispatch("c"), dispatch("d"))).containsExactly(true, false);
  }

  @Test
  void grantThatExpiresBetweenTheQuestionAndTheClickStopsIt() {
    dispatch("a");
    comingTimes.addAll(List.of(EARLY, EXPIRY));

    assertThat(click.execute("a").reason().orElseThrow()).contains("withdrew", "has expired");
    assertThat(institution.stateOf("a")).contains(State.RELEASED);
    assertThat(computer.performed()).isEmpty();
  }

  @Test
  void nothingRunsPastTheGatewayUndispatchedOrInAnotherSession() {
    ActionGateway elsewhere = successor.actionGateway(open("second"), click.action());
    dispatch("a");

    assertThat(institution.dispatch("a", Request.of(elsewhere)).isAllowed()).isFalse();
    assertThat(elsewhere.execute("a").status()).isEqualTo(NOT_RUN);
    assertThat(click.execute("b").status()).isEqualTo(NOT_RUN);
    assertThat(session.act(click.action()).status()).isEqualTo(NOT_RUN);
    assertThat(computer.performed()).isEmpty();
  }

  private Session open(String attempt) {
    RunOptions options = RunOptions.builder().attempt(attempt).build();
    return successor.openUnattended(
        successor.prepare(GatewayRun.TASK, options), folder.resolve(attempt));
  }

  private Grant grant(String id, int uses) {
    return new Grant(id, Request.of(click), uses, EXPIRY);
  }

  private boolean dispatch(String actionId) {
    return institution.dispatch(actionId, Request.of(click)).isAllowed();
  }
}
