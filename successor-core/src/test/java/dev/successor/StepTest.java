package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Target;
import dev.successor.api.Viewport;
import dev.successor.spi.Advice;
import dev.successor.spi.Authority;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Effect;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedSupplier;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepTest extends RiggedTest {
  private static final Step CLICK = Step.click("t1");

  @Test
  void aStepIsAnOrdinaryActionInTheReceipt() {
    Session session = rig.open(Rig.task());
    Controls before = session.controls();

    StepResult typed = session.act(before, Step.type("t1", "hello"));
    StepResult again = session.act(before, Step.type("t1", "hello"));
    Outcome outcome = session.complete("typed");

    assertThat(typed.next().all().get(0).value()).isEqualTo("hello");
    assertThat(again.error()).contains(ErrorCode.STALE_OBSERVATION);
    assertThatIllegalStateException()
        .isThrownBy(again::next)
        .withMessageContaining("observe again");
    assertThat(rig.computer.performed()).containsExactly(Action.fill(512, 384, "hello"));
    assertThat(Rig.events(outcome, "batch_refused")).hasSize(1);
    rig.assertSigned(outcome);
    assertThat(session.act(before, CLICK).error()).contains(ErrorCode.CONFLICT);
  }

  @Test
  void aControlThatOnlyMovedIsClickedWhereItIsNow() {
    Session session = rig.open(Rig.task());
    show(rig, "12:00", save(10));
    Controls seen = session.controls();
    show(rig, "12:01", save(300));

    assertThat(session.act(seen, CLICK).error()).isEmpty();
    assertThat(rig.computer.performed()).containsExactly(Action.click(320, 20));
  }

  @Test
  void anOptionIsChosenByItsLabelUnlessThatWouldChooseAnother() {
    Session session = rig.open(Rig.task());
    show(rig, "", control(Control.Kind.SELECT, "Do", 10).option("1", "Delete").option("2", "1"));

    session.act(
        session.act(session.controls(), Step.select("t1", "1")).next(), Step.select("t1", "2"));

    assertThat(rig.computer.performed()).map(Action::option).containsExactly("Delete", "2");
  }

  @Test
  void aFieldIsClickedAnythingIsHoveredOverAndAPaneScrollsSideways() {
    Session session = rig.open(Rig.task());
    var sheet = new Control.Bounds(0, 100, 1000, 100);
    show(
        rig,
        "",
        control(Control.Kind.TYPE, "Day", 10),
        Control.builder(Control.Kind.SCROLL, "pane", "Sheet", sheet)
            .clear(new Control.Bounds(600, 100, 400, 100)));

    for (Step step :
        List.of(CLICK, Step.hover("t2"), Step.scrollRight("t2"), Step.scrollLeft("t2"))) {
      session.act(session.controls(), step).next();
    }

    assertThat(rig.computer.performed())
        .containsExactly(
            Action.click(30, 20),
            Action.move(500, 150),
            Action.scroll(500, 150, 320, 0),
            Action.scroll(500, 150, -320, 0));
    assertRefused(
        session.act(session.controls(), Step.scrollRight()),
        ErrorCode.INCOMPATIBLE_TARGET,
        "nothing more to the right");
  }

  @Test
  void onlyAListOfSeveralTakesSeveralChoices() {
    Session session = rig.open(Rig.task());
    show(
        rig,
        "",
        control(Control.Kind.SELECT, "Stops", 10)
            .state("multiple", "true")
            .option("o", "Oslo")
            .option("k", "Kiel"),
        control(Control.Kind.SELECT, "Size", 60).option("s", "Small").option("l", "Large"));
    Controls seen = session.controls();

    assertRefused(
        session.act(seen, Step.selectOnly("t2", List.of("s", "l"))),
        ErrorCode.INCOMPATIBLE_TARGET,
        "exactly one");
    assertRefused(
        session.act(seen, Step.selectOnly("t1", List.of("o", "Riga"))),
        ErrorCode.UNKNOWN_OPTION,
        "Oslo");
    session.act(seen, Step.selectOnly("t1", List.of("o", "Kiel")));

    Action sent = Action.selectOnly(30, 20, List.of("Oslo", "Kiel"));
    assertThat(rig.computer.performed()).containsExactly(sent);
    assertThat(Action.fromJson(sent.toJson())).isEqualTo(sent);
    rig.assertSigned(session.complete("chose"));
  }

  @Test
  void refusalsHaveACodeAndAReasonAndDoNotEndTheSession() {
    Session session = rig.open(Rig.task());
    show(
        rig,
        "",
        save(10),
        control(Control.Kind.SELECT, "Size", 60).option("s", "Small"),
        control(Control.Kind.TYPE, "Name", 110));
    Controls seen = session.controls();

    assertRefused(
        session.act(seen, Step.type("t1", "x")),
        ErrorCode.INCOMPATIBLE_TARGET,
        "is for click, not type");
    assertRefused(
        session.act(seen, Step.select("t3", "Ann")),
        ErrorCode.INCOMPATIBLE_TARGET,
        "click it or type into it, then click the option");
    assertRefused(
        session.act(seen, Step.click("t9")), ErrorCode.INCOMPATIBLE_TARGET, "no control t9");
    assertRefused(
        session.act(seen, Step.select("t2", "Huge")), ErrorCode.UNKNOWN_OPTION, "it has \"Small\"");
    assertRefused(
        session.act(seen, Step.type("t3", "a\nb")), ErrorCode.INCOMPATIBLE_TARGET, "line break");
    assertRefused(
        session.act(seen, Step.scrollDown()), ErrorCode.INCOMPATIBLE_TARGET, "nothing more below");
    show(rig, "", save(10).coveredBy("dialog \"Cookies\""));
    assertRefused(
        session.act(seen, CLICK), ErrorCode.TARGET_COVERED, "covered by dialog \"Cookies\"");
    show(rig, "", save(10).element("Save", "other form"));
    assertRefused(session.act(seen, CLICK), ErrorCode.STALE_OBSERVATION, "the form or the link");
    show(rig, "", control(Control.Kind.CLICK, "Delete", 10).element("Save", ""));
    assertRefused(
        session.act(seen, CLICK), ErrorCode.STALE_OBSERVATION, "has become button \"Delete\"");
    show(rig, "");
    assertRefused(session.act(seen, CLICK), ErrorCode.STALE_OBSERVATION, "no longer on the screen");

    assertThat(rig.computer.performed()).isEmpty();
    assertThat(session.outcome()).isEmpty();
  }

  @Test
  void scrollingTurnsThroughACrowdedScreenBeforeItMovesThePage() {
    Session session = rig.open(Rig.task());
    show(
        rig,
        "",
        IntStream.range(0, 150)
            .mapToObj(n -> control(Control.Kind.CLICK, "b" + n, n))
            .toArray(Control.Builder[]::new));

    Controls second = session.act(session.controls(), Step.scrollDown()).next();

    assertThat(second.shown()).hasSize(51).first().extracting(Control::id).isEqualTo("t100");
    assertThat(rig.computer.performed()).isEmpty();
    assertThat(session.act(second, Step.click("t150")).next().part()).isEqualTo(1);
  }

  @Test
  void aFormThatChangesWhileTheAuthorityDecidesIsNotSubmitted() {
    var holder = new Rig[1];
    Authority slow =
        new Authority() {
          @Override
          public JsonObject identity() {
            return JsonObject.empty();
          }

          @Override
          public Verdict authorize(Effect effect) {
            show(holder[0], "", save(10).element("Save", "another amount"));
            return Verdict.allow();
          }
        };
    try (var guarded = new Rig(folder, builder -> builder.authority(slow))) {
      holder[0] = guarded;
      Session session = guarded.open(Rig.task());
      show(guarded, "", save(10));

      assertRefused(session.act(session.controls(), CLICK), ErrorCode.DENIED, "the target changed");
      assertThat(guarded.computer.performed()).isEmpty();
    }
  }

  @Test
  void theBudgetAndThePolicyHoldForSteps() {
    Session spent = rig.open(Rig.task().maxTurns(1));
    Controls next = spent.act(spent.controls(), Step.waitForPage()).next();
    assertThat(spent.act(next, Step.waitForPage()).error()).contains(ErrorCode.BUDGET_SPENT);

    Session strict = rig.open(Rig.task(), RunOptions.builder().policy(ActionPolicy.STRICT));
    assertRefused(
        strict.act(strict.controls(), Step.type("t1", "x")),
        ErrorCode.ACTION_REFUSED,
        "fill is not available");
  }

  @Test
  void secretsAndTypedPasswordsStayOutOfControlsAndTheRecord() {
    var secret = Secret.of("key", Rig.ORIGIN, "s3cret-key");
    Session session = rig.open(Rig.webTask(), rig.withSite().secret(secret));
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "", "p"));
    show(rig, "echo s3cret-key hunter22", control(Control.Kind.TYPE, "Password", 10));

    Controls after = session.act(session.controls(), Step.type("t1", "hunter22")).next();

    assertThat(after.text()).isEqualTo("echo {{secret:key}} {{password}}");
    assertThat(session.complete("signed in").toJson().toString()).doesNotContain("hunter22");
  }

  @Test
  void onlyASupplierThatWantsControlsGetsThemAndMayFill() {
    Advice[] script = {Rig.act(Action.fill(5, 5, "hello")), Rig.DONE};
    ScriptedSupplier plain = ScriptedSupplier.of(script);
    ScriptedSupplier reader = ScriptedSupplier.of(script);

    rig.run(Rig.task(), RunOptions.builder(), plain);
    rig.run(Rig.task(), RunOptions.builder(), new Wanting(reader));

    assertThat(plain.turns()).allMatch(turn -> turn.observation().controls().isEmpty());
    assertThat(plain.turns().get(1).refusal()).isPresent();
    assertThat(reader.turns())
        .extracting(
            turn -> turn.observation().controls().orElseThrow().named("Notes").get(0).value())
        .containsExactly("", "hello");
  }

  private record Wanting(ComputerSupplier script) implements ComputerSupplier {
    @Override
    public SupplierIdentity identity() {
      return SupplierIdentity.of("scripted", "reader", "").asTestDouble();
    }

    @Override
    public Conversation open(Briefing briefing) {
      return script.open(briefing);
    }

    @Override
    public boolean wantsControls() {
      return true;
    }
  }

  static void show(Rig rig, String text, Control.Builder... controls) {
    rig.computer.controls =
        unused -> {
          Controls.Builder page = Controls.builder(Rig.ORIGIN + "/", Viewport.DEFAULT).text(text);
          for (Control.Builder control : controls) {
            page.control(control.build());
          }
          return page.build();
        };
  }

  static Control.Builder control(Control.Kind kind, String name, int left) {
    String role = kind == Control.Kind.CLICK ? "button" : "textbox";
    return Control.builder(kind, role, name, new Control.Bounds(left, 10, 40, 20))
        .element(name, "");
  }

  private static Control.Builder save(int left) {
    return control(Control.Kind.CLICK, "Save", left);
  }

  private static void assertRefused(StepResult result, ErrorCode code, String reason) {
    assertThat(result.error()).as("%s", result).contains(code);
    assertThat(result.reason().orElseThrow()).contains(reason);
  }
}
