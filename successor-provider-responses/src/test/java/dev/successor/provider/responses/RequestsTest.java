package dev.successor.provider.responses;

import static dev.successor.provider.responses.Fixtures.CLICK;
import static dev.successor.provider.responses.Fixtures.GOAL;
import static dev.successor.provider.responses.Fixtures.STRICT_INLINE;
import static dev.successor.provider.responses.Fixtures.WEB;
import static dev.successor.provider.responses.Fixtures.after;
import static dev.successor.provider.responses.Fixtures.call;
import static dev.successor.provider.responses.Fixtures.json;
import static dev.successor.provider.responses.Fixtures.lastBody;
import static dev.successor.provider.responses.Fixtures.page;
import static dev.successor.provider.responses.Fixtures.response;
import static dev.successor.provider.responses.Fixtures.supplier;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.openai.core.ObjectMappers;
import com.openai.errors.OpenAIInvalidDataException;
import com.openai.models.responses.ComputerAction;
import com.openai.models.responses.ResponseComputerToolCall;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is sent. Every request here must also satisfy the {@link Oracle}. */
class RequestsTest {
  private static final String WAIT = "\"actions\":[{\"type\":\"wait\"}]";

  private static JsonNode lastRequest(
      ScriptedProvider.Builder script, Briefing briefing, Turn... turns) throws Exception {
    try (ScriptedProvider provider = script.done("Saved.").start();
        Conversation conversation = supplier(provider).open(briefing)) {
      for (Turn turn : turns) {
        conversation.advise(turn);
        Oracle.assertValid(lastBody(provider));
      }
      assertThat(provider.requests()).hasSameSizeAs(turns);
      return lastBody(provider);
    }
  }

  private static ScriptedProvider.Builder script() {
    return ScriptedProvider.builder();
  }

  private static List<String> types(JsonNode list) {
    return list.valueStream().map(item -> item.path("type").asText()).toList();
  }

  @Test
  void asksTheProviderToStoreNothingAndSendsOnlyTheGoalAndAScreenshot() throws Exception {
    JsonNode request = lastRequest(script(), STRICT_INLINE, after());

    assertThat(request.path("store")).hasToString("false");
    assertThat(request.path("include")).hasToString("[\"reasoning.encrypted_content\"]");
    assertThat(request.path("max_output_tokens").asInt()).isEqualTo(8192);
    assertThat(request.path("tools")).hasToString("[{\"type\":\"computer\"}]");
    assertThat(types(request.at("/input/0/content"))).containsExactly("input_text", "input_image");
    assertThat(request.toString())
        .contains(GOAL)
        .doesNotContain("markup", "Quarterly", "app.test", "previous_response_id");
  }

  @Test
  void offersFunctionsForWhatTheComputerToolCannotSay() throws Exception {
    JsonNode request = lastRequest(script(), WEB, after());

    assertThat(request.path("tools"))
        .filteredOn(tool -> tool.has("name"))
        .map(tool -> tool.path("name").asText())
        .containsExactly("triple_click", "navigate", "read_text", "upload", "read_download");
    assertThat(request.path("parallel_tool_calls")).hasToString("false");
    assertThat(request.path("instructions").asText()).contains("back button", "forward button");
  }

  @Test
  void replaysReasoningWithItsCallAndAnswersThatCallWithTheLatestScreenshot() throws Exception {
    String reasoning =
        """
        {"type":"reasoning","id":"rs_9","encrypted_content":"gAAA+/==",
         "summary":[{"type":"summary_text","text":"Look first"}]}""";
    String commentary =
        """
        {"type":"message","id":"msg_9","role":"assistant","status":"completed","phase":"commentary",
         "content":[{"type":"output_text","text":"Waiting","annotations":[]}]}""";
    String items = String.join(",", reasoning, commentary, call("c9", WAIT));
    Observation latest = page(2, 12);

    JsonNode input =
        lastRequest(script().raw(200, response(items)), WEB, after(), after(latest, List.of(CLICK)))
            .path("input");

    assertThat(input.valueStream().skip(1).limit(3))
        .containsExactlyElementsOf(json("[" + items + "]"));
    assertThat(input).hasSize(5);
    assertThat(input.at("/4/call_id").asText()).isEqualTo("c9");
    assertThat(input.at("/4/output/image_url").asText()).isEqualTo(Wire.imageUrl(latest));
    assertThat(input.at("/4/output/detail").asText()).isEqualTo("original");
  }

  @Test
  void neverReplaysAnEmptySafetyListOrOtherFieldsThatTheApiRefuses() throws Exception {
    String extras = ",\"pending_safety_checks\":[],\"action\":null,\"created_by\":\"x\"";

    JsonNode request =
        lastRequest(script().raw(200, response(call("c1", WAIT + extras))), WEB, after(), after());

    assertThat(request.at("/input/1")).isEqualTo(json(call("c1", WAIT)));
  }

  @Test
  void tellsTheModelInAMessageWhatAScreenshotCannotShow() throws Exception {
    Note dialog = Note.of(Note.Kind.DIALOG_OPEN, "Delete all?");
    Observation busy = page(1, 12).toBuilder().notes(List.of(dialog)).settled(false).build();
    Turn refused =
        Turn.of(busy, List.of(ActionResult.notRun(CLICK, "off screen"))).withRefusal("off screen");

    JsonNode input = lastRequest(script().act(CLICK), WEB, after(), refused).path("input");

    assertThat(types(input)).endsWith("computer_call", "computer_call_output", "message");
    assertThat(input.at("/4/content/0/text").asText())
        .contains("off screen", "did not run", "<untrusted>Delete all?</untrusted>", "changing");
  }

  @Test
  void answersAFunctionCallInWords() throws Exception {
    Action go = Action.navigate("https://app.test/totals");
    Action read = Action.readText(10);
    Observation totals = page(1, 12).toBuilder().url(go.url()).build();

    JsonNode input =
        lastRequest(
                script().act(go).act(read),
                WEB,
                after(),
                after(totals, List.of(go)),
                after(totals, List.of(read)))
            .path("input");

    assertThat(input.at("/3/output").asText()).contains(go.url(), "take a screenshot");
    assertThat(input.at("/6/output").asText()).contains("<untrusted>totals</untrusted>");
  }

  @Test
  void answersEveryCallOfAReplyThatMadeTooMany() throws Exception {
    String calls = call("c1", WAIT) + "," + call("c2", WAIT);

    JsonNode input =
        lastRequest(
                script().raw(200, response(calls)), WEB, after(), after().withRefusal("one call"))
            .path("input");

    assertThat(input.findValuesAsText("call_id")).containsExactly("c1", "c2", "c1", "c2");
    assertThat(input.at("/5/content/0/text").asText()).contains("one call");
  }

  @Test
  void readsAndReplaysAReplyThatTheSdkBuilt() throws Exception {
    var click =
        ComputerAction.Click.builder().button(ComputerAction.Click.Button.WHEEL).x(4).y(9).build();
    var chord = ComputerAction.Keypress.builder().addKey("CTRL").addKey("A").build();
    ResponseComputerToolCall call =
        ResponseComputerToolCall.builder()
            .id("cu_1")
            .callId("c1")
            .type(ResponseComputerToolCall.Type.COMPUTER_CALL)
            .status(ResponseComputerToolCall.Status.COMPLETED)
            .pendingSafetyChecks(List.of())
            .addAction(click)
            .addAction(chord)
            .build();
    String reply = response(ObjectMappers.jsonMapper().writeValueAsString(call));
    try (ScriptedProvider provider = script().raw(200, reply).done("Saved.").start();
        Conversation conversation = supplier(provider).open(WEB)) {
      List<Action> batch = conversation.advise(after()).actions();
      conversation.advise(after(page(1, 12), batch));

      assertThat(batch)
          .containsExactly(Action.click(4, 9, MouseButton.MIDDLE), Action.keypress("ctrl+a"));
      Oracle.assertValid(lastBody(provider));
    }
  }

  @Test
  void aFailedCallLeavesNoTraceAndARefusedResultIsAnswered() throws Exception {
    Turn refused = after().withRefusal("at /total");
    Briefing typed = WEB.withResultSchema("{\"title\":\"Bill\"}");

    JsonNode request =
        lastRequest(
            script().raw(429, "{}").done("Seven.").raw(500, "{}"),
            typed,
            after(),
            after(),
            refused,
            refused);

    assertThat(request.path("instructions").asText()).endsWith("{\"title\":\"Bill\"}");
    assertThat(types(request.path("input")))
        .containsExactly("message", "reasoning", "message", "message");
    assertThat(request.at("/input/3/content/0/text").asText()).contains("at /total");
  }

  @Test
  void aTrimmedRequestIsStillValid() throws Exception {
    ScriptedProvider.Builder script = script();
    var turns = new Turn[52];
    for (int i = 0; i < turns.length; i++) {
      script.act(CLICK);
      turns[i] = after(CLICK);
    }

    assertThat(lastRequest(script, WEB, turns).at("/input/0").toString())
        .contains("Your earliest turns are no longer shown");
  }

  @Test
  void theOracleCatchesWrongBodies() throws Exception {
    String body = lastRequest(script().act(CLICK), WEB, after(), after(CLICK)).toString();

    assertThatThrownBy(() -> Oracle.assertValid(json(body.replace("\"left\"", "\"middle\""))))
        .isInstanceOf(OpenAIInvalidDataException.class);
    assertThatThrownBy(() -> Oracle.assertValid(json(body.replace("max_output_", "max_"))))
        .hasMessageContaining("Body.max_tokens");
    assertThatThrownBy(() -> Oracle.assertValid(json(body.replace("image_url", "imageUrl"))))
        .hasMessageContaining("Screenshot.imageUrl");
    assertThatThrownBy(() -> Oracle.assertValid(json(body.replaceFirst("call_1", "call_2"))))
        .hasMessageContaining("answers a call");
  }

  @Test
  void aClosedConversationSendsNothing() {
    try (ScriptedProvider provider = script().start()) {
      Conversation conversation = supplier(provider).open(WEB);
      conversation.close();

      assertThatIllegalStateException().isThrownBy(() -> conversation.advise(after()));
      assertThat(provider.requests()).isEmpty();
    }
  }
}
