package dev.successor.macos.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One use of the REPL tool.
 *
 * @param code the JavaScript
 * @param title what the model said that it was doing
 * @param state how far it came
 * @param texts its text output, or its error
 * @param images its pictures, in Base64
 * @param app the bundle ID that the helper says it worked on
 * @param overlaps whether it began while another was running
 * @param turn which launch of the session it belongs to
 */
public record ReplCall(
    String code,
    String title,
    State state,
    List<String> texts,
    List<String> images,
    Optional<String> app,
    boolean overlaps,
    int turn) {
  /** How far a call came. */
  public enum State {
    COMPLETED,
    /** It ended in an error, perhaps after it had taken effect. */
    FAILED,
    /** Codex did not let it start. */
    REFUSED,
    /** It started, and the record ends before it does. */
    UNFINISHED
  }

  static ReplCall of(JsonNode item, boolean finished, boolean overlaps, int turn) {
    List<String> texts = new ArrayList<>();
    List<String> images = new ArrayList<>();
    JsonNode result = item.path("result");
    for (JsonNode block : result.path("content")) {
      if (block.path("type").asText().equals("image")) {
        images.add(block.path("data").asText());
      } else {
        texts.add(block.path("text").asText());
      }
    }
    String error = item.path("error").path("message").asText();
    if (!error.isEmpty()) {
      texts.add(error);
    }
    return new ReplCall(
        item.path("arguments").path("code").asText(),
        item.path("arguments").path("title").asText(),
        finished ? endOf(item, error) : State.UNFINISHED,
        texts,
        images,
        Optional.ofNullable(
            result.path("_meta").path("codex/toolSurface").path("app").path("appId").textValue()),
        overlaps,
        turn);
  }

  private static State endOf(JsonNode item, String error) {
    if (error.startsWith("MCP tool call cancelled: interactive approval is unavailable")) {
      return State.REFUSED;
    }
    boolean completed = item.path("status").asText().equals("completed") && error.isEmpty();
    return completed ? State.COMPLETED : State.FAILED;
  }

  /** Returns all of its text. */
  public String output() {
    return String.join("\n", texts);
  }
}
