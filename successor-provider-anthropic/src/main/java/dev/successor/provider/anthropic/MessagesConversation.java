package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Exchange;
import dev.successor.core.provider.Frame;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Memory;
import dev.successor.core.provider.ProviderOptions;
import dev.successor.core.provider.Reply;
import dev.successor.core.provider.ReportedUsage;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;

/** One run's calls to the Messages API. */
final class MessagesConversation implements Conversation {
  /** An allowance for the provider's own description of the toolset, said to be about 4,500. */
  private static final int TOOLSET_TOKENS = 6000;

  private final Exchange exchange;
  private final Tools tools;
  private final Frame frame;
  private final Memory<Transcript> memory;

  MessagesConversation(ProviderOptions options, Cost limit, Briefing briefing) {
    exchange =
        Exchange.open(options, "/messages").withHeader("anthropic-version", Protocol.VERSION);
    tools = new Tools(briefing);
    ObjectNode request =
        Wire.object()
            .put("model", options.model())
            .put("max_tokens", options.maxOutputTokens())
            .put("system", Instructions.of(briefing, Protocol.HOW_TO_ANSWER));
    // At the top level, this keeps one cache breakpoint after the newest message.
    request.putObject("cache_control").put("type", "ephemeral");
    tools.declareIn(request.putArray("tools"));
    frame = new Frame(request, "messages");
    var fixed = new Cost(0, 0, frame.tokens() + TOOLSET_TOKENS);
    memory =
        new Memory<>(
            Transcript.start(
                new Transcript.Run(briefing, fixed, limit, options.maxOutputTokens())));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Transcript asked = memory.recall().showing(turn);
    Reply reply = exchange.post(frame.around(asked.messages()));
    var message = new ModelMessage(reply.json(), asked.trail().cursor());
    Advice advice =
        reply.advice(ReportedUsage.ofMessage(reply.json()), () -> message.advice(tools));
    if (advice.kind() == Advice.Kind.ACT || advice.kind() == Advice.Kind.MALFORMED) {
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
  public void close() {
    memory.forget();
  }
}
