package dev.successor.provider.visionjson;

import dev.successor.core.provider.ChatChoice;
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
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One run's calls to a Chat Completions server. */
final class VisionJsonConversation implements Conversation {
  private final Exchange exchange;
  private final Grid grid;
  private final ChatRequest request;
  private final int maxOutputTokens;
  private final Memory<Diary> memory;

  VisionJsonConversation(
      ModelService service, Dialect dialect, Cost historyLimit, Briefing briefing) {
    exchange = service.open("/chat/completions");
    grid = new Grid(dialect.coordinates(), briefing.task().viewport());
    request = new ChatRequest(service, dialect, grid, briefing);
    maxOutputTokens = service.maxOutputTokens();
    memory = new Memory<>(Diary.start(briefing, historyLimit));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Diary asked = memory.recall().showing(turn);
    ServiceReply reply = exchange.post(List.of(request.body(asked.text(), turn.observation())));
    var answer = new ChatAnswer(Wire.read(reply.body()));
    Optional<Usage> usage = reply.usage(UsageFormat.CHAT_COMPLETIONS);

    Advice advice =
        reply.advice(
            usage,
            () ->
                ChatChoice.ignoredCap(usage, maxOutputTokens)
                    .map(Advice::failed)
                    .orElseGet(() -> answer.advice(grid)));
    if (advice.kind() != Advice.Kind.FAILED) {
      memory.remember(asked.answered(answer.written()));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    return request.tokenBound(memory.recall().showing(turn).text());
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
