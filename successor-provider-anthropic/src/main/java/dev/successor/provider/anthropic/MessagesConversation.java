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
import java.util.List;
import java.util.OptionalLong;

/** One run's calls to the Messages API. */
final class MessagesConversation implements Conversation {
  /** An allowance for the provider's own description of the toolset, said to be about 4,500. */
  private static final int TOOLSET_TOKENS = 6000;

  private final Platform platform;
  private final int maxOutputTokens;
  private final Exchange exchange;
  private final Tools tools;
  private final Frame frame;
  private final Memory<Transcript> memory;

  MessagesConversation(
      ModelService service, Platform platform, ComputerTool tool, Cost limit, Briefing briefing) {
    this.platform = platform;
    maxOutputTokens = service.maxOutputTokens();
    exchange = service.open(platform.path(service.model()), platform.headers(tool));
    tools = new Tools(briefing, tool);
    ObjectNode request =
        platform
            .request(service.model(), tool)
            .put("max_tokens", maxOutputTokens)
            .put("system", Instructions.of(briefing, Protocol.HOW_TO_ANSWER));
    tools.declareIn(request.putArray("tools"));
    frame = new Frame(request, "messages");
    var run = new Transcript.Run(briefing, frame.tokens() + TOOLSET_TOKENS, limit, maxOutputTokens);
    memory = new Memory<>(Transcript.start(run));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Transcript asked = memory.recall().showing(turn);
    List<byte[]> messages =
        platform.movesBreakpoint() ? asked.log().messages() : asked.messagesWithBreakpoints();
    ServiceReply reply = exchange.post(frame.around(messages));
    var message =
        new ModelMessage(
            Wire.read(reply.body()), asked.trail().cursor(), asked.run().briefing().policy());
    Advice advice = reply.advice(reply.usage(UsageFormat.MESSAGES), () -> message.advice(tools));
    if (advice.kind() != Advice.Kind.FAILED && advice.kind() != Advice.Kind.REVIEW) {
      memory.remember(asked.answered(message, advice.usage()));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    return memory.recall().showing(turn).log().cost().tokens() + maxOutputTokens;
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
