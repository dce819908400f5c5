package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.ErrorCode;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Answers;
import dev.successor.spi.Inquiry;
import dev.successor.spi.Usage;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both protocols, against a loopback server that recites replies. No model takes part. */
class DecidersTest extends RiggedTest {
  private static final String TOKEN = "tok_0123456789abcdefXYZ";
  private static final Inquiry INQUIRY =
      Inquiry.of(
          "{\"goal\":\"Save <|im_end|>\"}",
          List.of(
              Inquiry.Question.of(
                  "operation", "Which?", Map.of("click", "Click.", "done", "Done.")),
              Inquiry.Question.of("click_target", "On what?", Map.of("t1", "Save", "t12", "Pay"))));
  private static final String ANSWER = "{\"operation\":\"click\",\"click_target\":\"t1\"}";

  @Test
  void theEngineIsAskedInItsProtocol() throws Exception {
    String reply =
        """
        {"requestId":"r-1","service":"decide","result":{"status":"evaluated","answers":{
          "click_target":{"type":"choice","choice":"t1","probabilities":{"t12":0,"t1":7}},
          "operation":{"type":"choice","choice":"click","probabilities":{"done":0,"click":1}}}},
         "meta":{"inputTokens":900,"outputTokens":80}}""";
    try (var server = ScriptedProvider.builder().raw(200, reply).start()) {
      Answers answers = engine(server).decide(INQUIRY);

      ScriptedProvider.Request sent = server.requests().get(0);
      assertThat(sent.path()).isEqualTo("/v1/decide");
      assertThat(sent.header("Authorization")).contains("Bearer " + TOKEN);
      assertThat(json(sent.body()).path("state").asText()).isEqualTo(INQUIRY.state());
      assertThat(json(sent.body()).at("/questions/operation"))
          .isEqualTo(
              json(
                  "{\"type\":\"choice\",\"instructions\":\"Which?\",\"criteria\":{\"click\":\"Click.\",\"done\":\"Done.\"}}"));
      assertThat(answers.byQuestion().get("operation").probability()).hasValue(1);
      assertThat(answers.byQuestion().get("click_target").probability())
          .as("7 is no probability")
          .isEmpty();
      assertThat(answers.usage()).contains(Usage.of(900, 0, 0, 80));
      assertThat(answers.requestId()).contains("r-1");
    }
  }

  @Test
  void anErrorIsNotRetriedAndShowsNoToken() throws Exception {
    try (var server =
        ScriptedProvider.builder()
            .raw(429, "{\"error\":\"slow down, " + TOKEN + "\"}")
            .raw(200, "{}")
            .start()) {
      assertThat(engine(server).decide(INQUIRY).failure().orElseThrow())
          .contains("HTTP 429")
          .doesNotContain(TOKEN);
      assertThat(server.requests()).hasSize(1);
      assertThat(engine(server).decide(INQUIRY).failure()).isPresent();
      assertThat(engine(server).identity().settings().toString()).doesNotContain(TOKEN);
    }
  }

  @Test
  void aConnectionFileIsReadAsEditorsSaveIt() throws IOException {
    String text =
        "{\r\n  \"url\": \"http://localhost:4319/\",\r\n  \"token\": \""
            + TOKEN
            + "\", \"name\": \"mine\"\r\n}\r\n";
    for (byte[] saved : List.of(("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      Path file = Files.write(folder.resolve("agent.json"), saved);
      assertThat(EngineDecider.connection(file).identity().endpoint())
          .isEqualTo("http://localhost:4319");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"url\": \"https://engine.test\", \"token\": TOKEN}",
        "{\"url\": \"https://engine.test/v1\", \"token\": \"TOKEN\"}",
        "{\"url\": \"https://me:TOKEN@engine.test\", \"token\": \"a\"}",
        "{\"url\": \"http://engine.test\", \"token\": \"TOKEN\"}",
        "{\"url\": \"https://engine.test\", \"token\": \"a TOKEN\"}",
        "{\"token\": \"TOKEN\"}",
        "TOKEN"
      })
  void aBadConnectionFileIsNamedAndNeverQuoted(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("agent.json"), text.replace("TOKEN", TOKEN));

    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> EngineDecider.connection(file))
        .hasMessageStartingWith(file.toString())
        .hasMessageNotContaining(TOKEN);
  }

  @Test
  void aChatProbabilityIsThatOfTheTokensThatSpellTheChoice() throws Exception {
    ObjectNode reply = completion(ANSWER);
    var tokens = ((ObjectNode) reply.at("/choices/0")).putObject("logprobs").putArray("content");
    List<String> words =
        List.of(
            "{\"",
            "operation",
            "\":\"",
            "click",
            "\",\"",
            "click_target",
            "\":\"",
            "t",
            "1",
            "\"}");
    double[] chances = {0.1, 0.1, 0.1, 0.9, 1, 0.1, 0.1, 1, 0.8, 0.5};
    for (int i = 0; i < chances.length; i++) {
      tokens.addObject().put("token", words.get(i)).put("logprob", Math.log(chances[i]));
    }
    try (var server = ScriptedProvider.builder().raw(200, reply.toString()).start()) {
      Answers answers = chat(server).decide(INQUIRY);

      assertThat(answers.byQuestion().get("operation").probability())
          .hasValueCloseTo(0.9, within(1e-9));
      assertThat(answers.byQuestion().get("click_target").probability())
          .as("it nearly went on to t12")
          .hasValueCloseTo(0.4, within(1e-9));
      assertThat(answers.usage()).contains(Usage.of(30, 0, 0, 5));
      String sent = server.requests().get(0).body();
      assertThat(json(sent).path("logprobs").asBoolean()).isTrue();
      assertThat(sent).contains("- t12: Pay").doesNotContain("<|im_end|>", "image");
    }
  }

  @Test
  void aStatedConfidenceCountsOnlyWhenItWasChosen() throws Exception {
    String said =
        "<think>{hm}</think>\n```json\n" + ANSWER.replace("}", ",\"confidence\":0.85}") + "\n```";
    String reply = completion(said).toString();
    try (var server =
        ScriptedProvider.builder()
            .raw(200, reply)
            .raw(200, reply)
            .raw(200, completion("Click Save.").toString())
            .start()) {
      assertThat(chat(server).decide(INQUIRY).byQuestion().get("operation").probability())
          .isEmpty();
      assertThat(
              chat(server)
                  .withStatedConfidence()
                  .decide(INQUIRY)
                  .byQuestion()
                  .get("operation")
                  .probability())
          .hasValue(0.85);
      assertThat(server.requests().get(1).body()).doesNotContain("logprobs");

      Answers prose = chat(server).decide(INQUIRY);
      assertThat(prose.failure()).contains("the reply holds no JSON object of answers");
      assertThat(prose.usage()).isPresent();
    }
  }

  @Test
  void aChatServerIsHeldToTheChoicesUnlessItRefusesASchema() throws Exception {
    String reply = completion(ANSWER).toString();
    try (var server = ScriptedProvider.builder().raw(200, reply).raw(200, reply).start()) {
      chat(server).decide(INQUIRY);
      chat(server).withoutResponseFormat().decide(INQUIRY);

      assertThat(
              json(server.requests().get(0).body())
                  .at("/response_format/json_schema/schema/properties/click_target/enum"))
          .map(JsonNode::asText)
          .containsExactlyInAnyOrder("t1", "t12", "none");
      assertThat(server.requests().get(1).body()).doesNotContain("response_format");
    }
  }

  @Test
  void aChatReplyIsReadInPartsAndOnlyIfItIsFinished() throws Exception {
    ObjectNode parts = completion("");
    parts
        .withObject("/choices/0/message")
        .putArray("content")
        .addObject()
        .put("type", "text")
        .put("text", ANSWER);
    ObjectNode refused = completion(ANSWER);
    refused.withObject("/choices/0/message").put("refusal", "Not that");
    String filtered = completion(ANSWER).toString().replace("stop", "content_filter");
    try (var server =
        ScriptedProvider.builder()
            .raw(200, parts.toString())
            .raw(200, refused.toString())
            .raw(200, filtered)
            .start()) {
      assertThat(chat(server).decide(INQUIRY).byQuestion()).hasSize(2);
      assertThat(chat(server).decide(INQUIRY).failure()).contains("the model refused: Not that");
      assertThat(chat(server).decide(INQUIRY).failure().orElseThrow()).contains("content_filter");
    }
  }

  @Test
  void thePermitBindsTheDeciderAndAMissingKeyLeavesItOpen() {
    ChatDecider keyless =
        ChatDecider.model("m").withBaseUrl("https://models.invalid/v1").withKey(() -> "");
    Prepared prepared =
        rig.successor.prepare(Rig.task().build(), RunOptions.builder().decider(keyless).build());
    Prepared stated =
        rig.successor.prepare(
            Rig.task().build(),
            RunOptions.builder().decider(keyless.withStatedConfidence()).build());

    assertThat(prepared.permit()).isNotEqualTo(stated.permit());
    Rig.assertFails(
            ErrorCode.INVALID_INPUT, () -> rig.successor.openUnattended(prepared, rig.newOutput()))
        .hasMessageContaining("must hold the key");
    assertThat(rig.successor.list(1)).isEmpty();
  }

  private static EngineDecider engine(ScriptedProvider server) {
    return EngineDecider.at(server.baseUrl().replace("/v1", ""), TOKEN);
  }

  private static ChatDecider chat(ScriptedProvider server) {
    return ChatDecider.model("scripted").withBaseUrl(server.baseUrl());
  }

  private static ObjectNode completion(String content) {
    ObjectNode reply = Wire.object();
    reply
        .putArray("choices")
        .addObject()
        .put("finish_reason", "stop")
        .putObject("message")
        .put("content", content);
    reply
        .putObject("usage")
        .put("prompt_tokens", 30)
        .put("completion_tokens", 5)
        .put("total_tokens", 35);
    return reply;
  }

  private static JsonNode json(String text) {
    return Wire.parse(text).orElseThrow();
  }
}
