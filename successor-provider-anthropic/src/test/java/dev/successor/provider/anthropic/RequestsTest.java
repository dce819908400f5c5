package dev.successor.provider.anthropic;

import static dev.successor.provider.anthropic.Talk.after;
import static dev.successor.provider.anthropic.Talk.page;
import static dev.successor.provider.anthropic.Talk.ran;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private static final Action CLICK = Action.click(10, 20);
  private static final Action TYPE = Action.type("Q3");

  private static ScriptedProvider.Builder script(Action... batch) {
    return ScriptedProvider.builder().act(batch).done("Done.");
  }

  private static String data(int page) {
    return Base64.getEncoder().encodeToString(page(page).png());
  }

  @Test
  void firstRequestCarriesTheVersionTheKeyTheGoalAndAPicture() throws Exception {
    try (var talk =
        new Talk(script(CLICK), Talk.WEB, it -> it.withKey(() -> "test-key-0123456789"))) {
      talk.advise(after());

      assertThat(talk.sent().path()).isEqualTo("/v1/messages");
      assertThat(talk.sent().header("anthropic-version")).contains("2026-10-21");
      assertThat(talk.sent().header("authorization")).contains("Bearer test-key-0123456789");
      assertThat(talk.request().at("/cache_control/type").asText()).isEqualTo("ephemeral");
      assertThat(talk.request().path("tools"))
          .filteredOn(tool -> tool.has("name"))
          .map(tool -> tool.path("name").asText())
          .containsExactly("back", "forward", "navigate", "read_text", "upload", "read_download");
      assertThat(talk.shown().at("/0/text").asText()).startsWith("Goal: Save the report.");
      assertThat(talk.shown().at("/1/source/data").asText()).isEqualTo(data(0));
    }
  }

  @Test
  void strictRunIsOfferedOnlyWhatItsPolicyAccepts() throws Exception {
    Briefing strict =
        Briefing.of(Talk.WEB.task(), ActionPolicy.STRICT, EnumSet.of(Action.Type.CLICK));
    try (var talk = new Talk(script(CLICK), strict, UnaryOperator.identity())) {
      talk.advise(after());

      assertThat(talk.request().path("tools")).hasSize(1);
      assertThat(talk.request().at("/tools/0/configs").fieldNames())
          .toIterable()
          .containsExactlyInAnyOrder(
              "hold_key", "left_mouse_down", "left_mouse_up", "zoom", "triple_click");
    }
  }

  @Test
  void eachCallGetsItsOwnResultAndPicturesAreImageBlocksInsideThem() throws Exception {
    Action read = Action.readText(0);
    try (var talk = new Talk(script(Action.screenshot(), read, CLICK))) {
      talk.advise(after());
      talk.advise(
          Turn.of(page(3), List.of(ran(Action.screenshot(), 1), ran(read, 2), ran(CLICK, 3))));

      assertThat(talk.shown())
          .map(result -> result.findValuesAsText("data"))
          .containsExactly(List.of(data(1)), List.of(), List.of(data(3)));
      assertThat(talk.shown().at("/1/content/0/text").asText())
          .contains("<untrusted>Quarterly &lt;totals></untrusted>");
      assertThat(talk.request().at("/messages/1/content/0/signature").asText())
          .isEqualTo("scripted-1");
    }
  }

  @Test
  void batchThatRanInPartFailsFromThereOnAndStillShowsTheScreen() throws Exception {
    Observation asking =
        page(1).toBuilder().notes(List.of(Note.of(Note.Kind.DIALOG_OPEN, "Sure?"))).build();
    try (var talk = new Talk(script(CLICK, TYPE, CLICK))) {
      talk.advise(after());
      talk.advise(
          Turn.of(
              asking,
              List.of(
                  ActionResult.observed(CLICK, null, asking, true),
                  ActionResult.notRun(TYPE, "a dialog opened"),
                  ActionResult.notRun(CLICK, "a dialog opened"))));

      assertThat(talk.shown())
          .map(block -> block.path("is_error").asBoolean())
          .containsExactly(false, true, true, false);
      assertThat(talk.shown().at("/1/content/0/text").asText())
          .contains("a dialog opened", "Sure?");
      assertThat(talk.shown().at("/2/content/0/text").asText())
          .isEqualTo("Not executed: an earlier computer action in this turn failed.");
      assertThat(talk.shown().at("/3/source/data").asText()).isEqualTo(data(1));
    }
  }

  @Test
  void refusedBatchIsExplainedWithNoNewPicture() throws Exception {
    try (var talk = new Talk(script(CLICK, TYPE))) {
      talk.advise(after());
      talk.advise(Turn.of(page(0), List.of()).withRefusal("x is off the screen"));

      assertThat(talk.shown()).hasSize(2).allMatch(block -> block.path("is_error").asBoolean());
      assertThat(talk.shown().at("/0/content/0/text").asText()).contains("x is off the screen");
    }
  }

  @Test
  void aFailedCallLeavesNoTraceAndARefusedResultIsAnswered() throws Exception {
    Turn refused = after().withRefusal("at /total");
    try (var talk =
        new Talk(
            ScriptedProvider.builder().raw(529, "{}").done("Seven.").raw(529, "{}").done("7"))) {
      for (Turn turn : List.of(after(), after(), refused, refused)) {
        talk.advise(turn);
      }

      assertThat(talk.request().path("messages")).hasSize(3);
      assertThat(talk.shown().at("/0/text").asText()).contains("at /total");
    }
  }

  @Test
  void questionAboutThePointerIsAnswered() throws Exception {
    try (var talk = new Talk(ScriptedProvider.builder().act(CLICK).act().done("Done."))) {
      talk.advise(after());
      talk.advise(after(CLICK));
      talk.advise(after());

      assertThat(talk.shown().at("/0/content/0/text").asText()).isEqualTo("X=10, Y=20");
    }
  }

  @Test
  void historyIsNeverEditedAndAtItsLimitStartsAfreshWithNoStaleThinking() throws Exception {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    for (int turn = 0; turn < 205; turn++) {
      script.act(Action.click(turn, 1));
    }
    List<Integer> restarts = new ArrayList<>();
    try (var talk = new Talk(script)) {
      talk.advise(after());
      for (int turn = 1; turn < 205; turn++) {
        String before = talk.sent().body();
        talk.provider.forgetRequests();
        talk.conversation.advise(after(Action.click(turn - 1, 1)));
        if (!talk.sent().body().startsWith(before.substring(0, before.length() - "]}".length()))) {
          restarts.add(turn);
          assertThat(talk.request().path("messages")).hasSize(1);
          assertThat(talk.shown().at("/0/text").asText())
              .startsWith("Goal: Save the report.")
              .contains("\"x\":" + (turn - 1) + ",", Talk.URL);
        }
      }
      Oracle.assertValidRequest(talk.request());
    }

    assertThat(restarts).containsExactly(100, 200);
  }

  @Test
  void reportedTokensBringTheRestartNearer() throws Exception {
    String costly =
        """
        {"content":[{"type":"tool_use","id":"t","toolset_name":"computer","name":"screenshot","input":{}}],
         "stop_reason":"tool_use",
         "usage":{"input_tokens":9,"cache_read_input_tokens":159000,"output_tokens":9}}""";
    try (var talk = new Talk(ScriptedProvider.builder().raw(200, costly).done("Done."))) {
      talk.advise(after());
      talk.advise(after(Action.screenshot()));

      assertThat(talk.request().path("messages")).hasSize(1);
    }
  }

  @Test
  void oracleRejectsAMisspeltFieldAndAnUnansweredCall() throws Exception {
    try (var talk = new Talk(script(CLICK))) {
      talk.advise(after());
      talk.advise(after(CLICK));
      JsonNode misspelt = talk.request();
      ((ObjectNode) misspelt.at("/messages/2/content/0")).put("isError", true);
      JsonNode unanswered = talk.request();
      ((ObjectNode) unanswered.at("/messages/2/content/0")).remove("toolset_name");

      assertThatThrownBy(() -> Oracle.assertValidRequest(misspelt)).hasMessageContaining("isError");
      assertThatThrownBy(() -> Oracle.assertValidRequest(unanswered))
          .hasMessageContaining("toolu_1_0");
    }
  }
}
