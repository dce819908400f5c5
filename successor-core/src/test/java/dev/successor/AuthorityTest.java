package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.events;
import static dev.successor.Rig.task;
import static dev.successor.RiggedAuthority.grant;
import static dev.successor.spi.Authority.Settlement.COMPLETED;
import static dev.successor.spi.Authority.Settlement.NOT_RUN;
import static dev.successor.spi.Authority.Settlement.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedSupplier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AuthorityTest {
  private static final Target SAVE = Target.of(Target.Kind.CONTROL, "button", "Save", "1");
  private static final Target DELETE = Target.of(Target.Kind.CONTROL, "button", "Delete", "2");
  private static final String URL = Rig.ORIGIN + "/save";

  private final RiggedAuthority authority = new RiggedAuthority();
  private final CountDownLatch interrupted = new CountDownLatch(1);

  @TempDir Path folder;
  private Rig rig;

  @BeforeEach
  void setUp() {
    rig = new Rig(folder, builder -> builder.authority(authority));
    rig.computer.targets = action -> Optional.of(SAVE);
  }

  @AfterEach
  void tearDown() {
    rig.close();
  }

  @Test
  void seesEveryEffectFirstAndHearsHowItEndedAndTheRecordKeepsItsAnswers() {
    authority.onAuthorize = effect -> Verdict.allow().withEvidence(grant(effect.kind().unit()));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("POST", URL, 9).ended(OptionalInt.of(200));
          return seen;
        };

    Outcome outcome = rig.run(Rig.webTask(), rig.withSite(), ScriptedSupplier.of(act(CLICK), DONE));

    assertThat(authority.asked)
        .extracting(effect -> effect.kind().unit())
        .containsExactly("provider_calls", "computer_actions", "site_writes", "provider_calls");
    assertThat(authority.asked).extracting(Effect::runId).containsOnly(outcome.runId());
    assertThat(authority.asked).extracting(Effect::permit).containsOnly(outcome.permit());
    assertThat(authority.asked).extracting(Effect::id).doesNotHaveDuplicates();
    Effect click = authority.asked.get(1);
    assertThat(click.action()).contains(CLICK);
    assertThat(click.target()).contains(SAVE);
    assertThat(outcome.folder().resolve("screen-000.png"))
        .hasBinaryContent(click.observation().orElseThrow().png());
    assertThat(authority.asked.get(2).method()).contains("POST");
    assertThat(authority.asked.get(2).url()).contains(URL);
    assertThat(authority.settlements()).containsOnly(COMPLETED);
    assertThat(evidence(outcome, "turn_reserved")).containsOnly(grant("provider_calls"));
    assertThat(evidence(outcome, "action_reserved")).containsExactly(grant("computer_actions"));
    assertThat(evidence(outcome, "write_reserved")).containsExactly(grant("site_writes"));
    assertThat(events(outcome, "settled")).hasSize(4);
  }

  @Test
  void permitBindsItsIdentity() {
    Prepared prepared = rig.successor.prepare(task().build());
    assertThat(prepared.manifest().object("authority")).isEqualTo(authority.identity());

    try (var without = new Rig(folder)) {
      assertThat(without.successor.prepare(task().build()).permit())
          .isNotEqualTo(prepared.permit());
      assertFails(
              ErrorCode.INVALID_INPUT,
              () -> rig.successor.openUnattended(without.successor.prepare(task().build()), folder))
          .hasMessageContaining("another authority");
    }
    authority.name = "another registry";
    assertThat(rig.successor.prepare(task().build()).permit()).isNotEqualTo(prepared.permit());
  }

  @Test
  void deniedActionAndTheRestOfItsBatchAreNeitherReservedNorSent() {
    Action second = Action.click(5, 5);
    authority.onAuthorize =
        effect ->
            effect.action().orElseThrow().equals(second)
                ? Verdict.deny("not there").withEvidence(grant("g-7"))
                : Verdict.allow();
    Session session = rig.open(task());

    List<ActionResult> results = session.act(List.of(CLICK, second, CLICK));

    assertThat(results.subList(1, 3))
        .allSatisfy(
            result -> assertThat(result.reason()).contains("the authority denied it: not there"));
    Outcome outcome = session.complete("done");
    assertThat(outcome.actionsReserved()).isEqualTo(1);
    assertThat(rig.computer.performed()).containsExactly(CLICK);
    assertThat(evidence(outcome, "denied")).containsExactly(grant("g-7"));
    assertThat(authority.settlements()).containsExactly(COMPLETED, null);
  }

  @Test
  void deniedCallIsNeverMadeAndEndsTheRun() {
    authority.onAuthorize = effect -> Verdict.deny("no budget");

    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  throw new AssertionError("the model was called");
                }));

    assertThat(outcome.error()).contains(ErrorCode.DENIED);
    assertThat(outcome.turnsReserved()).isZero();
  }

  @Test
  void deniedWriteFailsInThePageAndTheRunGoesOn() {
    authority.onAuthorize =
        effect -> effect.url().isPresent() ? Verdict.deny("read only") : Verdict.allow();
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          assertFails(ErrorCode.DENIED, () -> traffic.reserve("POST", URL, 9));
          return seen;
        };

    Outcome outcome = rig.run(Rig.webTask(), rig.withSite(), ScriptedSupplier.of(act(CLICK), DONE));

    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.refusedUrls()).containsExactly(URL);
    assertThat(events(outcome, "write_reserved")).isEmpty();
  }

  @Test
  void itIsNotAskedAboutWhatThePermitForbids() {
    Session session = rig.open(task().maxActions(1));

    session.act(List.of(CLICK, CLICK));

    assertThat(authority.asked).isEmpty();
    assertThat(rig.computer.performed()).isEmpty();
  }

  @Test
  void revocationAfterTheReservationStillStopsTheAction() {
    authority.onConfirm =
        effect -> {
          int reserved = rig.successor.show(effect.runId()).actionsReserved();
          return Verdict.deny("revoked with " + reserved + " reserved").withEvidence(grant("g-1"));
        };

    Outcome outcome = clickThatMustNotRun();

    assertThat(outcome.error()).contains(ErrorCode.DENIED);
    assertThat(outcome.errorMessage().orElseThrow()).contains("revoked with 1 reserved");
    assertThat(evidence(outcome, "withdrawn")).containsExactly(grant("g-1"));
  }

  @Test
  void targetThatChangesWhileItDecidesIsNotClicked() {
    authority.onAuthorize = this::allowAsTheButtonChanges;

    Outcome outcome = clickThatMustNotRun();

    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.actionsReserved()).isZero();
    assertThat(evidence(outcome, "withdrawn")).containsExactly(grant("for Save"));
  }

  @Test
  void targetThatChangesWhileItConfirmsIsNotClicked() {
    authority.onConfirm = this::allowAsTheButtonChanges;

    assertThat(clickThatMustNotRun().errorMessage().orElseThrow()).contains("the target changed");
  }

  @Test
  void silenceMeansNoAndIsInterrupted() throws InterruptedException {
    authority.timeout = Duration.ofMillis(1);
    authority.onAuthorize =
        effect -> {
          authority.timeout = Duration.ofMinutes(2);
          return hang();
        };

    Outcome outcome = clickThatMustNotRun();

    assertThat(events(outcome, "withdrawn").get(0).string("reason")).contains("did not answer");
    interrupted.await();
  }

  @Test
  void stopEndsTheWaitForIt() throws InterruptedException {
    authority.onAuthorize =
        effect -> {
          new Thread(() -> rig.successor.stop(effect.runId())).start();
          return hang();
        };

    assertThat(clickThatMustNotRun().state()).isEqualTo(RunState.STOPPED);
    interrupted.await();
  }

  @Test
  void answerIsKeptThoughTheComputerDiesBeforeItIsUsed() {
    authority.onAuthorize =
        effect -> {
          breakComputer();
          return Verdict.allow().withEvidence(grant("g-1"));
        };

    assertThat(evidence(clickThatMustNotRun(), "withdrawn")).containsExactly(grant("g-1"));
  }

  @Test
  void exceptionMeansNoAndItsMessageIsNotRecorded() {
    authority.onAuthorize =
        effect -> {
          throw new IllegalStateException("token marker-0451 has expired");
        };

    assertThat(clickThatMustNotRun().folder().resolve("events.jsonl"))
        .content(UTF_8)
        .contains("IllegalStateException")
        .doesNotContain("marker-0451");
  }

  @Test
  void passwordThatItQuotesIsNotRecorded() {
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "", "3"));
    authority.onAuthorize = effect -> Verdict.deny("not " + effect.action().orElseThrow().text());
    Session session = rig.open(task());

    session.act(Action.type("marker-0451"));

    assertThat(session.complete("done").folder().resolve("events.jsonl"))
        .content(UTF_8)
        .contains("not {{password}}")
        .doesNotContain("marker-0451");
  }

  @Test
  void actionWhoseResultNobodySawIsSettledAsUnknown() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "it is down");
        };

    rig.open(task()).act(CLICK);

    assertThat(authority.settlements()).containsExactly(UNKNOWN);
  }

  @Test
  void whatItFailedToHearEndsTheRunAndIsSettledByRecoveryUnderTheSameIdentityAlone() {
    authority.onSettle =
        () -> {
          throw new IllegalStateException("the books are locked");
        };
    Session session = rig.open(task());
    session.act(List.of(CLICK, CLICK));
    Outcome ended = session.outcome().orElseThrow();
    authority.onSettle = () -> {};
    authority.name = "another registry";
    assertFails(ErrorCode.CONFLICT, () -> rig.successor.recover(ended.runId()))
        .hasMessageContaining("the authority that it had");
    authority.name = "registry";

    Outcome recovered = rig.successor.recover(ended.runId());

    assertThat(rig.computer.performed()).hasSize(1);
    assertThat(authority.settlements()).containsExactly(COMPLETED);
    assertThat(recovered.error()).contains(ErrorCode.DENIED);
    assertThat(recovered.errorMessage()).isEqualTo(ended.errorMessage());
    rig.assertSigned(recovered);
  }

  private Outcome clickThatMustNotRun() {
    Session session = rig.open(task());
    assertThat(session.act(CLICK).status()).isEqualTo(ActionResult.Status.NOT_RUN);
    Outcome outcome = session.complete("done");
    assertThat(rig.computer.performed()).isEmpty();
    assertThat(authority.settlements()).containsExactly(NOT_RUN);
    Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
    return outcome;
  }

  private Verdict allowAsTheButtonChanges(Effect effect) {
    rig.computer.targets = action -> Optional.of(DELETE);
    return Verdict.allow().withEvidence(grant("for " + effect.target().orElseThrow().name()));
  }

  private Verdict hang() throws InterruptedException {
    try {
      new CountDownLatch(1).await();
      return Verdict.allow();
    } finally {
      interrupted.countDown();
    }
  }

  private void breakComputer() {
    rig.computer.targets =
        action -> {
          throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "it is down");
        };
  }

  private static List<JsonObject> evidence(Outcome outcome, String type) {
    return events(outcome, type).stream().map(event -> event.object("evidence")).toList();
  }
}
