package dev.successor;

import static dev.successor.StepTest.control;
import static dev.successor.StepTest.show;
import static dev.successor.api.Control.Kind.CLICK;
import static dev.successor.api.Control.Kind.SELECT;
import static dev.successor.api.Control.Kind.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Answer;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.Expectation;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.Step.Operation;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.SubtaskResult.Stop;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Answers;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Inquiry;
import dev.successor.spi.Usage;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedDecider;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SubtaskTest extends RiggedTest {
  @Test
  void codeEntersAValueAndChecksTheOutcomeWithNoDecider() {
    Session session = rig.open(Rig.task());
    String longText = "word ".repeat(100);

    SubtaskResult checked =
        session.run(
            anything()
                .field("notes:", longText)
                .expect(Expectation.control("Notes").withValue(longText))
                .build());
    SubtaskResult unchecked =
        session.run(anything().field("Notes", longText).field("Elsewhere", "x").build());

    assertThat(checked.stop()).isEqualTo(Stop.EXPECTATION_MET);
    assertThat(checked.isVerified()).isTrue();
    assertThat(unchecked.stop()).isEqualTo(Stop.NEEDS_DECIDER);
    assertThat(unchecked.actionsExecuted()).isZero();
    assertThat(unchecked.unusedInputs())
        .extracting(Subtask.Input::name)
        .containsExactly("Elsewhere");
    assertThat(Rig.events(session.complete("done"), "subtask_ended"))
        .extracting(event -> event.bool("held"))
        .containsExactly(true, false);
  }

  @Test
  void doneIsNeverVerifiedByItselfAndAnOldOutcomeIsMarked() {
    Session session = open(script().done().done());
    session.act(Action.type("Saved"));

    SubtaskResult claimed = session.run(anything().expect(Expectation.text("Published")).build());
    SubtaskResult old = session.run(anything().expect(Expectation.text("Saved")).build());

    assertThat(List.of(claimed.stop(), old.stop())).containsOnly(Stop.VERIFY_COMPLETION);
    assertThat(claimed.isVerified()).isFalse();
    assertThat(old.heldAtStart()).isTrue();
  }

  static Stream<Arguments> stops() {
    return Stream.of(
        Arguments.of(Stop.REVIEW, script().choose("review"), anything(), 0),
        Arguments.of(Stop.REVIEW, script().click("No such button"), anything(), 0),
        Arguments.of(
            Stop.UNCERTAIN, answering(Map.of("operation", Answer.of("done", 0.79))), anything(), 0),
        Arguments.of(
            Stop.UNCERTAIN,
            answering(Map.of("operation", Answer.of("wait", Map.of()))),
            anything(),
            0),
        Arguments.of(Stop.UNCERTAIN, clicking("t1", 0.6), anything(), 0),
        Arguments.of(Stop.STOPPED_ON_ERROR, clicking("t2", 1), anything(), 0),
        Arguments.of(
            Stop.STOPPED_ON_ERROR, clicking("t1", 1), anything().clickOnly(List.of("Back")), 0),
        Arguments.of(Stop.OPERATION_NOT_ALLOWED, clicking("t1", 1), only(Operation.WAIT), 0),
        Arguments.of(
            Stop.OPERATION_NOT_ALLOWED,
            script(),
            only(Operation.CLICK).selection("Size", "Small"),
            0),
        Arguments.of(Stop.AMBIGUOUS_FIELD, script(), anything().field("City", "Oslo"), 0),
        Arguments.of(Stop.NEEDS_FIELD_TEXT, script().choose("type", "Billing"), anything(), 0),
        Arguments.of(Stop.NEEDS_OPTION_VALUE, script().choose("select", "Size"), anything(), 0),
        Arguments.of(Stop.NEEDS_OPTION_VALUE, script(), anything().selection("Size", "Huge"), 0),
        Arguments.of(Stop.STEP_LIMIT, script().choose("wait"), anything().maxSteps(1), 1),
        Arguments.of(
            Stop.NO_VISIBLE_PROGRESS, script().choose("wait").choose("wait"), anything(), 2),
        Arguments.of(Stop.NO_VISIBLE_PROGRESS, script().click("Save").click("Save"), anything(), 1),
        Arguments.of(
            Stop.VERIFY_COMPLETION,
            script().done(),
            anything().input(Subtask.Input.field("City", "Oslo").in("billing")),
            1),
        Arguments.of(Stop.DEADLINE, script(), anything().maxTime(Duration.ofNanos(1)), 0),
        Arguments.of(Stop.CANCELLED, script(), anything().cancelledWhen(() -> true), 0));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("stops")
  void stopsWithItsReasonAndLeavesTheSessionOpen(
      Stop stop, ScriptedDecider.Builder script, Subtask.Builder subtask, int actions) {
    Session session = open(script);
    showForm();

    SubtaskResult result = session.run(subtask.build());

    assertThat(result.stop()).as("%s", result).isEqualTo(stop);
    assertThat(rig.computer.performed()).hasSize(actions);
    assertThat(result.controls()).isPresent();
    rig.assertSigned(session.complete("looked"));
  }

  @Test
  void aDeciderMayHoverScrollSidewaysAndClickAFieldThatOpensSomething() {
    Session session = open(script().hover("Fleet").choose("scroll_right").click("Day").done());
    Action right = Action.scroll(5, 5, 300, 0);
    rig.computer.controls =
        real ->
            Controls.builder(real.url(), real.viewport())
                .text("after " + rig.computer.performed().size())
                .control(control(CLICK, "Fleet", 10).build())
                .control(control(TYPE, "Day", 60).state("clickable", "true").build())
                .scrollRight(right)
                .build();

    SubtaskResult result = session.run(anything().build());

    assertThat(result.stop()).as("%s", result).isEqualTo(Stop.VERIFY_COMPLETION);
    assertThat(rig.computer.performed())
        .containsExactly(Action.move(30, 20), right, Action.click(80, 20));
  }

  @Test
  void textThatCannotBeSeenVerifiesNothing() {
    Session session = open(script().done());
    rig.computer.afterAction =
        (action, seen, traffic) -> seen.toBuilder().text("Form Saved").build();
    rig.computer.visibleText = () -> Optional.of("Form");

    assertThat(session.run(anything().expect(Expectation.text("Saved")).build()).isVerified())
        .isFalse();
    assertThat(session.run(anything().expect(Expectation.text("Form")).build()).isVerified())
        .isTrue();
    assertThat(Expectation.text("Saved").holdsFor(session.observe(), session.controls())).isFalse();
  }

  @Test
  void visibleTextIsReadOnlyWithControlsAndOnceForAView() {
    Session session = open(script().done());
    var readings = new AtomicInteger();
    rig.computer.visibleText = () -> Optional.of("reading " + readings.incrementAndGet());

    session.act(Action.click(5, 5));
    assertThat(readings).hasValue(0);
    session.controls();
    assertThat(Expectation.text("reading 1").holdsFor(session.observe(), session.controls()))
        .isTrue();
    session.act(Action.click(5, 5));
    assertThat(Expectation.text("reading 2").holdsFor(session.observe(), session.controls()))
        .isTrue();
  }

  @Test
  void aValueThatDidNotGoInStopsItBeforeAnyDecision() {
    Session session = open(script().click("Save"));
    rig.computer.afterAction =
        (action, seen, traffic) ->
            seen.toBuilder().notes(List.of(Note.of(Note.Kind.NO_EFFECT, "No such date."))).build();

    SubtaskResult result = session.run(anything().field("Notes", "Christmas").build());

    assertThat(result).hasToString("stopped_on_error, not verified: No such date.");
    assertThat(result.decisionRequests()).isZero();
    assertThat(result.unusedInputs()).hasSize(1);
  }

  @Test
  void aTargetThatChangesDuringTheDecisionIsStale() {
    Session session =
        open(
            script()
                .answer(
                    inquiry -> {
                      show(rig, "", control(CLICK, "Delete", 10).element("Save", ""));
                      return Answers.of(
                          Map.of(
                              "operation",
                              Answer.of("click", 1),
                              "click_target",
                              Answer.of("t1", 1)));
                    }));
    showForm();

    assertThat(session.run(anything().build()).stop()).isEqualTo(Stop.STALE);
    assertThat(rig.computer.performed()).isEmpty();
  }

  @Test
  void theDeciderIsOfferedOnlyWhatIsAllowedAndSeesNoSuppliedValue() {
    ScriptedDecider decider = script().done().build();
    Session session = rig.open(Rig.task(), RunOptions.builder().decider(decider));
    show(
        rig,
        "Hello, ADA  LOVELACE",
        control(CLICK, "Greet Ada Lovelace", 10),
        control(CLICK, "Delete", 60),
        control(TYPE, "Name", 110).value("Ada Lovelace"),
        control(TYPE, "Phone", 160).value("(555) 01-99"),
        control(SELECT, "Size", 210));

    session.run(
        Subtask.builder("Greet Ada Lovelace.", Set.of(Operation.CLICK, Operation.TYPE))
            .field("Name", "Ada Lovelace")
            .field("Phone", "5550199")
            .clickOnly(List.of("Greet Ada Lovelace"))
            .build());

    Inquiry asked = decider.inquiries().get(0);
    assertThat(asked.state())
        .contains("Greet {{value:1}}.", "Hello, {{value:1}}")
        .doesNotContainIgnoringCase("lovelace", "555");
    assertThat(asked.questions())
        .extracting(question -> List.copyOf(question.choices().keySet()))
        .containsExactly(
            List.of("click", "type", "done", "review"),
            List.of("t1", "none"),
            List.of("t4", "none"));
    assertThat(asked.questions().get(1).choices())
        .containsEntry("t1", "button \"Greet {{value:1}}\"");
  }

  @Test
  void anOversizedStateShrinksInsteadOfFailing() {
    ScriptedDecider decider = script().done().build();
    Session session = rig.open(Rig.task(), RunOptions.builder().decider(decider));
    String quotes = "\"😀".repeat(100);
    show(
        rig,
        quotes.repeat(20),
        IntStream.range(0, 99)
            .mapToObj(
                n ->
                    control(TYPE, n + quotes, n)
                        .description(quotes)
                        .value(quotes)
                        .context(List.of(quotes, quotes)))
            .toArray(Control.Builder[]::new));

    assertThat(session.decide(session.controls(), "😀".repeat(1500)).kind())
        .isEqualTo(Decision.Kind.DONE);
    assertThat(decider.inquiries().get(0).state())
        .hasSizeLessThanOrEqualTo(Inquiry.MAX_STATE)
        .contains("\"truncated\":true", "\"t1\"");
  }

  @Test
  void eachRequestIsReservedAndAccountedAndAFailureDoesNotEndTheSession() {
    ScriptedDecider.Builder script =
        script()
            .answer(
                inquiry ->
                    Answers.of(Map.of("operation", Answer.of("wait", 0.9)))
                        .withUsage(Usage.of(400, 0, 0, 100)))
            .answer(
                inquiry -> {
                  throw new SuccessorException(ErrorCode.PROVIDER_FAILED, "no reply");
                });
    Session session =
        rig.open(Rig.task().maxTurns(9), RunOptions.builder().decider(script.build()));
    Controls page = session.controls();

    assertThat(session.decide(page, "Wait.").operationProbability()).hasValue(0.9);
    assertThat(session.decide(page, "Wait.").reason()).isEqualTo("no reply");
    session.controls();
    assertThat(session.decide(page, "Wait.").kind()).isEqualTo(Decision.Kind.STALE);
    Outcome outcome = session.complete("asked");

    JsonObject receipt = outcome.toJson();
    assertThat(receipt.objects("provider_usage"))
        .extracting(call -> call.string("status"))
        .containsExactly("PROVIDER_REPORTED", "UNKNOWN");
    assertThat(receipt.strings("test_doubles")).contains("supplier");
    assertThat(
            Rig.events(outcome, "turn_answered")
                .get(0)
                .object("decision")
                .integer("operation_permille"))
        .isEqualTo(900);
    assertThat(rig.computer.performed()).isEmpty();
    rig.assertSigned(outcome);
  }

  @Test
  void aCallThatTheTokensCannotCoverIsNotMade() {
    ScriptedDecider decider = script().choose("wait").done().build();
    Session session = rig.open(Rig.webTask().maxTokens(1500), rig.withSite().decider(decider));

    SubtaskResult result = session.run(anything().build());

    assertThat(result.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(result.moves()).hasSize(1);
    assertThat(decider.inquiries()).hasSize(1);
    assertThat(session.outcome().orElseThrow().error()).contains(ErrorCode.BUDGET_SPENT);
  }

  @Test
  void cancellingAbandonsAWaitingDecisionAndClosingEndsTheSessionToo() throws Exception {
    var cancelled = new AtomicBoolean();
    var secondAsked = new CountDownLatch(1);
    Session session =
        open(
            script()
                .answer(hanging(() -> cancelled.set(true)))
                .answer(hanging(secondAsked::countDown)));

    assertThat(session.run(anything().cancelledWhen(cancelled::get).build()).stop())
        .isEqualTo(Stop.CANCELLED);
    assertThat(session.outcome()).isEmpty();

    var running =
        CompletableFuture.supplyAsync(
            () -> session.run(anything().build()), job -> new Thread(job).start());
    secondAsked.await();
    session.close();
    assertThat(running.get().stop()).isEqualTo(Stop.CANCELLED);
    assertThat(running.get().decisionRequests()).isOne();
    assertThat(session.run(anything().build()).error()).contains(ErrorCode.ABANDONED);
  }

  @Test
  void aDecisionThatIsCancelledWhileTheAuthorityThinksIsNeverSent() {
    var cancelled = new AtomicBoolean();
    var sent = new AtomicInteger();
    var authority = new RiggedAuthority();
    authority.onAuthorize =
        effect -> {
          if (effect.kind() == Effect.Kind.PROVIDER_CALL) {
            cancelled.set(true);
          }
          return Verdict.allow();
        };
    ScriptedDecider decider = script().answer(hanging(sent::incrementAndGet)).build();
    Session session =
        rig.open(Rig.task(), RunOptions.builder().decider(decider).authority(authority));

    SubtaskResult result = session.run(anything().cancelledWhen(cancelled::get).build());

    assertThat(result.stop()).isEqualTo(Stop.CANCELLED);
    assertThat(result.decisionRequests()).isZero();
    assertThat(sent).hasValue(0);
    Outcome outcome = session.complete("Done.");
    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.unknownEffects()).isEmpty();
    assertThat(authority.settlements()).endsWith(Authority.Settlement.NOT_RUN);
    rig.assertSigned(outcome);
  }

  private static Function<Inquiry, Answers> hanging(Runnable first) {
    return inquiry -> {
      first.run();
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException abandoned) {
        Thread.currentThread().interrupt();
      }
      return Answers.failed("too late");
    };
  }

  private void showForm() {
    Control.Builder billing =
        control(TYPE, "City", 60).context(List.of("Billing")).element("billing", "");
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          billing.value(seen.text());
          return seen;
        };
    show(
        rig,
        "",
        control(CLICK, "Save", 10),
        billing,
        control(TYPE, "City", 110).context(List.of("Delivery")),
        control(SELECT, "Size", 160).option("s", "Small"),
        control(CLICK, "Back", 210));
  }

  private Session open(ScriptedDecider.Builder script) {
    return rig.open(Rig.task().maxTurns(20), RunOptions.builder().decider(script.build()));
  }

  private static ScriptedDecider.Builder script() {
    return ScriptedDecider.builder();
  }

  private static ScriptedDecider.Builder answering(Map<String, Answer> answers) {
    return script().answer(inquiry -> Answers.of(answers));
  }

  private static ScriptedDecider.Builder clicking(String target, double probability) {
    return answering(
        Map.of("operation", Answer.of("click", 1), "click_target", Answer.of(target, probability)));
  }

  private static Subtask.Builder anything() {
    return Subtask.builder("Do it.", EnumSet.complementOf(EnumSet.of(Operation.UPLOAD)));
  }

  private static Subtask.Builder only(Operation operation) {
    return Subtask.builder("Do it.", Set.of(operation));
  }
}
