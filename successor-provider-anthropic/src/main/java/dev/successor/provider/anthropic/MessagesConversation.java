package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Frame;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Memory;
import dev.successor.core.provider.Wire;
import dev.successor.provider.Exchange;
import dev.successor.provider.ModelService;
import dev.successor.provider.ServiceReply;
import dev.successor.provider.UsageFormat;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import java.util.Map;
import java.util.OptionalLong;

/** One run's calls to the Messages API. */
final class MessagesConversation implements Conversation {
  /** An allowance for the provider's own description of the toolset, said to be about 4,500. */
  private static final int TOOLSET_TOKENS = 6000;

  private final Exchange exchange;
  private final Tools tools;
  private final Frame frame;
  private final Memory<Transcript> memory;

  MessagesConversation(ModelService service, Cost limit, Briefing briefing) {
    exchange = service.open("/messages", Map.of("anthropic-version", Protocol.VERSION));
    tools = new Tools(briefing);
    ObjectNode request =
        Wire.object()
            .put("model", service.model())
            .put("max_tokens", service.maxOutputTokens())
            .put("system", Instructions.of(briefing, Protocol.HOW_TO_ANSWER));
    // At the top level, this keeps one cache breakpoint after the newest message.
    request.putObject("cache_control").put("type", "ephemeral");
    tools.declareIn(request.putArray("tools"));
    frame = new Frame(request, "messages");
    var fixed = new Cost(0, 0, frame.tokens() + TOOLSET_TOKENS);
    memory =
        new Memory<>(
            Transcript.start(
                new Transcript.Run(briefing, fixed, limit, service.maxOutputTokens())));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Transcript asked = memory.recall().showing(turn);
    ServiceReply reply = exchange.post(frame.around(asked.messages()));
    var message = new ModelMessage(Wire.read(reply.body()), asked.trail().cursor());
    Advice advice = reply.advice(reply.usage(UsageFormat.MESSAGES), () -> message.advice(tools));
    if (advice.kind() != Advice.Kind.FAILED && advice.kind() != Advice.Kind.REVIEW) {
      memory.remember(asked.answered(message, advice.usage()));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    Transcript asked = memory.recall().showing(turn);
    return asked.cost().tokens() + asked.run().maxOutputTokens();
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(memory.recall().run().maxOutputTokens());
  }

  @Override
  public void close() {
    memory.forget();
    exchange.close();
  }
}
