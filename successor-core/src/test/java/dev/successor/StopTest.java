package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Progress;
import dev.successor.api.RunState;
import dev.successor.spi.Signer;
import dev.successor.testkit.ScriptedSupplier;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StopTest extends RiggedTest {
  /** Shares nothing with the rig but the journal's file, as another process would. */
  private Successor elsewhere;

  @BeforeEach
  void openAnotherInstance() {
    elsewhere = Successor.builder().home(rig.home()).build();
  }

  @AfterEach
  void closeIt() {
    elsewhere.close();
  }

  @Test
  void stopTakesEffectBeforeTheNextActionOfABatch() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          assertThat(elsewhere.stop(onlyRun()).state()).isEqualTo(RunState.STOPPED);
          return seen;
        };

    Outcome outcome = rig.run(task(), act(CLICK, CLICK), DONE);

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(rig.computer.performed()).hasSize(1);
    assertThat(outcome.toJson().objects("events"))
        .singleElement()
        .returns("observed", event -> event.string("status"));
    rig.assertSigned(outcome);
  }

  @Test
  void stopJustBeforeAnActionLeavesItUnreservedAndUnsent() {
    Outcome outcome =
        rig.run(
            task(),
            on(Progress.Kind.ACTING, elsewhere::stop),
            ScriptedSupplier.of(act(CLICK), DONE));

    assertThat(outcome.actionsReserved()).isZero();
    assertThat(rig.computer.performed()).isEmpty();
  }

  @Test
  void stopAbandonsACallThatWillNeverReturnAndKeepsItsReservation() {
    var never = new Semaphore(0);

    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  elsewhere.stop(onlyRun());
                  never.acquireUninterruptibly();
                  return act(CLICK);
                }));
    never.release();

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(outcome.turnsReserved()).isEqualTo(1);
    assertThat(outcome.toJson().objects("provider_usage").get(0).string("status"))
        .isEqualTo("UNKNOWN");
    assertThat(rig.computer.performed()).isEmpty();
  }

  @Test
  void answerThatArrivesAfterAStopCannotCompleteTheRun() {
    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  elsewhere.stop(onlyRun());
                  return DONE;
                }));

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(outcome.claim()).isEmpty();
  }

  @Test
  void stopNeverOverwritesAFinalState() {
    Outcome outcome = rig.run(task(), DONE);

    assertThat(elsewhere.stop(outcome.runId()).toJson()).isEqualTo(outcome.toJson());
  }

  @Test
  void stopEndsASessionThatNobodyIsCalling() throws InterruptedException {
    var ended = new CountDownLatch(1);
    Session session = rig.open(task(), on(Progress.Kind.ENDED, runId -> ended.countDown()));

    elsewhere.stop(session.runId());
    ended.await();

    assertThat(rig.computer.allGone()).isTrue();
    assertThat(session.complete("too late").state()).isEqualTo(RunState.STOPPED);
  }

  @Test
  void stopAndPauseNeedNoWorkingSigner() {
    Signer broken =
        new Signer() {
          @Override
          public byte[] publicKey() {
            throw new IllegalStateException("the token is unplugged");
          }

          @Override
          public byte[] sign(byte[] message) {
            throw new IllegalStateException("the token is unplugged");
          }
        };
    try (Session session = rig.open(task());
        Successor keyless = Successor.builder().home(rig.home()).signer(broken).build()) {
      keyless.stop(session.runId());
      keyless.pause();

      assertThat(session.act(CLICK).reason()).contains("an operator stopped the run");
      assertFails(ErrorCode.SIGNER_FAILED, keyless::unpause);
      assertThat(rig.successor.isPaused()).isTrue();
    }
  }

  @Test
  void evenABriefPauseInterruptsEveryRun() {
    try (Session one = rig.open(task());
        Session two = rig.open(task().maxTurns(2))) {
      elsewhere.pause();
      assertFails(ErrorCode.PAUSED, () -> rig.open(task().maxTurns(3)));
      elsewhere.unpause();

      assertThat(one.complete("done").error()).contains(ErrorCode.PAUSED);
      assertThat(two.complete("done").state()).isEqualTo(RunState.INTERRUPTED);
      assertThat(rig.open(task().maxTurns(3)).complete("done").state()).isEqualTo(RunState.REVIEW);
    }
  }

  @Test
  void interruptingTheCallerStopsTheRunWithAReceipt() {
    Thread caller = Thread.currentThread();

    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  caller.interrupt();
                  new CountDownLatch(1).await();
                  return DONE;
                }));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    rig.assertSigned(outcome);
  }

  @Test
  void closingTheInstanceStopsItsRunsAndWaitsForTheirReceipts() {
    Session session = rig.open(task());

    CompletableFuture.runAsync(rig.successor::close).join();

    assertThat(elsewhere.show(session.runId()).state()).isEqualTo(RunState.STOPPED);
    assertThat(session.complete("too late").folder().resolve("signed-receipt.json")).exists();
    assertFails(ErrorCode.CONFLICT, () -> rig.open(task().maxTurns(2)));
  }

  private String onlyRun() {
    return elsewhere.list(1).get(0).runId();
  }

  private static RunOptions.Builder on(Progress.Kind kind, Consumer<String> withRunId) {
    return RunOptions.builder()
        .listener(
            progress -> {
              if (progress.kind() == kind) {
                withRunId.accept(progress.runId());
              }
            });
  }
}
