package dev.successor.cli.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.SuccessorException;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Optional;

/**
 * What a tool answers.
 *
 * @param text for the model
 * @param json for a program
 * @param jpeg a screenshot in Base64
 */
record Result(String text, ObjectNode json, Optional<String> jpeg, boolean isError) {
  static Result of(ObjectNode json) {
    return of(json.toString(), json);
  }

  static Result of(String text, ObjectNode json) {
    return new Result(text, json, Optional.empty(), /* isError= */ false);
  }

  static Result error(SuccessorException e) {
    ObjectNode json =
        Results.JSON
            .createObjectNode()
            .put("error", Results.lower(e.code()))
            .put("message", e.getMessage());
    return new Result(
        Results.lower(e.code()) + ": " + e.getMessage(),
        json,
        Optional.empty(),
        /* isError= */ true);
  }

  /** Returns this view with what led to it in front. */
  Result after(Result cause) {
    return new Result(cause.text + "\n" + text, cause.json.deepCopy().setAll(json), jpeg, isError);
  }

  McpSchema.CallToolResult toMcp(boolean textOnly) {
    McpSchema.CallToolResult.Builder result =
        McpSchema.CallToolResult.builder().addTextContent(text).isError(isError);
    jpeg.ifPresent(
        data -> result.addContent(McpSchema.ImageContent.builder(data, "image/jpeg").build()));
    return (textOnly
            ? result
            : result.structuredContent(Results.JSON.convertValue(json, Map.class)))
        .build();
  }
}
