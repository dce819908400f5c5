package dev.successor.junit;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedSupplier;
import dev.successor.testkit.ThrowawaySigner;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SuccessorExtension.class)
class OutcomeAssertTest {
  private static void assertFails(ThrowingCallable assertion, String... words) {
    assertThatThrownBy(assertion).isInstanceOf(AssertionError.class).hasMessageContainingAll(words);
  }

  @Test
  void judgesACompletedRunByItsPageAndNotItsClaim(TestHost host) {
    Outcome outcome =
        host.run("Type.", ScriptedSupplier.builder().fill("Notes", "100% %s").done("Saved"));

    assertThat(outcome)
        .isCompleted()
        .shows("100%")
        .doesNotShow("Saved")
        .reservedActions(1)
        .refusedNoUrl();
    assertFails(() -> assertThat(outcome).shows("Saved"), "to show \"Saved\"", "100% %s");
    assertFails(() -> assertThat(outcome).doesNotShow("100"), "not to show");
    assertFails(() -> assertThat(outcome).reservedActions(2), "2 actions and not 1");
    assertFails(() -> assertThat(outcome).failedWith(ErrorCode.STOPPED), "STOPPED", "REVIEW");
    assertFails(
        () -> assertThat(outcome).verifiesUnder(ThrowawaySigner.create().keyId()), "to verify");
  }

  @Test
  void runThatFailedNeitherShowsNorLacksAnything(TestHost host) {
    Outcome outcome = host.run("Type.", ScriptedSupplier.of(Advice.failed("overloaded")));

    assertThat(outcome).failedWith(ErrorCode.PROVIDER_FAILED, "overloaded");
    assertFails(() -> assertThat(outcome).doesNotShow("Error"), "PROVIDER_FAILED: overloaded");
    assertFails(
        () -> assertThat(outcome).failedWith(ErrorCode.PROVIDER_FAILED, "quota"),
        "saying \"quota\"");
  }
}
