package dev.successor.junit;

import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.util.Optional;
import org.assertj.core.api.AbstractAssert;

/** AssertJ assertions on how a run ended. Each failure says how it really did. */
public final class OutcomeAssert extends AbstractAssert<OutcomeAssert, Outcome> {
  private static final int MAX_QUOTED = 2000;

  private OutcomeAssert(Outcome outcome) {
    super(outcome, OutcomeAssert.class);
  }

  /**
   * Starts assertions on an outcome. It can be imported beside AssertJ's own {@code assertThat}.
   */
  public static OutcomeAssert assertThat(Outcome outcome) {
    return new OutcomeAssert(outcome).isNotNull();
  }

  /** Asserts that the driver claimed completion, and no more: {@link #shows} checks the work. */
  public OutcomeAssert isCompleted() {
    return hasState(RunState.REVIEW);
  }

  /** Asserts the final state. */
  public OutcomeAssert hasState(RunState state) {
    return expect(actual.state() == state, "to end as " + state);
  }

  /** Asserts that the run ended with an error, whose message holds each of some words. */
  public OutcomeAssert failedWith(ErrorCode code, String... words) {
    expect(actual.error().equals(Optional.of(code)), "to fail with " + code);
    for (String word : words) {
      expect(actual.errorMessage().orElse("").contains(word), "to fail saying \"" + word + "\"");
    }
    return this;
  }

  /** Asserts that the run was completed, and that the page's visible text then held a text. */
  public OutcomeAssert shows(String text) {
    return expect(finalText().contains(text), "to show \"" + text + "\"");
  }

  /**
   * Asserts that the run was completed, and that the page's visible text then lacked a text. The
   * record never holds a secret or a typed password, so look for its placeholder instead.
   */
  public OutcomeAssert doesNotShow(String text) {
    return expect(!finalText().contains(text), "not to show \"" + text + "\"");
  }

  /** Asserts how many actions were reserved, whether or not their effects were then observed. */
  public OutcomeAssert reservedActions(int count) {
    return expect(
        actual.actionsReserved() == count,
        "to reserve " + count + " actions and not " + actual.actionsReserved());
  }

  /** Asserts that the page asked for nothing that it was refused. */
  public OutcomeAssert refusedNoUrl() {
    return expect(
        actual.refusedUrls().isEmpty(), "to refuse no URL, and not " + actual.refusedUrls());
  }

  /** Asserts that the run's whole folder verifies under a public key, given in hex. */
  public OutcomeAssert verifiesUnder(String publicKey) {
    try {
      Verifier.trusting(publicKey).verify(actual.folder());
      return this;
    } catch (SuccessorException e) {
      throw failure("%nExpecting the run's folder to verify, but %s", e.getMessage());
    }
  }

  private String finalText() {
    isCompleted();
    return actual.visibleText().orElse("");
  }

  private OutcomeAssert expect(boolean holds, String expectation) {
    if (!holds) {
      throw failure(
          "%nExpecting the run %s, but it ended as %s%s", expectation, actual.state(), detail());
    }
    return this;
  }

  private String detail() {
    return actual
        .error()
        .map(code -> " with " + code + ": " + actual.errorMessage().orElse(""))
        .orElseGet(
            () -> ", showing:\n" + Text.bounded(actual.visibleText().orElse(""), MAX_QUOTED));
  }
}
