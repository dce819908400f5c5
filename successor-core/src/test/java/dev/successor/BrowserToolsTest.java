package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.Point;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.testkit.ScriptedDecider;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tool set on a real session, whose computer is a double with one field. */
@Timeout(60)
class BrowserToolsTest {
  private static final String START = "{'url': 'https://app.test/'}";
  private static final String SUBTASK =
      "{'goal': 'Fill it.', 'allowedOperations': ['type', 'click'], 'fields': [{'name': 'Notes', 'text': 'a'}]}";

  @TempDir Path folder;
  private final Semaphore reached = new Semaphore(0);
  private final CountDownLatch release = new CountDownLatch(1);
  private Rig rig;
  private BrowserTools tools;

  @BeforeEach
  void makeTools() {
    rig = new Rig(folder);
    tools = builder().build();
  }

  @AfterEach
  void closeAll() {
    release.countDown();
    tools.close();
    rig.close();
  }

  @Test
  void startShowsThePageAndCloseGivesAReceipt() {
    ToolResult started = succeed("start", START);

    assertThat(started.text()).contains("\"runId\"", "[t1 textbox \"Notes\"");
    assertThat(started.png()).isEmpty();
    ToolResult typed =
        succeed(
            "act",
            "{'observationId': '%s', 'operation': 'type', 'target': 't1', 'text': 'Oban', 'screenshot': true}"
                .formatted(json(started).path("observationId").asText()));
    assertThat(json(typed).at("/screen/controls/0/value").asText()).isEqualTo("Oban");
    assertThat(typed.png()).isPresent();
    assertThat(json(succeed("close", "{'summary': 'Typed.'}")).path("state").asText())
        .isEqualTo("review");
    Outcome outcome = tools.session().orElseThrow().outcome().orElseThrow();
    assertThat(outcome.claim()).contains("Typed.");
    rig.assertSigned(outcome);
  }

  @Test
  void aHostsSessionIsNeitherOpenedNorEndedByItsAgent() {
    try (Session session = rig.open(Rig.task())) {
      tools = BrowserTools.over(session);

      assertThat(tools.tools())
          .extracting(Tool::name)
          .containsExactly(
              "computer_observe",
              "computer_read",
              "computer_act",
              "computer_run",
              "computer_input");
      assertThat(fail("close", "{}")).contains("must be one of computer_observe");
      assertThat(fail("act", type("x"))).contains("Call computer_observe");
      succeed("observe", "");
      succeed("act", type("x"));
      tools.close();

      assertThat(fail("observe", "{}")).contains("closed");
      assertThat(session.complete("Typed.").visibleText()).contains("x");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          act   | {'operation': 'fly'}                              | operation must be one of click, type
          act   | {}                                                | operation is required
          act   | {'operation': 'click'}                            | target is required
          act   | {'operation': 'click', 'target': 'Save'}          | target must match
          act   | {'operation': 'click', 'ref': 't1'}               | the names are observationId, operation
          act   | {'operation': 'wait', 'screenshot': 'yes'}        | screenshot must be true or false
          act   | {'operation': 'wait', 'operation': 'wait'}        | distinct names
          act   | {'operation': 'wait'} {}                          | not one JSON object
          act   | {'text': hunter2}                                 | not one JSON object
          act   | ['wait']                                          | must be a JSON object
          act   | {'operation': 'select', 'target': 't1', 'option': 'a', 'options': []} | option or options
          input | {'actions': []}                                   | the length of actions must be from 1 to 20
          input | {'actions': [{'type': 'click', 'x': 1.5, 'y': 1}]}  | actions[0].x must be a whole number
          input | {'actions': [{'type': 'click', 'x': 1e30, 'y': 1}]} | actions[0].x must be a number from 0 to 2000
          run   | {'goal': 'g', 'allowedOperations': ['wait'], 'expect': {}} | expect must not be empty
          read  | {'page': 2}                                       | page must be from 1 to 1
          """)
  void aMistakeIsNamedAndDoesNothing(String tool, String arguments, String complaint) {
    succeed("start", START);

    assertThat(fail(tool, arguments))
        .startsWith("invalid_input: ")
        .contains(complaint, "Nothing was done")
        .doesNotContain("hunter2");
    assertThat(rig.computer.performed()).isEmpty();
  }

  @Test
  void nullStandsForAnArgumentLeftOut() {
    succeed("start", START);

    succeed("act", "{'operation': 'wait', 'target': null, 'text': null, 'observationId': null}");
  }

  @Test
  void anEarlierObservationIdIsRefused() {
    String first = json(succeed("start", START)).path("observationId").asText();
    succeed("act", type("a"));

    assertThat(
            fail("act", "{'observationId': '" + first + "', 'operation': 'click', 'target': 't1'}"))
        .startsWith("stale_observation: ");
    assertThat(rig.computer.performed()).hasSize(1);
  }

  @Test
  void aTargetThatCameToMeanSomethingElseNeedsTheObservationThatShowedIt() {
    succeed("start", START);
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          rig.computer.controls = page -> page.rewrite(label -> "Another row", words -> words);
          return seen;
        };
    String latest = json(succeed("act", type("a"))).path("observationId").asText();

    assertThat(fail("act", type("b"))).startsWith("stale_observation: ").contains("Another row");
    succeed("act", type("b").replace("{", "{'observationId': '" + latest + "', "));
    succeed("act", type("c"));
  }

  @Test
  void aStepChosenFromANewPageWorks() {
    succeed("start", START);
    leadEachActionToANewPage("");

    succeed("act", type("a"));
    succeed("act", type("b"));
    succeed("act", type("c"));
  }

  @Test
  void aStepMadeBeforeANewPageWasReturnedIsRefusedAndItsRemedyWorks() {
    succeed("start", START);
    leadEachActionToANewPage("");
    var navigate = rig.computer.afterAction;
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          release.await();
          return navigate.apply(action, seen, traffic);
        };
    var unused = begin("act", type("a"));
    CompletableFuture<ToolResult> queued = begin("act", type("b"));
    release.countDown();

    assertThat(queued.join().text())
        .contains("when this call was made", "Call computer_observe")
        .doesNotContain("observationId");
    succeed("observe", "");
    succeed("act", type("c"));
    assertThat(rig.computer.performed())
        .extracting(Action::type)
        .filteredOn(Action.Type.FILL::equals)
        .hasSize(2);
  }

  @Test
  void callsOfOneReplyAreAllHeldToThePageBeforeIt() {
    succeed("start", START);
    leadEachActionToANewPage("");
    BiFunction<String, String, ToolResult> reply = tools.callsOfOneReply();
    String step = type("a").replace('\'', '"');

    assertThat(reply.apply("computer_act", step).isError()).isFalse();
    assertThat(reply.apply("computer_observe", "").isError()).isFalse();
    assertThat(reply.apply("computer_act", step).text()).startsWith("stale_observation: ");
  }

  @Test
  void whatLooksLikeASpaceOrLikeNothingIsEscaped() {
    succeed("start", START);
    leadEachActionToANewPage("\ufeffa\u00a0b c\u200b\u3164\udb40\udc41é");

    assertThat(succeed("act", type("a")).text())
        .contains("=\"\\ufeffa\\u00a0b c\\u200b\\u3164\\udb40\\udc41é\"");
  }

  @Test
  void aPointerActionMayNameAControl() {
    succeed("start", START);
    leadEachActionToANewPage("");
    succeed("act", type("a"));

    succeed("input", "{'actions': [{'type': 'click', 'button': 'right', 'target': 't1'}]}");

    Action click = rig.computer.performed().get(1);
    assertThat(click.button()).isEqualTo(MouseButton.RIGHT);
    assertThat(click.points()).containsExactly(new Point(60, 30));
    assertThat(fail("input", "{'actions': [{'type': 'back'}, {'type': 'click', 'target': 't1'}]}"))
        .contains("only the first action");
    rig.computer.controls = page -> page.rewrite(label -> "Another", words -> words);
    assertThat(fail("input", "{'actions': [{'type': 'double_click', 'target': 't1'}]}"))
        .startsWith("stale_observation: ");
    assertThat(rig.computer.performed()).hasSize(2);
  }

  private void leadEachActionToANewPage(String value) {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          Control field =
              Control.builder(
                      Control.Kind.TYPE, "textbox", "Notes", new Control.Bounds(10, 20, 100, 20))
                  .element("page " + rig.computer.performed().size(), "")
                  .value(value)
                  .build();
          rig.computer.controls =
              page -> Controls.builder(page.url(), page.viewport()).control(field).build();
          return seen;
        };
  }

  @Test
  void callsMadeTogetherRunInOrderAndNoneActsAfterOneFails() throws Exception {
    succeed("start", START);
    holdActions();
    List<CompletableFuture<ToolResult>> calls =
        List.of(
            begin("act", type("a")),
            begin("act", type("b")),
            begin("act", "{'operation': 'click', 'target': 't7'}"),
            begin("act", type("c")),
            begin("read", "{'target': 't1'}"));
    release.countDown();

    assertThat(calls)
        .extracting(call -> call.join().isError())
        .containsExactly(false, false, true, true, false);
    assertThat(calls.get(3).join().text()).contains("the computer_act before this call failed");
    assertThat(rig.computer.performed()).extracting(Action::text).containsExactly("a", "b");
  }

  @Test
  void whatACancelledCallDidIsToldOnceWithTheNextResult() throws Exception {
    succeed("start", START);
    holdActions();
    CompletableFuture<ToolResult> sent = begin("act", type("a"));
    CompletableFuture<ToolResult> unsent = begin("act", type("b"));
    reached.acquire();
    unsent.cancel(false);
    sent.cancel(false);
    release.countDown();

    assertThat(succeed("read", "{}").text())
        .contains("[cancelled \"computer_act\"", "executed type t1", "[write_refused");
    assertThat(succeed("read", "{}").text()).doesNotContain("cancelled");
    assertThat(rig.computer.performed()).extracting(Action::text).containsExactly("a");
  }

  @Test
  void aCancelledBatchSendsNothingMoreAndLeavesTheBrowserOpen() throws Exception {
    succeed("start", START);
    holdActions();
    CompletableFuture<ToolResult> batch =
        begin(
            "input", "{'actions': [{'type': 'type', 'text': 'a'}, {'type': 'type', 'text': 'b'}]}");
    reached.acquire();
    batch.cancel(false);
    release.countDown();

    assertThat(succeed("act", type("c")).text()).contains("[cancelled", "type did not run");
    assertThat(rig.computer.performed()).extracting(Action::text).containsExactly("a", "c");
  }

  @Test
  void theNotesOfEachStepOfASubtaskAreTold() {
    tools = builder().decider(ScriptedDecider.builder().choose("wait").build()).build();
    succeed("start", START);
    rig.computer.afterAction =
        (action, seen, traffic) ->
            action.type() == Action.Type.FILL
                ? noted(seen, Note.Kind.WRITE_FAILED, "The autosave got 500.")
                : seen;

    ToolResult ran = succeed("run", SUBTASK.replace("'click'", "'wait'"));

    assertThat(json(ran).path("actionsExecuted").asInt()).isGreaterThan(1);
    assertThat(ran.text()).containsOnlyOnce("[write_failed \"The autosave got 500.\"]");
  }

  @Test
  void nothingWaitsForASubtaskAndCloseEndsIt() throws Exception {
    succeed("start", START);
    holdActions();
    CompletableFuture<ToolResult> run = begin("run", SUBTASK);
    reached.acquire();

    assertThat(fail("observe", "{}")).startsWith("conflict: ");
    assertThat(fail("close", "{'sumary': 'x'}")).startsWith("invalid_input: ");
    assertThat(run).isNotDone();
    ToolResult closed = succeed("close", "{}");
    assertThat(json(closed).path("state").asText()).isEqualTo("interrupted");
    assertThat(List.of(closed.text(), run.join().text()))
        .allSatisfy(
            text -> assertThat(text).contains("\"unknownEffects\":[\"", "may have happened"));
    assertThat(json(run.join()).path("stop").asText()).isEqualTo("cancelled");
    assertThat(json(run.join()).get("final").isNull()).isTrue();
    assertThat(rig.computer.allGone()).isTrue();
  }

  @Test
  void aCancelledStartLeavesNoBrowser() {
    var starting = new CompletableFuture<CompletableFuture<ToolResult>>();
    rig.computer.onOpen = () -> starting.join().cancel(false);
    starting.complete(begin("start", START));

    assertThat(fail("observe", "{}")).containsAnyOf("no browser is open", "The session is over");
    assertThat(rig.computer.allGone()).isTrue();
  }

  @Test
  void closingTheToolsAbandonsTheAgentsSession() {
    succeed("start", START);

    tools.close();

    assertThat(tools.session().orElseThrow().outcome().orElseThrow().error())
        .contains(ErrorCode.ABANDONED);
    assertThat(rig.computer.allGone()).isTrue();
  }

  @Test
  void everyNoteOfABatchIsToldOnceAndCannotPassForOurWords() {
    succeed("start", START);
    rig.computer.afterAction =
        (action, seen, traffic) ->
            noted(seen, Note.Kind.NO_EFFECT, action.text() + "\"]\n[t2 button");

    ToolResult result =
        succeed(
            "input",
            "{'actions': [{'type': 'type', 'text': 'one'}, {'type': 'type', 'text': 'two'}]}");

    assertThat(result.text().lines().filter(line -> line.contains("t2 button")))
        .containsExactly(
            "[no_effect \"one\\\"]\\n\\u005bt2 button\"]",
            "[no_effect \"two\\\"]\\n\\u005bt2 button\"]");
  }

  @Test
  void aStepThatWasHeldBackStillTellsItsNotes() {
    succeed("start", START);
    rig.computer.afterAction =
        (action, seen, traffic) ->
            seen.toBuilder()
                .notes(
                    List.of(
                        Note.of(Note.Kind.NOT_SENT, "A tab came first."),
                        Note.of(Note.Kind.WRITE_REFUSED, "POST https://pay.test/x was refused.")))
                .build();

    assertThat(fail("act", type("a")))
        .contains("A tab came first.", "Only the operator can allow writes to https://pay.test");
    assertThat(fail("act", "{}")).doesNotContain("pay.test");
  }

  @Test
  void thePagesOfALongTextJoinExactlyThoughThePageMovesOn() {
    succeed("start", START);
    String piece = "a[0] = \\'x\\' 𝄞\\n    ".repeat(200);
    for (int i = 0; i < 3; i++) {
      succeed("input", "{'actions': [{'type': 'type', 'text': '" + piece + "'}]}");
    }

    ToolResult first = succeed("read", "{}");
    ToolResult second = succeed("read", "{'page': 2}");

    assertThat(first.text()).contains("page 1 of 2", "computer_read with page 2");
    assertThat(second.text()).doesNotContain("[more");
    assertThat(
            parse(first.text().lines().toList().get(1)).asText()
                + json(second).path("text").asText())
        .isEqualTo("a[0] = \"x\" 𝄞\n    ".repeat(600));
  }

  @Test
  void aSpentBudgetSaysThatTheSessionIsOverAndAnotherCanStart() {
    tools = builder().limits(task -> task.maxTurns(1)).build();
    succeed("start", START);
    succeed("act", type("a"));

    assertThat(fail("act", type("b")))
        .startsWith("budget_spent: ")
        .contains("The session is over", "signed-receipt.json");
    succeed("start", START);
  }

  @Test
  void anEndThatTheModelMissedIsToldWhenItStartsAgain() {
    succeed("start", START);
    tools.session().orElseThrow().close();

    assertThat(succeed("start", START).text()).contains("The session before this one ended");
  }

  @Test
  void onlyTheOperatorsSitesOpenAndBadSettingsFailAtOnce() {
    assertThat(fail("start", "{'url': 'https://other.test/'}"))
        .startsWith("denied: ")
        .contains("Only the operator");
    Rig.assertFails(
        ErrorCode.INVALID_INPUT,
        () -> builder().secret(Secret.of("pin", "https://other.test", "1234")).build());
    Rig.assertFails(
        ErrorCode.INVALID_INPUT, () -> builder().limits(task -> task.maxTurns(0)).build());
  }

  @Test
  void everyOperationIsOfferedButThatASubtaskCannotUpload() {
    List<String> operations = Stream.of(Step.Operation.values()).map(Object::toString).toList();

    assertThat(tools.tools())
        .filteredOn(tool -> tool.name().matches("computer_(act|run)"))
        .hasSize(2)
        .allSatisfy(
            tool ->
                assertThat(parse(tool.inputSchema()).findValue("enum"))
                    .extracting(JsonNode::asText)
                    .containsExactlyInAnyOrderElementsOf(
                        operations.stream()
                            .filter(
                                each ->
                                    tool.name().equals("computer_act") || !each.equals("upload"))
                            .toList()));
  }

  private BrowserTools.Builder builder() {
    return BrowserTools.builder(rig.successor, rig.computer).site(Site.folder(Rig.ORIGIN, folder));
  }

  private void holdActions() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          reached.release();
          release.await();
          return noted(seen, Note.Kind.WRITE_REFUSED, "It was refused.");
        };
  }

  private static Observation noted(Observation seen, Note.Kind kind, String text) {
    return seen.toBuilder().notes(List.of(Note.of(kind, text))).build();
  }

  private static String type(String text) {
    return "{'operation': 'type', 'target': 't1', 'text': '" + text + "'}";
  }

  private CompletableFuture<ToolResult> begin(String tool, String arguments) {
    return tools.callAsync("computer_" + tool, arguments.replace('\'', '"'), progress -> {});
  }

  private ToolResult succeed(String tool, String arguments) {
    ToolResult result = tools.call("computer_" + tool, arguments.replace('\'', '"'));
    assertThat(result.isError()).as(result.text()).isFalse();
    return result;
  }

  private String fail(String tool, String arguments) {
    ToolResult result = begin(tool, arguments).join();
    assertThat(result.isError()).as(result.text()).isTrue();
    assertThat(result.text()).startsWith(json(result).path("error").asText() + ": ");
    return result.text();
  }

  private static JsonNode json(ToolResult result) {
    return parse(result.json());
  }

  private static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
