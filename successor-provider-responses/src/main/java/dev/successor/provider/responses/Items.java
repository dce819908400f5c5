package dev.successor.provider.responses;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Wire;
import java.util.List;
import java.util.stream.Stream;

/** A run of input items, each written as JSON once and then sent as it is on every later turn. */
record Items(List<byte[]> json, Cost cost) {
  static final Items NONE = new Items(List.of(), Cost.NONE);

  // The provider must not shrink a screenshot, or the model's coordinates would not be its pixels.
  private static final String DETAIL = "original";

  static Items message(String text) {
    return of(userMessage(text), 0, Cost.tokensOf(text));
  }

  static Items message(String text, Observation observation, Viewport screen) {
    ObjectNode message = userMessage(text);
    message.withArray("/content").add(image("input_image", observation));
    return of(message, 1, Cost.tokensOf(text) + Cost.tokensOf(screen));
  }

  static Items computerOutput(String callId, Observation observation, Viewport screen) {
    ObjectNode output = Wire.object().put("type", "computer_call_output").put("call_id", callId);
    output.set("output", image("computer_screenshot", observation));
    return of(output, 1, Cost.tokensOf(callId) + Cost.tokensOf(screen));
  }

  static Items functionOutput(String callId, String text) {
    ObjectNode output = Wire.object().put("type", "function_call_output").put("call_id", callId);
    return of(output.put("output", text), 0, Cost.tokensOf(callId + text));
  }

  Items plus(Items more) {
    return new Items(
        Stream.concat(json.stream(), more.json.stream()).toList(), cost.plus(more.cost));
  }

  private static ObjectNode userMessage(String text) {
    ObjectNode message = Wire.object().put("type", "message").put("role", "user");
    message.putArray("content").addObject().put("type", "input_text").put("text", text);
    return message;
  }

  private static ObjectNode image(String type, Observation observation) {
    return Wire.object()
        .put("type", type)
        .put("image_url", Wire.imageUrl(observation))
        .put("detail", DETAIL);
  }

  private static Items of(ObjectNode item, int images, long tokens) {
    byte[] json = Wire.bytes(item);
    return new Items(List.of(json), new Cost(images, json.length, tokens));
  }
}
