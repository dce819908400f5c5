package dev.successor.provider.visionjson;

import static dev.successor.provider.visionjson.Dialogue.BRIEFING;
import static dev.successor.provider.visionjson.Dialogue.FIRST;
import static dev.successor.provider.visionjson.Dialogue.PAGE;
import static dev.successor.provider.visionjson.Dialogue.saying;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.openai.core.ObjectMappers;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionMessage;
import dev.successor.ChatDecider;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.Target;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import dev.successor.spi.Inquiry;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChatRequestTest {
  private static final String DONE = saying("{\"done\":true,\"summary\":\"7\"}");

  private static List<String> names(JsonNode object) {
    return object.propertyStream().map(field -> field.getKey()).toList();
  }

  private static Turn after(Action action) {
    Target save = Target.of(Target.Kind.CONTROL, "button", "Save", "1");
    return Turn.of(PAGE, List.of(ActionResult.observed(action, save, PAGE, false)));
  }

  @ParameterizedTest
  @CsvSource({"JSON_SCHEMA, json_schema", "JSON_OBJECT, json_object", "NONE, ''"})
  void eachResponseFormatPassesOpenAisValidator(ResponseFormat format, String sent)
      throws Exception {
    Dialogue dialogue = Dialogue.of(it -> it.withResponseFormat(format), DONE);
    JsonNode request = dialogue.requests().get(0);

    var body =
        ObjectMappers.jsonMapper()
            .readValue(request.toString(), ChatCompletionCreateParams.Body.class)
            .validate();
    var parts = body.messages().get(1).asUser().content().asArrayOfContentParts();
    var image = parts.get(1).asImageUrl().imageUrl();
    // The validator lets unknown fields pass.
    assertThat(request.path("messages"))
        .allSatisfy(message -> assertThat(names(message)).containsOnly("role", "content"));
    assertThat(request.at("/messages/1/content"))
        .map(ChatRequestTest::names)
        .containsExactly(List.of("type", "text"), List.of("type", "image_url"));
    assertThat(image.url()).isEqualTo("data:image/png;base64,iVBORw0KGgo=");
    assertThat(request.at("/response_format/type").asText()).isEqualTo(sent);
    assertThat(dialogue.system()).contains("JSON");
  }

  @ParameterizedTest
  @EnumSource(TokenCapField.class)
  void sendsExactlyOneCapFieldAndNothingThatAServerMightNotKnow(TokenCapField field)
      throws InterruptedException {
    JsonNode request = Dialogue.of(it -> it.withTokenCapField(field), DONE).requests().get(0);
    String name = field.name().toLowerCase(Locale.ROOT);

    assertThat(names(request)).containsOnly("model", "messages", "response_format", name);
    assertThat(request.path(name).asInt()).isEqualTo(4096);
  }

  @Test
  void theSchemaMeetsTheRulesOfStrictModeAndNamesEachTypeFirst() throws InterruptedException {
    JsonNode schema =
        Dialogue.of(identity(), DONE).requests().get(0).at("/response_format/json_schema/schema");
    List<JsonNode> objects = new ArrayList<>(List.of(schema));
    schema.findValue("anyOf").forEach(objects::add);
    objects.add(schema.findValue("path").path("items"));

    assertThat(objects)
        .hasSize(Action.Type.values().length + 2)
        .allSatisfy(
            object -> {
              assertThat(object.path("additionalProperties")).hasToString("false");
              assertThat(object.path("required").valueStream().map(JsonNode::asText))
                  .isEqualTo(names(object.path("properties")));
            });
    assertThat(schema.findValue("anyOf"))
        .allMatch(action -> action.at("/required/0").asText().equals("type"));
  }

  @Test
  void aFailedCallLeavesNoTraceAndAResultInTheSdksReplyKeepsItsDigits() throws Exception {
    var message =
        ChatCompletionMessage.builder()
            .content("{\"done\":true,\"summary\":{\"total\":7.10}}")
            .refusal(Optional.empty());
    var choice =
        ChatCompletion.Choice.builder()
            .index(0)
            .logprobs(Optional.empty())
            .finishReason(ChatCompletion.Choice.FinishReason.STOP)
            .message(message.build());
    String reply =
        ObjectMappers.jsonMapper()
            .writeValueAsString(
                ChatCompletion.builder()
                    .id("r")
                    .created(0)
                    .model("m")
                    .addChoice(choice.build())
                    .build());

    Dialogue dialogue =
        Dialogue.of(
            identity(),
            BRIEFING,
            ScriptedProvider.builder().raw(503, "{}").raw(200, reply),
            List.of(FIRST, FIRST));

    assertThat(dialogue.requests().get(1)).isEqualTo(dialogue.requests().get(0));
    assertThat(dialogue.advice().get(1).text()).isEqualTo("{\"total\":7.10}");
  }

  @Test
  void theChatDecidersRequestPassesOpenAisValidatorToo() throws Exception {
    var question =
        Inquiry.Question.of("operation", "Which?", Map.of("click", "Click.", "done", "Done."));
    try (var provider = ScriptedProvider.builder().start()) {
      ChatDecider.model("gpt-4o")
          .withBaseUrl(provider.baseUrl())
          .decide(Inquiry.of("{}", List.of(question)));

      var body =
          ObjectMappers.jsonMapper()
              .readValue(provider.requests().get(0).body(), ChatCompletionCreateParams.Body.class)
              .validate();
      assertThat(body.responseFormat().orElseThrow().asJsonSchema().jsonSchema().strict())
          .contains(true);
      assertThat(names(Wire.read(provider.requests().get(0).body())))
          .containsOnly(
              "model", "messages", "max_tokens", "logprobs", "top_logprobs", "response_format");
    }
  }

  @Test
  void describesOnlyWhatTheRunAccepts() throws InterruptedException {
    var strict = Briefing.of(Dialogue.TASK, ActionPolicy.STRICT, List.of(Action.Type.MOVE));

    Dialogue dialogue =
        Dialogue.of(identity(), strict, ScriptedProvider.builder().done("7"), List.of(FIRST));

    assertThat(dialogue.system())
        .contains("{\"type\":\"move\",\"x\":X,\"y\":Y}", "up to 5 actions");
    assertThat(dialogue.requests().get(0).toString()).doesNotContain("navigate", "SHIFT");
  }

  @Test
  void remindsTheModelOfItsStepsInItsOwnCoordinatesAndOfWhatCameOfThem() throws Exception {
    String click =
        "{\"summary\":\"Saving\",\"actions\":[{\"type\":\"click\",\"x\":500,\"y\":250}]}";
    ScriptedProvider.Builder script =
        ScriptedProvider.builder()
            .raw(200, saying("<think>private</think>" + click))
            .raw(200, saying("I will read it."))
            .act(Action.readText(0))
            .done("7");
    List<Turn> turns =
        List.of(
            FIRST,
            after(Action.click(512, 192)),
            FIRST.withRefusal("answer in JSON"),
            after(Action.readText(0)));

    Dialogue dialogue =
        Dialogue.of(it -> it.withCoordinates(CoordinateSpace.THOUSANDTHS), BRIEFING, script, turns);

    assertThat(dialogue.userText(3))
        .containsSubsequence(
            "Find the total.",
            click,
            "<untrusted>button \"Save\"</untrusted>, and nothing visibly changed",
            "I will read it.",
            "answer in JSON",
            "<untrusted>Total: 7</untrusted>")
        .doesNotContain("private", "512");
  }

  @Test
  void overAHundredTurnsTheTextOnlyGrowsButForFourTrims() throws InterruptedException {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    List<Turn> turns = new ArrayList<>(List.of(FIRST));
    for (int turn = 0; turn < 100; turn++) {
      script.act(Action.click(turn, 0));
      turns.add(after(Action.click(turn, 0)));
    }

    Dialogue run = Dialogue.of(identity(), BRIEFING, script, turns.subList(0, 100));

    assertThat(
            IntStream.range(1, 100).filter(i -> !run.userText(i).startsWith(run.userText(i - 1))))
        .containsExactly(31, 52, 73, 94);
    for (int turn = 0; turn < 100; turn++) {
      JsonNode request = run.requests().get(turn);
      assertThat(request.at("/messages/0/content").asText()).isEqualTo(run.system());
      // A token for each byte of the request, a screenshot and a full reply.
      long most = request.toString().length() + 1036L + 4096;
      assertThat(run.bounds().get(turn)).isBetween(most, most + 3000);
    }
  }
}
