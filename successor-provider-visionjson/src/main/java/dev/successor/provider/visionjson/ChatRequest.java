package dev.successor.provider.visionjson;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Observation;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Wire;
import dev.successor.provider.ModelService;
import dev.successor.spi.Briefing;
import java.util.List;
import java.util.Locale;

/**
 * Writes requests in the one shape that every compatible server takes: a system message, and a user
 * message of one text and one picture.
 */
final class ChatRequest {
  private final ObjectNode frame;
  private final long fixedTokens;

  ChatRequest(ModelService service, Dialect dialect, Grid grid, Briefing briefing) {
    boolean fractional = dialect.coordinates() == CoordinateSpace.FRACTIONS;
    List<ActionSchema> actions =
        briefing.actionTypes().stream()
            .map(type -> ActionSchema.of(type, briefing.policy(), fractional))
            .toList();
    frame = Wire.object().put("model", service.model());
    frame.put(dialect.capField().name().toLowerCase(Locale.ROOT), service.maxOutputTokens());
    switch (dialect.format()) {
      case JSON_SCHEMA -> frame.set("response_format", schemaFormat(actions));
      case JSON_OBJECT -> frame.putObject("response_format").put("type", "json_object");
      case NONE -> {}
    }
    String explained = actions.stream().map(ActionSchema::explained).collect(joining("\n"));
    String protocol = Prompts.PROTOCOL.formatted(grid.lastX(), grid.lastY(), explained);
    frame
        .putArray("messages")
        .addObject()
        .put("role", "system")
        .put("content", Instructions.of(briefing, protocol));
    fixedTokens =
        Cost.tokensOf(frame.toString())
            + Cost.tokensOf(briefing.task().viewport())
            + service.maxOutputTokens();
  }

  private static ObjectNode schemaFormat(List<ActionSchema> actions) {
    String choices = actions.stream().map(ActionSchema::tagged).collect(joining(","));
    ObjectNode format = Wire.object().put("type", "json_schema");
    format
        .putObject("json_schema")
        .put("name", "step")
        .put("strict", true)
        .set("schema", Wire.parse(Prompts.ANSWER_SCHEMA.formatted(choices)).orElseThrow());
    return format;
  }

  byte[] body(String text, Observation observation) {
    ObjectNode request = frame.deepCopy();
    ArrayNode content =
        request.withArray("/messages").addObject().put("role", "user").putArray("content");
    content.addObject().put("type", "text").put("text", text);
    ObjectNode image = content.addObject().put("type", "image_url");
    image.putObject("image_url").put("url", Wire.imageUrl(observation));
    return Wire.bytes(request);
  }

  /** Returns the most tokens that a request with this text would use, with its reply. */
  long tokenBound(String text) {
    return fixedTokens + Cost.tokensOf(text);
  }
}
