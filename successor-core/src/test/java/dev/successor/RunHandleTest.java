package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.Faults;
import dev.successor.testkit.InMemoryJournal;
import dev.successor.testkit.ScriptedSupplier;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunHandleTest extends RiggedTest {
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch mayAnswer = new CountDownLatch(1);
  private final ComputerSupplier slow =
      CallbackSupplier.of(
          turn -> {
            asked.countDown();
            mayAnswer.await();
            return DONE;
          });

  private static Prepared prepare(Rig host, ComputerSupplier model) {
    return host.successor.prepare(task().build(), RunOptions.builder().supplier(model).build());
  }

  @Test
  void returnsWhileTheRunGoesOnAndRefusesItsPermitAtOnce() {
    Prepared prepared = prepare(rig, slow);

    RunHandle run = rig.successor.start(prepared, prepared.permit(), rig.newOutput());

    assertThat(rig.successor.show(run.runId()).state()).isEqualTo(RunState.RUNNING);
    assertThat(run.future()).isNotDone();
    assertFails(
        ErrorCode.PERMIT_IN_USE, () -> rig.successor.startUnattended(prepared, rig.newOutput()));
    mayAnswer.countDown();
    assertThat(run.future().join().state()).isEqualTo(RunState.REVIEW);
    run.stop();
    assertThat(run.await().state()).isEqualTo(RunState.REVIEW);
  }

  static Stream<Consumer<RunHandle>> cancellations() {
    return Stream.of(RunHandle::stop, run -> run.future().cancel(true));
  }

  @ParameterizedTest
  @MethodSource("cancellations")
  void cancelledRunIsStoppedAndSigned(Consumer<RunHandle> cancel) throws InterruptedException {
    RunHandle run = rig.successor.startUnattended(prepare(rig, slow), rig.newOutput());
    asked.await();

    cancel.accept(run);

    Outcome outcome = run.await();
    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(outcome.turnsReserved()).isOne();
    assertThat(rig.computer.allGone()).isTrue();
    rig.assertSigned(outcome);
  }

  @Test
  void futureOfARunWithNoReceiptFailsSayingWhatToDo() {
    Faults faults = Faults.create();
    faults.runAt(Faults.Moment.PROVIDER_CALL, 1, () -> faults.failAt(Faults.Moment.JOURNAL_WRITE));
    try (var host = new Rig(folder, it -> it.journal(faults.in(InMemoryJournal.create())))) {
      Prepared prepared = prepare(host, faults.in(ScriptedSupplier.of(act(CLICK), DONE)));

      RunHandle run = host.successor.startUnattended(prepared, host.newOutput());

      assertThatThrownBy(run.future()::join).cause().hasMessageContaining("then recover the run");
    }
  }
}
