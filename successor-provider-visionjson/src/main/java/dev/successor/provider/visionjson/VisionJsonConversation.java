package dev.successor.provider.visionjson;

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
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;

/** One run's calls to a Chat Completions server. */
final class VisionJsonConversation implements Conversation {
  private final Exchange exchange;
  private final Grid grid;
  private final ChatRequest request;
  private final int maxOutputTokens;
  private final Memory<Diary> memory;

  VisionJsonConversation(
      ProviderOptions options, Dialect dialect, Cost historyLimit, Briefing briefing) {
    exchange = Exchange.open(options, "/chat/completions");
    grid = new Grid(dialect.coordinates(), briefing.task().viewport());
    request = new ChatRequest(options, dialect, grid, briefing);
    maxOutputTokens = options.maxOutputTokens();
    memory = new Memory<>(Diary.start(briefing, historyLimit));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    Diary asked = memory.recall().showing(turn);
    Reply reply = exchange.post(List.of(request.body(asked.text(), turn.observation())));
    var answer = new ChatAnswer(reply.json());
    memory.remember(asked.answered(answer.written()));
    Optional<Usage> usage = ReportedUsage.read(reply.json(), "prompt_tokens", "completion_tokens");
    long output = usage.map(Usage::output).orElse(0L);
    return reply.advice(
        usage, () -> output > maxOutputTokens ? capIgnored(output) : answer.advice(grid));
  }

  /** A server that ignores the cap keeps to neither the permit nor {@link #tokenBound}. */
  private Advice capIgnored(long output) {
    return Advice.failed(
        "the server ignored the cap of %s output tokens and used %s; choose the other token-cap field"
            .formatted(maxOutputTokens, output));
  }

  @Override
  public long tokenBound(Turn turn) {
    return request.tokenBound(memory.recall().showing(turn).text());
  }

  @Override
  public void close() {
    memory.forget();
  }
}
