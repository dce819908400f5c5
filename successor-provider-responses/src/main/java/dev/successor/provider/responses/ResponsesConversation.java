package dev.successor.provider.responses;

import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Exchange;
import dev.successor.core.provider.Memory;
import dev.successor.core.provider.ProviderOptions;
import dev.successor.core.provider.Reply;
import dev.successor.core.provider.ReportedUsage;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;

/** One run's calls to the Responses API. */
final class ResponsesConversation implements Conversation {
  private final Exchange exchange;
  private final RequestFrame frame;
  private final int maxOutputTokens;
  private final Memory<Transcript> memory;

  ResponsesConversation(ProviderOptions options, Cost historyLimit, Briefing briefing) {
    exchange = Exchange.open(options, "/responses");
    frame = new RequestFrame(options, briefing);
    maxOutputTokens = options.maxOutputTokens();
    memory = new Memory<>(Transcript.start(briefing, historyLimit, frame.tokens()));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Transcript asked = memory.recall().showing(turn);
    Reply reply = exchange.post(frame.around(asked.items()));
    var output = new ModelOutput(reply.json());
    Advice advice =
        reply.advice(
            ReportedUsage.read(reply.json(), "input_tokens", "output_tokens"),
            () -> output.advice(frame.functions()));
    if (advice.kind() == Advice.Kind.ACT || advice.kind() == Advice.Kind.MALFORMED) {
      memory.remember(asked.answered(output, advice.usage(), maxOutputTokens));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    return memory.recall().showing(turn).tokenBound() + maxOutputTokens;
  }

  @Override
  public void close() {
    memory.forget();
  }
}
