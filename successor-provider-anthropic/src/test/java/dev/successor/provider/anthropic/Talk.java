package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.InputRights;
import dev.successor.api.Observation;
import dev.successor.api.Task;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.testkit.ScriptedProvider;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** A conversation with a scripted server, every request of which must satisfy the oracle. */
final class Talk implements AutoCloseable {
  static final String URL = "https://app.test/";
  private static final Task.Builder TASK =
      Task.web("Save the report.", URL).rights(InputRights.SYNTHETIC, "CC0-1.0").maxTurns(500);
  static final Briefing WEB =
      Briefing.of(TASK.build(), ActionPolicy.STANDARD, EnumSet.allOf(Action.Type.class));

  final ScriptedProvider provider;
  final Conversation conversation;

  Talk(ScriptedProvider.Builder script) {
    this(script, WEB, UnaryOperator.identity());
  }

  Talk(ScriptedProvider.Builder script, Briefing briefing, UnaryOperator<AnthropicSupplier> setup) {
    provider = script.start();
    conversation =
        setup
            .apply(AnthropicSupplier.model("claude-opus-5-5").withBaseUrl(provider.baseUrl()))
            .open(briefing);
  }

  static Observation page(int number) {
    byte[] png = ByteBuffer.allocate(12).putLong(0x89504e470d0a1a0aL).putInt(number).array();
    return Observation.builder(png).url(URL).text("Quarterly <totals>").build();
  }

  static Turn after(Action... batch) {
    return Turn.of(page(0), List.of(batch).stream().map(it -> ran(it, 0)).toList());
  }

  static ActionResult ran(Action action, int page) {
    return ActionResult.observed(action, null, page(page), true);
  }

  Advice advise(Turn turn) throws Exception {
    Advice advice = conversation.advise(turn);
    Oracle.assertValidRequest(request());
    return advice;
  }

  ScriptedProvider.Request sent() {
    return provider.requests().get(provider.requests().size() - 1);
  }

  JsonNode request() {
    return Wire.parse(sent().body()).orElseThrow();
  }

  /** Returns the blocks of the newest message that was sent. */
  JsonNode shown() {
    JsonNode messages = request().path("messages");
    return messages.get(messages.size() - 1).path("content");
  }

  @Override
  public void close() {
    conversation.close();
    provider.close();
  }
}
