package dev.successor.junit;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.Faults;
import dev.successor.testkit.Faults.Moment;
import dev.successor.testkit.ManualClock;
import dev.successor.testkit.ScriptedSupplier;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  private static final ScriptedSupplier TWO_WORDS =
      ScriptedSupplier.builder().act(Action.type("one")).act(Action.type("two")).done("Typed.");

  private final FakeActuator computer = FakeActuator.create();

  @RegisterExtension final SuccessorExtension extension = SuccessorExtension.on(() -> computer);

  @ParameterizedTest
  @CsvSource({
    "COMPUTER_START, 1, COMPUTER_FAILED, 0, 0",
    "BEFORE_ACTION,  2, COMPUTER_FAILED, 2, 1",
    "AFTER_ACTION,   2, COMPUTER_FAILED, 2, 2",
    "PROVIDER_CALL,  2, PROVIDER_FAILED, 1, 1"
  })
  void faultEndsTheRunAtItsMoment(
      Moment moment,
      int nth,
      ErrorCode code,
      int reserved,
      int performed,
      TestHost host,
      Faults faults) {
    faults.failAt(moment, nth);

    assertThat(host.run("Type.", TWO_WORDS))
        .failedWith(code, "a fault was injected")
        .reservedActions(reserved)
        .verifiesUnder(host.successor().publicKey());
    assertThat(computer.performed()).hasSize(performed);
  }

  @ParameterizedTest
  @CsvSource({"JOURNAL_WRITE, JOURNAL_FAILED", "SIGNING, SIGNER_FAILED"})
  void runThatCannotBeRecordedDoesNoMoreAndIsRecoveredLater(
      Moment moment, ErrorCode code, TestHost host, Faults faults) {
    faults.runAt(Moment.AFTER_ACTION, 1, () -> faults.failAt(moment));

    assertThatThrownBy(() -> host.run("Type.", TWO_WORDS))
        .isInstanceOfSatisfying(
            SuccessorException.class, e -> assertThat(e.code()).isEqualTo(code));
    faults.clear();

    assertThat(computer.performed()).hasSize(1);
    assertThat(host.successor().recover(host.successor().list(1).get(0).runId()))
        .hasState(RunState.INTERRUPTED);
  }

  @Test
  void failedCleanupQuarantines(TestHost host, Faults faults) {
    faults.failAt(Moment.CLEANUP);

    assertThat(host.run("Type.", TWO_WORDS)).hasState(RunState.QUARANTINED);
  }

  @Test
  void advancingTheClockPassesTheDeadline(TestHost host, Faults faults, ManualClock clock) {
    faults.runAt(Moment.AFTER_ACTION, 1, () -> clock.advance(Duration.ofMinutes(3)));

    Outcome outcome = host.run("Type.", TWO_WORDS);

    assertThat(outcome).failedWith(ErrorCode.DEADLINE_PASSED).reservedActions(1);
  }
}
