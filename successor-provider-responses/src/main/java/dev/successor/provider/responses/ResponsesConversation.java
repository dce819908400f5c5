package dev.successor.provider.responses;

import dev.successor.core.provider.Cost;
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
import java.util.OptionalLong;

/** One run's calls to the Responses API. */
final class ResponsesConversation implements Conversation {
  private final Exchange exchange;
  private final RequestFrame frame;
  private final int maxOutputTokens;
  private final Memory<Transcript> memory;

  ResponsesConversation(ModelService service, Cost historyLimit, Briefing briefing) {
    exchange = service.open("/responses");
    frame = new RequestFrame(service, briefing);
    maxOutputTokens = service.maxOutputTokens();
    memory = new Memory<>(Transcript.start(briefing, historyLimit, frame.tokens()));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Transcript asked = memory.recall().showing(turn);
    ServiceReply reply = exchange.post(frame.around(asked.items()));
    var output = new ModelOutput(Wire.read(reply.body()));
    Advice advice =
        reply.advice(reply.usage(UsageFormat.RESPONSES), () -> output.advice(frame.functions()));
    if (advice.kind() != Advice.Kind.FAILED && advice.kind() != Advice.Kind.REVIEW) {
      memory.remember(asked.answered(output, advice.usage(), maxOutputTokens));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    return memory.recall().showing(turn).tokenBound() + maxOutputTokens;
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(maxOutputTokens);
  }

  @Override
  public void close() {
    memory.forget();
    exchange.close();
  }
}
