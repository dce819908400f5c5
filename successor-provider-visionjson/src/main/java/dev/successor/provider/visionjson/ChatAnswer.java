package dev.successor.provider.visionjson;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.ChatChoice;
import dev.successor.core.provider.ModelText;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import java.util.Optional;

/** One chat completion, read as a step. */
final class ChatAnswer {
  private final ChatChoice choice;
  private final String text;
  private final Optional<JsonNode> step;

  ChatAnswer(JsonNode completion) {
    choice = new ChatChoice(completion);
    text = ModelText.answerIn(choice.text());
    step = Wire.parse(text).filter(JsonNode::isObject);
  }

  /** Returns what the model wrote, less its thoughts, to remind it later. */
  String written() {
    return step.map(JsonNode::toString).orElse(text);
  }

  Advice advice(Grid grid) {
    if (choice.callsTools()) {
      return Advice.review("the model called a tool, though it was offered none");
    }
    return choice
        .problem()
        .map(Advice::failed)
        .or(() -> step.map(json -> read(json, grid)))
        .orElseGet(
            () -> Advice.malformed("answer with exactly one JSON object, with no repeated name"));
  }

  private Advice read(JsonNode step, Grid grid) {
    JsonNode actions = step.path("actions");
    JsonNode done = step.path("done");
    if (step.hasNonNull("done") && !done.isBoolean()) {
      return Advice.malformed("done must be true or false");
    }
    if (!done.asBoolean()) {
      return actions.isArray()
          ? ActionReader.batch(actions, grid)
          : Advice.malformed("actions must be a list of actions");
    }
    if (!Wire.isNothing(actions)) {
      return Advice.malformed("done may be true only with no actions: act, look, and then finish");
    }
    String summary = ModelText.summaryIn(text);
    return Text.isBlank(Text.bounded(summary, 4000))
        ? Advice.malformed("when done is true, summary must give the result")
        : Advice.done(summary);
  }
}
