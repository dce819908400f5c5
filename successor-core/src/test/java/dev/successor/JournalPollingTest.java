package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.successor.api.ActionResult;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.spi.HarnessLaunch;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How live runs of every kind watch for a stop, when the journal is slow or failing. */
@Timeout(120)
class JournalPollingTest {
  private final RiggedJournal journal = new RiggedJournal();
  private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private Rig rig;

  @BeforeEach
  void startHost(@TempDir Path folder) {
    rig = new Rig(folder, builder -> builder.journal(journal).clock(() -> now));
  }

  @AfterEach
  void stopHost() {
    journal.onRead = () -> {};
    rig.close();
  }

  @Test
  void idleRunOutlastsAnOutageAndOneFailedReadBeforeAnAction() throws InterruptedException {
    Session session = rig.open(task());
    failReads(9).await();
    CountDownLatch one = failReads(1);

    assertThat(session.act(CLICK).status()).isEqualTo(ActionResult.Status.OBSERVED);
    assertThat(one.getCount()).isZero();
  }

  @Test
  void nothingHappensWhileTheJournalCannotBeRead() {
    Session session = rig.open(task());
    failReads(Integer.MAX_VALUE);

    assertFails(ErrorCode.JOURNAL_FAILED, () -> session.act(CLICK));
    assertThat(rig.computer.performed()).isEmpty();
    assertThat(rig.computer.allGone()).isTrue();
  }

  @Test
  void longOutageEndsARunThatCouldNotHearAStop() throws InterruptedException {
    var removed = new CountDownLatch(1);
    rig.computer.onRemove =
        () -> {
          journal.onRead = () -> {};
          removed.countDown();
        };
    Session session = rig.open(task());
    journal.onRead =
        () -> {
          now = now.plusSeconds(7);
          throw new IllegalStateException("down");
        };

    removed.await();

    assertThat(session.complete("Too late.").error()).contains(ErrorCode.JOURNAL_FAILED);
  }

  @Test
  void oneThreadPollsForAllRunsAndReadsThePauseOnce() throws InterruptedException {
    for (int i = 0; i < 5; i++) {
      rig.open(task(), RunOptions.builder().attempt("run-" + i));
    }
    BlockingQueue<Thread> readers = new LinkedBlockingQueue<>();
    journal.onRead = () -> readers.add(Thread.currentThread());

    Set<Thread> threads = new HashSet<>();
    for (int i = 0; i < 18; i++) {
      threads.add(readers.take());
    }

    assertThat(threads).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void stopAndPauseReachAHarnessThoughTheJournalCannotBeWritten(boolean byId) {
    var ended = new AtomicReference<SuccessorException>();
    HarnessLaunch launch =
        new CallbackLaunch(
            (runId, check) -> {
              journal.breakDown();
              Runnable operator = byId ? () -> rig.successor.stop(runId) : rig.successor::pause;
              assertFails(ErrorCode.JOURNAL_FAILED, operator::run);
              ended.set(catchThrowableOfType(SuccessorException.class, check::run));
              journal.mend();
            });

    Outcome outcome = rig.successor.runHarness(launch, rig.newOutput());

    assertThat(ended.get().code()).isEqualTo(byId ? ErrorCode.STOPPED : ErrorCode.PAUSED);
    assertThat(outcome.error()).contains(ended.get().code());
    assertThat(outcome.unknownEffects())
        .extracting(EffectRecord::kind)
        .containsExactly(EffectRecord.Kind.HARNESS_LAUNCH);
  }

  @Test
  void launchThatCannotStartLeavesNoFolder() {
    journal.fails = number -> number == 0;
    Path output = rig.newOutput();

    assertFails(
        ErrorCode.JOURNAL_FAILED,
        () -> rig.successor.runHarness(new CallbackLaunch((runId, check) -> {}), output));

    assertThat(output).doesNotExist();
  }

  private CountDownLatch failReads(int count) {
    var left = new CountDownLatch(count);
    journal.onRead =
        () -> {
          if (left.getCount() > 0) {
            left.countDown();
            throw new IllegalStateException("down");
          }
        };
    return left;
  }
}
