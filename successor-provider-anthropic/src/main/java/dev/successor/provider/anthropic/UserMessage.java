package dev.successor.provider.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.MessageLog;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Turn;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Writes what the model is shown in one turn, while counting what it costs. */
final class UserMessage {
  private static final int ENDING = "}]}".length();
  private static final byte[] CACHED_ENDING =
      ",\"cache_control\":{\"type\":\"ephemeral\"}}]}".getBytes(UTF_8);

  private final Viewport screen;
  private final ObjectNode message = Wire.object().put("role", "user");
  private final ArrayNode content = message.putArray("content");
  private int images;
  private long tokens;

  private UserMessage(Viewport screen) {
    this.screen = screen;
  }

  /** Returns a message that answers no call. */
  static MessageLog.Message showing(String text, Observation observation, Viewport screen) {
    var writer = new UserMessage(screen);
    writer.addText(writer.content, text);
    writer.addImage(writer.content, observation);
    return writer.finish();
  }

  /**
   * Answers each call of a batch, and ends by showing the page as it now is.
   *
   * @param cursor where the pointer was before the batch
   */
  static MessageLog.Message answering(
      List<CallBatch.Answer<ToolCall>> answers,
      Turn turn,
      Optional<Point> cursor,
      Viewport screen) {
    var writer = new UserMessage(screen);
    CallBatch.Answer<ToolCall> last = answers.get(answers.size() - 1);
    for (CallBatch.Answer<ToolCall> answer : answers) {
      switch (answer.status()) {
        case RAN -> writer.ran(answer, cursor, answer.equals(last));
        case FAILED -> writer.failed(answer.call(), answer.words());
        case SKIPPED -> writer.failed(answer.call(), Protocol.NOT_EXECUTED);
      }
    }
    if (last.status() != CallBatch.Status.RAN && turn.refusal().isEmpty()) {
      // An error may hold only text.
      writer.addImage(writer.content, turn.observation());
    }
    return writer.finish();
  }

  /** Returns a message that was written here, with a cache's breakpoint on its last block. */
  static byte[] withBreakpoint(byte[] json) {
    int kept = json.length - ENDING;
    return ByteBuffer.allocate(kept + CACHED_ENDING.length)
        .put(json, 0, kept)
        .put(CACHED_ENDING)
        .array();
  }

  private void ran(CallBatch.Answer<ToolCall> answer, Optional<Point> cursor, boolean last) {
    ArrayNode result = result(answer.call()).putArray("content");
    if (answer.actions().isEmpty()) {
      addText(
          result,
          CallReader.cursorAfter(answer.before(), cursor)
              .map(at -> Protocol.CURSOR_AT.formatted(at.x(), at.y()))
              .orElse(Protocol.NO_CURSOR));
    }
    addText(result, answer.words());
    if (last || answer.actions().contains(Action.screenshot())) {
      addImage(result, answer.shown());
    }
  }

  private void failed(ToolCall call, String reason) {
    addText(result(call).put("is_error", true).putArray("content"), reason);
  }

  private ObjectNode result(ToolCall call) {
    tokens += Cost.tokensOf(call.id());
    ObjectNode result =
        content.addObject().put("type", "tool_result").put("tool_use_id", call.id());
    return call.toolset().isEmpty() ? result : result.put("toolset_name", call.toolset());
  }

  private void addText(ArrayNode blocks, String text) {
    // The API refuses an empty block.
    if (!text.isEmpty()) {
      blocks.addObject().put("type", "text").put("text", text);
      tokens += Cost.tokensOf(text);
    }
  }

  private void addImage(ArrayNode blocks, Observation observation) {
    blocks
        .addObject()
        .put("type", "image")
        .putObject("source")
        .put("type", "base64")
        .put("media_type", "image/png")
        .put("data", Base64.getEncoder().encodeToString(observation.png()));
    images++;
    tokens += Cost.tokensOf(screen);
  }

  private MessageLog.Message finish() {
    return new MessageLog.Message(message, images, tokens);
  }
}
