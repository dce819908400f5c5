package dev.successor.provider.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.History;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The messages of the next request, after the system's. It grows by whole steps, each a reply with
 * the answers to its calls, so that trimming never parts them. Steps that are trimmed leave a
 * record in words, after the goal. Immutable.
 */
record Transcript(Briefing briefing, History<Step> history, Optional<Recap> trimmed) {
  /** Messages that stay together, each written as JSON once. */
  record Step(List<byte[]> messages, Cost cost, Recap recap) implements History.Step {
    private static final Step NONE = new Step(List.of(), Cost.NONE, Recap.NONE);

    private Step plus(JsonNode message) {
      return plus(message, 0, Cost.tokensOf(message.toString()));
    }

    private Step plus(JsonNode message, int pictures, long tokens) {
      byte[] json = Wire.bytes(message);
      return new Step(
          Stream.concat(messages.stream(), Stream.of(json)).toList(),
          cost.plus(new Cost(pictures, json.length, tokens)),
          recap);
    }
  }

  /** Starts with the goal and the first page. */
  static Transcript start(Briefing briefing, Cost limit, Toolbox.Results page) {
    String text = Instructions.goal(briefing) + "\n\n" + page.texts().get(0);
    var empty = new Transcript(briefing, History.within(limit), Optional.empty());
    return empty.plus(empty.saying(Step.NONE, text, page.png()));
  }

  /** Returns this transcript with a reply and what came of it. */
  Transcript plus(AssistantMessage reply, Toolbox.Results results) {
    Step step = new Step(List.of(), Cost.NONE, reply.recap()).plus(reply.echo());
    if (reply.calls().isEmpty()) {
      return plus(saying(step, results.texts().get(0), Optional.empty()));
    }
    for (int i = 0; i < reply.calls().size(); i++) {
      ObjectNode answer =
          Wire.object().put("role", "tool").put("tool_call_id", reply.calls().get(i).id());
      step = step.plus(answer.put("content", results.texts().get(i)));
    }
    // A tool's message holds only text.
    return plus(results.png().isEmpty() ? step : saying(step, Prompts.PICTURE, results.png()));
  }

  private Transcript plus(Step step) {
    History<Step> longer = history.plus(step);
    Optional<Recap> record =
        Stream.concat(trimmed.stream(), longer.droppedFrom(history).stream().map(Step::recap))
            .reduce(Recap::plus);
    return new Transcript(briefing, longer, record);
  }

  List<byte[]> messages() {
    return steps().flatMap(step -> step.messages.stream()).toList();
  }

  long tokenBound() {
    return steps().mapToLong(step -> step.cost.tokens()).sum();
  }

  private Stream<Step> steps() {
    return Stream.concat(
        trimmed.stream()
            .map(recap -> saying(Step.NONE, recap.afterGoal(briefing), Optional.empty())),
        history.steps().stream());
  }

  /** A server for text alone may refuse content in parts, so only a picture comes in them. */
  private Step saying(Step step, String text, Optional<byte[]> png) {
    ObjectNode message = Wire.object().put("role", "user");
    if (png.isEmpty()) {
      return step.plus(message.put("content", text));
    }
    ArrayNode parts = message.putArray("content");
    parts.addObject().put("type", "text").put("text", text);
    parts
        .addObject()
        .put("type", "image_url")
        .putObject("image_url")
        .put("url", Wire.imageUrl(png.get()));
    return step.plus(message, 1, Cost.tokensOf(text) + Cost.tokensOf(briefing.task().viewport()));
  }
}
