package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.TurnReport;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Turn;
import java.util.Base64;
import java.util.List;

/** What the model is shown in one turn, written as JSON once and then sent as it is. */
final class UserMessage {
  final byte[] json;
  final Cost cost;

  private UserMessage(byte[] json, Cost cost) {
    this.json = json;
    this.cost = cost;
  }

  /** Returns the message that starts a conversation. */
  static UserMessage opening(String text, Observation observation, Viewport screen) {
    var writer = new Writer(screen);
    writer.addText(writer.content, text);
    writer.addImage(writer.content, observation);
    return writer.finish();
  }

  /** Answers each call of a batch, and ends by showing the page as it now is. */
  static UserMessage answering(Batch batch, Turn turn, TurnReport.Parts report, Viewport screen) {
    var writer = new Writer(screen);
    List<Batch.Entry> entries = batch.entries();
    if (entries.isEmpty()) {
      // The model gave its final answer, and that was refused.
      writer.addText(writer.content, report.from(0));
    }
    int first = 0;
    for (int i = 0; i < entries.size(); i++) {
      Batch.Entry entry = entries.get(i);
      int end = first + entry.actions().size();
      if (turn.refusal().isPresent() || !allRan(turn.results().subList(first, end))) {
        writer.fail(entries.subList(i, entries.size()), report.from(first));
        if (turn.refusal().isEmpty()) {
          // An error may hold only text.
          writer.addImage(writer.content, turn.observation());
        }
        break;
      }
      ArrayNode result = writer.result(entry).putArray("content");
      boolean last = i == entries.size() - 1;
      writer.addText(result, entry.actions().isEmpty() ? cursor(entry) : report.of(first, end));
      if (last) {
        writer.addText(result, report.page());
        writer.addImage(result, turn.observation());
      } else if (entry.actions().contains(Action.screenshot())) {
        writer.addImage(result, turn.results().get(first).observation());
      }
      first = end;
    }
    return writer.finish();
  }

  private static boolean allRan(List<ActionResult> results) {
    return results.stream().allMatch(result -> result.status() == ActionResult.Status.OBSERVED);
  }

  private static String cursor(Batch.Entry entry) {
    return entry
        .cursor()
        .map(at -> Protocol.CURSOR_AT.formatted(at.x(), at.y()))
        .orElse(Protocol.NO_CURSOR);
  }

  /** Builds a message while counting what it costs. */
  private static final class Writer {
    private final Viewport screen;
    private final ObjectNode message = Wire.object().put("role", "user");
    private final ArrayNode content = message.putArray("content");
    private int images;
    private long tokens;

    Writer(Viewport screen) {
      this.screen = screen;
    }

    ObjectNode result(Batch.Entry entry) {
      ToolCall call = entry.call();
      tokens += Cost.tokensOf(call.id());
      ObjectNode result =
          content.addObject().put("type", "tool_result").put("tool_use_id", call.id());
      return call.toolset().isEmpty() ? result : result.put("toolset_name", call.toolset());
    }

    void fail(List<Batch.Entry> entries, String reason) {
      String text = reason;
      for (Batch.Entry entry : entries) {
        addText(result(entry).put("is_error", true).putArray("content"), text);
        text = Protocol.NOT_EXECUTED;
      }
    }

    void addText(ArrayNode blocks, String text) {
      // The API refuses an empty block.
      if (!text.isEmpty()) {
        blocks.addObject().put("type", "text").put("text", text);
        tokens += Cost.tokensOf(text);
      }
    }

    void addImage(ArrayNode blocks, Observation observation) {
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

    UserMessage finish() {
      byte[] json = Wire.bytes(message);
      return new UserMessage(json, new Cost(images, json.length, tokens));
    }
  }
}
