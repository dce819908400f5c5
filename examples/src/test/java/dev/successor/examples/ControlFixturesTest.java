package dev.successor.examples;

import static dev.successor.api.Step.Operation.CLICK;
import static dev.successor.api.Step.Operation.SELECT;
import static dev.successor.api.Step.Operation.TYPE;
import static dev.successor.api.Step.Operation.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Confirmations;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Decision;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.api.SubtaskResult;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Decider;
import dev.successor.testkit.ScriptedDecider;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Six tasks and six single decisions, each in a new container. The decider is scripted, so this is
 * evidence about the protocol, and none about any model's quality.
 */
@Timeout(180)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class ControlFixturesTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "empty form,                  '',           Ferry,     Catamaran,  Catamaran, 3",
    "label differs from value,    '',           Ferry,     Night boat, v3,        3",
    "vessel already right,        '',           Catamaran, Catamaran,  Catamaran, 2",
    "both already right,          Harbour loop, Catamaran, Catamaran,  Catamaran, 1",
    "wrong name,                  Old pier,     Catamaran, Catamaran,  Catamaran, 2",
    "wrong vessel,                Harbour loop, v3,        Ferry,      Ferry,     2",
  })
  void eachTaskEndsWithOneCorrectWrite(
      String task, String name, String vessel, String wanted, String saved, int steps)
      throws Exception {
    ScriptedDecider decider = ScriptedDecider.builder().click("Save").done().build();
    try (var app = RouteDesk.form(name, vessel);
        var successor = host().build();
        Session session = open(successor, app, decider)) {
      SubtaskResult result =
          session.run(
              Subtask.builder("Save the route Harbour loop.", Set.of(TYPE, SELECT, CLICK, WAIT))
                  .maxSteps(7)
                  .field("Route name", "Harbour loop")
                  .selection("Vessel", wanted)
                  .build());

      assertThat(app.writes).as("%s", result).containsExactly("Harbour loop by " + saved);
      assertThat(result.stop()).isEqualTo(SubtaskResult.Stop.VERIFY_COMPLETION);
      assertThat(result.isVerified()).as("the decider's word alone").isFalse();
      assertThat(result.decisionRequests()).isEqualTo(2);
      assertThat(result.actionsExecuted()).isEqualTo(steps);
      assertThat(decider.inquiries())
          .noneMatch(inquiry -> inquiry.state().contains("Harbour loop"));
    }
  }

  /** A page, the words that single out the right choice, and the element that they must lead to. */
  record Case(String name, String page, String operation, String words, String stateHolds) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> cases() {
    String hit = " onclick=\"document.title = 'right'\"";
    return Stream.of(
        new Case(
            "equal names in two groups",
            "<fieldset><legend>Outward</legend><button>Change</button></fieldset><fieldset><legend>Return</legend><button"
                + hit
                + ">Change</button></fieldset>",
            "click",
            "\"Change\" in \"Return\"",
            "\"context\":[\"Outward\"]"),
        new Case(
            "an icon named only through ElementInternals",
            "<button>Help</button><x-bell"
                + hit
                + ">🔔</x-bell><script>customElements.define('x-bell', class extends HTMLElement { constructor() { super(); Object.assign(this.attachInternals(), {role: 'button', ariaLabel: 'Tide alerts'}) } })</script>",
            "click",
            "button \"Tide alerts\"",
            "Help"),
        new Case(
            "an empty, required, invalid field",
            "<input aria-label=Pier value=North><input aria-label=Deck required aria-invalid=true oninput=\"document.title = 'right'\"><button>Save</button>",
            "type",
            "\"Deck\"",
            "\"emptyRequiredFields\":[\"t2\"],\"invalidFields\":[\"t2\"]"),
        new Case(
            "a button in an open shadow root",
            "<button>Back</button><div><template shadowrootmode=open><button"
                + hit
                + ">Timetable</button></template></div>",
            "click",
            "\"Timetable\"",
            "Back"),
        new Case(
            "the unchecked one of two checkboxes",
            "<label><input type=checkbox checked>Bicycles</label><label><input type=checkbox"
                + hit
                + ">Dogs</label>",
            "click",
            "now \"unchecked\"",
            "\"checked\":true"),
        new Case(
            "a page that is still loading",
            "<title>right</title><p role=status>Loading sailings…</p><button onclick=\"document.title = 'wrong'\">Cancel</button>",
            "wait",
            "",
            "{\"role\":\"status\",\"text\":\"Loading sailings…\"}"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachDecisionIsGivenWhatItNeedsAndReachesItsControl(Case given) throws Exception {
    ScriptedDecider decider =
        ScriptedDecider.builder().choose(given.operation(), given.words()).build();
    try (var app = new RouteDesk(given.page());
        var successor = host().build();
        Session session = open(successor, app, decider)) {
      Controls page = session.controls();

      Decision decision = session.decide(page, "Take the next step.");

      assertThat(decision.kind())
          .as("%s of %s", decision, page.toText())
          .isEqualTo(Decision.Kind.STEP);
      assertThat(decider.inquiries().get(0).state()).contains(given.stateHolds());
      Step step =
          decision
              .control()
              .map(
                  control ->
                      control.kind() == Control.Kind.TYPE
                          ? Step.type(control.id(), "2")
                          : Step.click(control.id()))
              .orElse(Step.waitForPage());
      assertThat(session.act(page, step).next().title()).isEqualTo("right");
    }
  }

  @Test
  void theExamplesTypeAndThenSaveWithOneDecisionAndACheckedOutcome() throws Exception {
    try (var app = RouteDesk.form("", "Ferry");
        var successor = host().build();
        Session session = open(successor, app, ScriptedDecider.builder().click("Save").build())) {
      assertThat(ControlsRun.byHand(session))
          .contains("Route name [t1 textbox \"Route name\" =\"Harbour loop\" focused required]");

      SubtaskResult result = ControlsRun.delegated(session);

      assertThat(result.stop()).isEqualTo(SubtaskResult.Stop.EXPECTATION_MET);
      assertThat(result.isVerified()).isTrue();
      assertThat(result.decisionRequests()).isOne();
      assertThat(app.writes).containsExactly("Harbour loop by v3");
    }
  }

  @Test
  void aValueThatAFieldCutsShortStopsTheSubtaskAndOneThatItFormatsDoesNot() throws Exception {
    String page =
        """
        <input aria-label=Phone oninput="value = value.replace(/\\D/g, '')">
        <input aria-label="Route name" maxlength=8>
        <button onclick="fetch('/', {method: 'POST'})">Save</button>
        """;
    try (var app = new RouteDesk(page);
        var successor = host().build();
        Session session = open(successor, app, ScriptedDecider.builder().click("Save").build())) {
      SubtaskResult result =
          session.run(
              Subtask.builder("Save the route.", Set.of(TYPE, CLICK))
                  .field("Phone", "(555) 0100")
                  .field("Route name", "Harbour loop")
                  .build());

      assertThat(result.reason()).contains("\"Route name\" did not keep all");
      assertThat(result.unusedInputs()).map(Subtask.Input::name).containsExactly("Route name");
      assertThat(app.writes).isEmpty();
    }
  }

  @Test
  void theHostIsAskedAboutTheRealTargetHoweverItIsReached() throws Exception {
    List<String> asked = new CopyOnWriteArrayList<>();
    var refusing = Confirmations.asking((question, effect) -> !asked.add(question));
    String page =
        """
        <form onsubmit="post('paid'); return false"><input aria-label=Amount><button><b>Pay now</b></button></form>
        <button onclick="post('starred')">Star</button>
        <script>const post = (body) => fetch('/', {method: 'POST', body})</script>
        """;
    try (var app = new RouteDesk(page);
        var successor = host().authority(refusing).build();
        Session session = open(successor, app, ScriptedDecider.builder().build())) {
      Controls seen = session.controls();
      assertThat(session.act(seen, Step.click("t2")).error()).contains(ErrorCode.DENIED);
      assertThat(session.act(seen.named("Pay now").get(0).click()).error())
          .contains(ErrorCode.DENIED);
      session.act(seen.named("Amount").get(0).fill("5"));
      assertThat(session.act(Action.keypress("ENTER")).error()).contains(ErrorCode.DENIED);
      session.act(seen.named("Star").get(0).click());

      assertThat(asked)
          .containsExactly(
              "click on button \"Pay now\"",
              "click on button \"Pay now\"",
              "the enter key in textbox \"Amount\", which presses \"Pay now\"",
              "POST https://routes.test/");
      assertThat(app.writes).isEmpty();
    }
  }

  private Successor.Builder host() {
    return Successor.builder()
        .home(folder)
        .actuator(DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")));
  }

  private Session open(Successor successor, RouteDesk app, Decider decider) {
    Task task =
        Task.web("Keep the routes.", RouteDesk.ORIGIN + "/")
            .rights(InputRights.SYNTHETIC, "Our own page")
            .build();
    RunOptions options = RunOptions.builder().site(app.site()).decider(decider).build();
    return successor.openUnattended(successor.prepare(task, options), folder.resolve("result"));
  }
}
