package dev.successor.provider.visionjson;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** What passed between the supplier and a scripted provider, turn by turn. */
record Dialogue(List<JsonNode> requests, List<Advice> advice, List<Long> bounds) {
  static final Observation PAGE =
      Observation.builder(HexFormat.of().parseHex("89504e470d0a1a0a")).text("Total: 7").build();
  static final Turn FIRST = Turn.of(PAGE, List.of());
  static final Task TASK =
      Task.web("Find the total.", "https://app.test/").rights(InputRights.PUBLIC, "MIT").build();
  static final Briefing BRIEFING =
      Briefing.of(TASK, ActionPolicy.STANDARD, EnumSet.allOf(Action.Type.class));

  static Dialogue of(UnaryOperator<VisionJsonSupplier> settings, String reply)
      throws InterruptedException {
    return of(settings, BRIEFING, ScriptedProvider.builder().raw(200, reply), List.of(FIRST));
  }

  static Dialogue of(
      UnaryOperator<VisionJsonSupplier> settings,
      Briefing briefing,
      ScriptedProvider.Builder script,
      List<Turn> turns)
      throws InterruptedException {
    var dialogue = new Dialogue(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    // The SDK accepts only the names of models that it knows.
    VisionJsonSupplier supplier = settings.apply(VisionJsonSupplier.model("gpt-4o"));
    try (ScriptedProvider provider = script.start();
        Conversation conversation = supplier.withBaseUrl(provider.baseUrl()).open(briefing)) {
      for (Turn turn : turns) {
        dialogue.bounds.add(conversation.tokenBound(turn));
        dialogue.advice.add(conversation.advise(turn));
      }
      provider.requests().forEach(it -> dialogue.requests.add(Wire.parse(it.body()).orElseThrow()));
    }
    return dialogue;
  }

  static String saying(String content) {
    return completion("stop", "\"content\":" + new TextNode(content));
  }

  static String completion(String finishReason, String messageFields) {
    return """
        {"choices":[{"finish_reason":"%s","message":{%s}}],"usage":{"prompt_tokens":900,
         "completion_tokens":422,"total_tokens":1322,"prompt_tokens_details":{"cached_tokens":800}}}"""
        .formatted(finishReason, messageFields);
  }

  String system() {
    return requests.get(0).at("/messages/0/content").asText();
  }

  String userText(int turn) {
    return requests.get(turn).at("/messages/1/content/0/text").asText();
  }
}
