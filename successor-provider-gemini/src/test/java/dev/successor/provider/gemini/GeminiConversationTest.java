package dev.successor.provider.gemini;

import static dev.successor.provider.gemini.Talk.after;
import static dev.successor.provider.gemini.Talk.call;
import static dev.successor.provider.gemini.Talk.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.genai.types.Content;
import com.google.genai.types.FinishReason;
import com.google.genai.types.Part;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Usage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GeminiConversationTest {
  private static final Part CLICK = call("click", "{'x':500,'y':250,'intent':'Save'}");
  private static final Action CLICKED = Action.click(640, 200);
  private static final Action ENTER = Action.keypress("ENTER");

  private static Advice adviceOf(String reply) throws InterruptedException {
    try (var talk = new Talk(reply)) {
      return talk.begin();
    }
  }

  static Stream<Arguments> calls() {
    List<Action> drag = List.of(Action.drag(List.of(new Point(128, 80), new Point(1278, 799))));
    return Stream.of(
        arguments("click_at", "{'x':999,'y':0}", List.of(Action.click(1278, 0))),
        arguments("right_click", "{'x':1,'y':1}", List.of(Action.click(1, 0, MouseButton.RIGHT))),
        arguments("hover_at", "{'x':500,'y':250}", List.of(Action.move(640, 200))),
        arguments("drag_and_drop", "{'start_x':100,'start_y':100,'end_x':999,'end_y':999}", drag),
        arguments(
            "drag_and_drop", "{'x':100,'y':100,'destination_x':999,'destination_y':999}", drag),
        arguments(
            "scroll", "{'x':0,'y':0,'direction':'up'}", List.of(Action.scroll(0, 0, 0, -300))),
        arguments(
            "scroll",
            "{'x':0,'y':0,'direction':'left','magnitude':500}",
            List.of(Action.scroll(0, 0, -640, 0))),
        arguments(
            "scroll_at", "{'x':0,'y':0,'direction':'down'}", List.of(Action.scroll(0, 0, 0, 640))),
        arguments(
            "scroll_document", "{'direction':'down'}", List.of(Action.scroll(640, 400, 0, 640))),
        arguments("type", "{'text':'Q3'}", List.of(Action.type("Q3"))),
        arguments("type", "{'text':'Q3','press_enter':true}", List.of(Action.type("Q3"), ENTER)),
        arguments(
            "type_text_at",
            "{'x':500,'y':250,'text':'Q3'}",
            List.of(
                CLICKED,
                Action.keypress("CTRL", "A"),
                Action.keypress("DELETE"),
                Action.type("Q3"),
                ENTER)),
        arguments(
            "type_text_at",
            "{'x':500,'y':250,'text':'Q3','press_enter':false,'clear_before_typing':false}",
            List.of(CLICKED, Action.type("Q3"))),
        arguments("press_key", "{'key':'Return'}", List.of(ENTER)),
        arguments("key_combination", "{'keys':'Control+A'}", List.of(Action.keypress("CTRL", "A"))),
        arguments("wait_5_seconds", "{}", List.of(Action.waitForPage(Duration.ofSeconds(5)))));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void readsBothSetsOfFunctionsOnItsGrid(String name, String arguments, List<Action> actions)
      throws InterruptedException {
    assertThat(adviceOf(reply(call(name, arguments))).actions()).isEqualTo(actions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          click      | {'x':1200,'y':5}                 | from 0 to 999
          click      | {'x':'1','y':5}                  | x must be a number
          click      | {'x':1,'y':5,'count':2}          | takes no argument "count"
          type       | {'text':'a','press_enter':'yes'} | true or false
          wait       | {'seconds':9000}                 | from 0 to 300
          mouse_down | {'x':1,'y':5}                    | not available
          """)
  void anUnreadableCallSpoilsItsBatchAndIsAnswered(String name, String arguments, String reason)
      throws InterruptedException {
    try (var talk = new Talk(reply(CLICK, call(name, arguments)))) {
      Advice advice = talk.begin();
      talk.advise(after(List.of()).withRefusal(advice.text()));

      assertThat(advice.kind()).isEqualTo(Advice.Kind.MALFORMED);
      assertThat(talk.shown().findValuesAsText("error"))
          .hasSize(2)
          .first()
          .asString()
          .contains("call 2: ", reason);
    }
  }

  @Test
  void echoesEveryPartWithItsSignatureAndAnswersWithThePageAndAPicture()
      throws InterruptedException {
    Part thought = Part.builder().text("Look first").thought(true).build();
    Part signed =
        Part.builder()
            .functionCall(CLICK.functionCall().orElseThrow().toBuilder().id("c1"))
            .thoughtSignature(new byte[] {-1, -2, 3})
            .build();
    String reply = reply(thought, signed, call("read_text", "{'offset':0}"));
    try (var talk = new Talk(reply)) {
      Advice advice = talk.begin();
      talk.advise(after(advice.actions()));

      assertThat(advice.usage()).contains(Usage.of(1000, 4000, 0, 70));
      assertThat(talk.sent().path()).isEqualTo("/v1/models/gemini-3.8-flash:generateContent");
      assertThat(talk.sent().header("x-goog-api-key")).contains("test-key");
      assertThat(talk.request().at("/contents/1"))
          .isEqualTo(Wire.read(reply).at("/candidates/0/content"));
      assertThat(talk.shown().at("/0/functionResponse/response/url").asText()).isEqualTo(Talk.URL);
      assertThat(talk.shown())
          .map(part -> part.findValues("inlineData").size())
          .containsExactly(1, 0);
      assertThat(talk.shown().at("/1/functionResponse/response/output").asText())
          .contains("<untrusted>Quarterly totals");
      assertThat(talk.sent().body()).doesNotContain("safety_acknowledgement");
    }
  }

  @Test
  void aRequestForConfirmationHoldsTheBatchAndIsAcknowledgedOnlyAfterwards()
      throws InterruptedException {
    Part paying =
        call(
            "click",
            "{'x':500,'y':250,'safety_decision':{'decision':'require_confirmation','explanation':'It pays.'}}");
    try (var talk = new Talk(reply(CLICK, paying))) {
      Advice advice = talk.begin();

      assertThat(advice.kind()).isEqualTo(Advice.Kind.REVIEW);
      assertThat(advice.text()).endsWith("It pays.");
      assertThat(advice.actions()).isEmpty();
      assertThat(advice.heldActions()).containsExactly(CLICKED, CLICKED);

      talk.advise(after(advice.heldActions()));
      assertThat(talk.shown())
          .map(part -> part.findValuesAsText("safety_acknowledgement"))
          .containsExactly(List.of(), List.of("true"));
    }
  }

  @Test
  void anyOtherDecisionOrToolHoldsNothingToAllow() throws InterruptedException {
    for (Part part :
        List.of(
            call("click", "{'x':5,'y':5,'safety_decision':{'decision':'blocked'}}"),
            call("shell", "{}"))) {
      assertThat(adviceOf(reply(CLICK, part)))
          .returns(Advice.Kind.REVIEW, Advice::kind)
          .returns(List.of(), Advice::heldActions);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MAX_TOKENS, false",
    "SAFETY, false",
    "RECITATION, false",
    "MALFORMED_FUNCTION_CALL, true"
  })
  void nothingRunsFromAnUnfinishedReplyAndTheSameTurnCanBeAskedAgain(
      FinishReason.Known finish, boolean temporary) throws InterruptedException {
    try (var talk = new Talk(reply(finish, CLICK))) {
      Advice advice = talk.begin();
      talk.begin();

      assertThat(advice.text()).contains(finish.name());
      assertThat(advice.callFailure().orElseThrow().isTemporary()).isEqualTo(temporary);
      assertThat(talk.sent().body()).isEqualTo(talk.provider.requests().get(0).body());
    }
  }

  @Test
  void neitherAThoughtNorABlockedPromptIsAnAnswer() throws InterruptedException {
    Part thought = Part.builder().text("Saved, I think.").thought(true).build();

    assertThat(adviceOf(reply(thought, Part.fromText("Saved."))).text()).isEqualTo("Saved.");
    assertThat(adviceOf(reply(thought)).kind()).isEqualTo(Advice.Kind.FAILED);
    assertThat(adviceOf("{\"promptFeedback\":{\"blockReason\":\"SAFETY\"}}").text())
        .contains("blocked the prompt");
  }

  @ParameterizedTest
  @CsvSource({"gemini-3.8-flash, mouse_down", "gemini-2.5-computer-use-preview-10-2025, search"})
  void aStrictRunIsOfferedOnlyWhatItsPolicyAccepts(String model, String withheld)
      throws InterruptedException {
    Briefing strict = Briefing.of(Talk.TASK, ActionPolicy.STRICT, List.of(Action.Type.CLICK));
    try (var talk = new Talk(GeminiSupplier.onVertex(model, "acme", "global"), strict)) {
      talk.begin();

      assertThat(talk.sent().path())
          .isEqualTo("/v1/publishers/google/models/" + model + ":generateContent");
      assertThat(talk.sent().header("Authorization")).contains("Bearer test-key");
      assertThat(talk.request().path("tools")).hasSize(1);
      assertThat(talk.request().findValue("excludedPredefinedFunctions"))
          .map(JsonNode::asText)
          .contains(withheld, "navigate", "go_back");
    }
  }

  @Test
  void aRefusedResultIsAnswered() throws InterruptedException {
    try (var talk = new Talk(reply(Part.fromText("Seven.")))) {
      talk.begin();
      talk.advise(after(List.of()).withRefusal("at /total"));

      assertThat(talk.request().path("contents")).hasSize(3);
      assertThat(talk.shown().at("/0/text").asText()).contains("at /total");
    }
  }

  @Test
  void atItsLimitItStartsAfreshFromTheGoalAndARecord() throws InterruptedException {
    try (var talk = new Talk(reply(CLICK).replace("5070", "119000"))) {
      talk.advise(after(talk.begin().actions()));

      assertThat(talk.request().path("contents")).hasSize(1);
      assertThat(talk.shown().at("/0/text").asText()).contains("Save the report.", "\"x\":640");
    }
  }

  @Test
  void theSdkCatchesAMisspeltField() {
    assertThatThrownBy(
            () -> Talk.assertKnown(Wire.read("{\"parts\":[{\"inline\":{}}]}"), Content.class))
        .isInstanceOf(AssertionError.class);
  }
}
