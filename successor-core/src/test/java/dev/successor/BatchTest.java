package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.task;
import static dev.successor.api.ActionResult.Status.NOT_RUN;
import static dev.successor.api.ActionResult.Status.OBSERVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Modifier;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.Target;
import dev.successor.spi.Advice;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedSupplier;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest extends RiggedTest {
  private static final Action OFF_SCREEN = Action.click(1024, 0);

  @Test
  void refusedBatchRunsNothingSpendsItsTurnAndIsExplained() {
    var supplier = ScriptedSupplier.of(act(CLICK, OFF_SCREEN), DONE);

    Outcome outcome = rig.run(task(), RunOptions.builder(), supplier);

    assertThat(rig.computer.performed()).isEmpty();
    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.turnsReserved()).isEqualTo(2);
    assertThat(outcome.actionsReserved()).isZero();
    assertThat(supplier.turns().get(1).refusal())
        .contains("action 2 is refused: (1024, 0) is outside the 1024x768 screen");
    assertThat(supplier.turns().get(1).results())
        .extracting(ActionResult::status)
        .containsExactly(NOT_RUN, NOT_RUN);
    assertThat(Rig.events(outcome, "batch_refused")).hasSize(1);
  }

  @Test
  void onlyTheThirdRefusalInARowEndsAStandardRun() {
    Advice bad = act(OFF_SCREEN);

    Outcome outcome =
        rig.run(task(), bad, bad, act(CLICK), bad, Advice.malformed("no such action"), bad, DONE);

    assertThat(outcome.error()).contains(ErrorCode.ACTION_REFUSED);
    assertThat(outcome.turnsReserved()).isEqualTo(6);
    assertThat(rig.computer.performed()).containsExactly(CLICK);
  }

  @Test
  void firstRefusalEndsAStrictRun() {
    Outcome outcome =
        rig.run(task(), strict(), ScriptedSupplier.of(act(CLICK, Action.back()), DONE));

    assertThat(outcome.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(outcome.turnsReserved()).isEqualTo(1);
    assertThat(rig.computer.performed()).isEmpty();
    rig.assertSigned(outcome);
  }

  @Test
  void batchLargerThanTheBudgetLeftRunsNothing() {
    var supplier = ScriptedSupplier.of(act(CLICK, CLICK), act(CLICK, CLICK), act(CLICK), DONE);

    Outcome outcome = rig.run(task().maxActions(3), RunOptions.builder(), supplier);

    assertThat(supplier.turns().get(2).refusal().orElseThrow()).contains("1 are left");
    assertThat(outcome.actionsReserved()).isEqualTo(3);
    assertThat(rig.run(task().maxActions(1), strict(), supplier).error())
        .contains(ErrorCode.BUDGET_SPENT);
  }

  @Test
  void eachPolicyBoundsItsBatches() {
    assertThat(accepts(ActionPolicy.STRICT, Collections.nCopies(5, CLICK))).isTrue();
    assertThat(accepts(ActionPolicy.STRICT, Collections.nCopies(6, CLICK))).isFalse();
    assertThat(accepts(ActionPolicy.STANDARD, Collections.nCopies(20, CLICK))).isTrue();
    assertThat(accepts(ActionPolicy.STANDARD, Collections.nCopies(21, CLICK))).isFalse();
  }

  @Test
  void onlyTheStandardPolicyAcceptsWhatModelsAlsoEmit() {
    for (Action action :
        List.of(
            Action.tripleClick(1, 1),
            Action.back(),
            CLICK.holding(Set.of(Modifier.SHIFT)),
            Action.keypress("shift+Tab"),
            Action.keypress("Page_Down"),
            Action.keypress("cmd", "z"),
            Action.keypress("7"))) {
      assertThat(accepts(ActionPolicy.STANDARD, List.of(action))).as("%s", action).isTrue();
      assertThat(accepts(ActionPolicy.STRICT, List.of(action))).as("%s", action).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ctrl+s", "cmd+k", "F2", "ctrl+/", "ctrl+shift+p", "ctrl+space", "alt+enter"})
  void onlyTheStandardPolicyAcceptsAnAppsOwnShortcut(String chord) {
    assertThat(accepts(ActionPolicy.STANDARD, List.of(Action.keypress(chord)))).isTrue();
    assertThat(accepts(ActionPolicy.STRICT, List.of(Action.keypress(chord)))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ctrl+l",
        "ctrl+t",
        "ctrl+w",
        "ctrl+shift+i",
        "ctrl+tab",
        "F5",
        "F12",
        "alt+F4",
        "alt+left",
        "ctrl+alt+delete",
        "ctrl+p",
        "ctrl+2",
        "shift+esc"
      })
  void neitherPolicyAcceptsABrowserShortcut(String chord) {
    assertThat(accepts(ActionPolicy.STANDARD, List.of(Action.keypress(chord)))).isFalse();
    assertThat(accepts(ActionPolicy.STRICT, List.of(Action.keypress(chord)))).isFalse();
  }

  @Test
  void onlyAWebTaskNavigatesAndOnlyWithinItsOrigins() {
    assertThat(accepts(ActionPolicy.STANDARD, List.of(Action.navigate(Rig.ORIGIN + "/a"))))
        .isFalse();
    try (Session session =
        rig.open(Rig.webTask().allowUrl("https://docs.test/a"), rig.withSite())) {
      assertThat(session.act(Action.navigate(Rig.ORIGIN + "/b?c")).status()).isEqualTo(OBSERVED);
      assertThat(session.act(Action.navigate("https://app.test.other.test/")).status())
          .isEqualTo(NOT_RUN);
      assertThat(session.act(Action.navigate("https://docs.test/a#part")).status())
          .isEqualTo(OBSERVED);
      assertThat(session.act(Action.navigate("https://docs.test/a?more")).status())
          .isEqualTo(NOT_RUN);
    }
  }

  @Test
  void batchStopsWhenAnEarlierActionReplacesALaterOnesTarget() {
    rig.computer.targets =
        action -> button(rig.computer.performed().isEmpty() ? "Keep" : "Delete", "row");
    try (Session session = rig.open(task())) {
      assertThat(session.act(List.of(CLICK, CLICK)))
          .extracting(ActionResult::status)
          .containsOnly(OBSERVED);
    }

    rig.computer.targets =
        action -> rig.computer.performed().size() < 3 ? button("Keep", "1") : button("Delete", "2");
    try (Session session = rig.open(task().maxTurns(2))) {
      List<ActionResult> results = session.act(List.of(CLICK, CLICK, CLICK));

      assertThat(results)
          .extracting(ActionResult::status)
          .containsExactly(OBSERVED, NOT_RUN, NOT_RUN);
      assertThat(Rig.events(session.complete("stopped short"), "batch_cut").get(0).string("reason"))
          .isEqualTo(
              "action 2 was aimed at button \"Keep\", but would now reach button \"Delete\"");
    }
  }

  @Test
  void dialogIsNeverAnsweredByTheBatchThatOpenedIt() {
    Action enter = Action.keypress("ENTER");
    rig.computer.afterAction =
        (action, seen, traffic) ->
            action.equals(enter)
                ? seen
                : seen.toBuilder().notes(List.of(Note.of(Note.Kind.DIALOG_OPEN, "Name?"))).build();
    try (Session session = rig.open(task())) {
      assertThat(session.act(List.of(CLICK, enter)))
          .extracting(ActionResult::status)
          .containsExactly(OBSERVED, NOT_RUN);
      assertThat(session.act(List.of(Action.type("Ada"), enter)))
          .extracting(ActionResult::status)
          .containsOnly(OBSERVED);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NOT_SENT, NOT_RUN",
    "SECRET_REFUSED, NOT_RUN",
    "CUT_SHORT, OBSERVED",
    "TAB_OPENED, OBSERVED",
    "TAB_CLOSED, OBSERVED"
  })
  void batchEndsAtAnActionThatWasHeldBackOrCutShortOrThatChangedTheTab(
      Note.Kind kind, ActionResult.Status first) {
    rig.computer.afterAction =
        (action, seen, traffic) -> seen.toBuilder().notes(List.of(Note.of(kind, "Why."))).build();
    Session session = rig.open(task());

    List<ActionResult> results =
        session.act(List.of(Action.type("code"), Action.keypress("ENTER")));

    assertThat(results).extracting(ActionResult::status).containsExactly(first, NOT_RUN);
    assertThat(rig.computer.performed()).hasSize(1);
    Outcome outcome = session.complete("tried");
    assertThat(Rig.events(outcome, "observed").get(1).has("sent")).isEqualTo(first == NOT_RUN);
    assertThat(Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder()).unchecked())
        .isEmpty();
  }

  @Test
  void authorityHearsThatAnActionWhichWasHeldBackDidNotRun() {
    List<Authority.Settlement> heard = new CopyOnWriteArrayList<>();
    var authority =
        new Authority() {
          @Override
          public JsonObject identity() {
            return JsonObject.empty();
          }

          @Override
          public Verdict authorize(Effect effect) {
            return Verdict.allow();
          }

          @Override
          public void settle(String effectId, Settlement settlement) {
            heard.add(settlement);
          }
        };
    try (var host = new Rig(folder, builder -> builder.authority(authority))) {
      host.computer.afterAction =
          (action, seen, traffic) ->
              seen.toBuilder()
                  .notes(List.of(Note.of(Note.Kind.NOT_SENT, "A dialog came.")))
                  .build();

      assertThat(host.open(task()).act(CLICK).reason()).contains("A dialog came.");
    }
    assertThat(heard).containsExactly(Authority.Settlement.NOT_RUN);
  }

  @Test
  void recordSaysWhatWasUnderThePointerAndWhetherAnythingChanged() {
    rig.computer.targets = action -> button("Save", "1");

    Outcome outcome = rig.run(task(), act(CLICK), act(CLICK), DONE);

    assertThat(Rig.events(outcome, "action_reserved").get(0).object("target"))
        .hasToString("{\"name\":\"Save\",\"role\":\"button\"}");
    assertThat(Rig.events(outcome, "observed").subList(1, 3))
        .extracting(event -> event.bool("changed"))
        .containsExactly(true, false);
  }

  private static Optional<Target> button(String name, String element) {
    return Optional.of(Target.of(Target.Kind.CONTROL, "button", name, element));
  }

  private static RunOptions.Builder strict() {
    return RunOptions.builder().policy(ActionPolicy.STRICT);
  }

  private boolean accepts(ActionPolicy policy, List<Action> batch) {
    String attempt = "attempt " + rig.successor.list(100).size();
    try (Session session = rig.open(task(), RunOptions.builder().policy(policy).attempt(attempt))) {
      return session.act(batch).get(0).status() == OBSERVED;
    }
  }
}
