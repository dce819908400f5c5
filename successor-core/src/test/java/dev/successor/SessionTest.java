package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.testkit.ScriptedSupplier;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTest extends RiggedTest {
  @Test
  void hostActsAndCompletesWithNoModel() {
    try (Session session = rig.open(task().maxTurns(1))) {
      ActionResult result = session.act(Action.type("13:15"));
      assertThat(result.changedScreen()).isTrue();
      assertThat(session.observe().text()).isEqualTo("13:15");
      assertThat(session.outcome()).isEmpty();

      Outcome outcome = session.complete("typed it");

      assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
      assertThat(outcome.toJson().object("provider").string("mode")).isEqualTo("host");
      assertThat(outcome.toJson().objects("screenshots")).hasSize(2);
      assertThat(session.act(CLICK).reason()).contains("the session was completed");
      rig.assertSigned(outcome);
    }
  }

  @Test
  void spentBudgetIsAnOutcomeThatCannotPassForSuccess() {
    try (Session session = rig.open(task().maxTurns(1))) {
      session.act(CLICK);

      ActionResult late = session.act(CLICK);

      assertThat(late.status()).isEqualTo(ActionResult.Status.NOT_RUN);
      assertThatIllegalStateException()
          .isThrownBy(late::observation)
          .withMessageContaining("max_turns");
      assertThat(session.outcome().orElseThrow().error()).contains(ErrorCode.BUDGET_SPENT);
      assertThat(session.complete("too late").claim()).isEmpty();
    }
  }

  @Test
  void actionDuringWhichTheComputerDiedIsUnknown() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          throw new SuccessorException(ErrorCode.COMPUTER_UNRESPONSIVE, "the page is busy");
        };
    try (Session session = rig.open(task())) {
      assertThat(session.act(List.of(CLICK, CLICK)))
          .extracting(ActionResult::status)
          .containsExactly(ActionResult.Status.UNKNOWN, ActionResult.Status.NOT_RUN);
      assertThat(session.outcome()).isPresent();
    }
  }

  @Test
  void closingWithoutCompletingStillLeavesAReceipt() {
    Session session = rig.open(task());

    session.close();

    assertThat(session.outcome().orElseThrow().error()).contains(ErrorCode.ABANDONED);
    assertThat(rig.computer.allGone()).isTrue();
    rig.assertSigned(session.outcome().orElseThrow());
  }

  @Test
  void failedLaunchHasAReceiptAndCanBeReconciled() {
    rig.computer.onOpen =
        () -> {
          throw new SuccessorException(ErrorCode.ISOLATION_FAILED, "it has a network");
        };

    assertFails(ErrorCode.ISOLATION_FAILED, () -> rig.open(task()))
        .hasMessageContaining("the receipt of run");

    String runId = rig.successor.list(1).get(0).runId();
    rig.successor.reconcile(runId, rig.successor.show(runId).digest(), "nothing ran");
    rig.computer.onOpen = () -> {};
    assertThat(rig.open(task()).complete("again").state()).isEqualTo(RunState.REVIEW);
  }

  @Test
  void runPreparedForOneDriverIsRefusedToTheOther() {
    Prepared hosted = rig.successor.prepare(task().build());
    Prepared modeled =
        rig.successor.prepare(
            task().build(), RunOptions.builder().supplier(ScriptedSupplier.of()).build());

    assertFails(
        ErrorCode.INVALID_INPUT, () -> rig.successor.runUnattended(hosted, rig.newOutput()));
    assertFails(
        ErrorCode.INVALID_INPUT, () -> rig.successor.openUnattended(modeled, rig.newOutput()));
    assertThat(rig.successor.list(10)).isEmpty();
  }

  @Test
  void oneInstanceServesManyThreadsWithNoCrossTalk() {
    List<CompletableFuture<Outcome>> outcomes =
        IntStream.range(0, 16)
            .mapToObj(
                number ->
                    CompletableFuture.supplyAsync(
                        () -> typeAndComplete("text " + number), work -> new Thread(work).start()))
            .toList();

    for (int number = 0; number < outcomes.size(); number++) {
      assertThat(outcomes.get(number).join().visibleText()).contains("text " + number);
      rig.assertSigned(outcomes.get(number).join());
    }
  }

  @Test
  void runsAreListedNewestFirstByThePage() {
    String first = typeAndComplete("a").runId();
    String second = typeAndComplete("b").runId();
    try (Session live = rig.open(task())) {
      assertThat(rig.successor.list(2))
          .extracting(RunSummary::runId)
          .containsExactly(live.runId(), second);
      assertThat(rig.successor.list(2))
          .extracting(RunSummary::state)
          .containsExactly(RunState.RUNNING, RunState.REVIEW);
      assertThat(rig.successor.listAfter(second, 2))
          .extracting(RunSummary::runId)
          .containsExactly(first);
    }
  }

  private Outcome typeAndComplete(String text) {
    try (Session session = rig.open(task(), RunOptions.builder().attempt(text))) {
      session.act(Action.type(text));
      return session.complete(text);
    }
  }
}
