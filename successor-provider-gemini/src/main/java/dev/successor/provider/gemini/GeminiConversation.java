package dev.successor.provider.gemini;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Viewport;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Frame;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Memory;
import dev.successor.core.provider.MessageLog;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.TurnReport;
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
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One run's calls to {@code generateContent}. Contents are only appended to, which keeps every
 * thought signature and the provider's cache. At the limit the conversation starts afresh, from the
 * goal and a record in words.
 */
final class GeminiConversation implements Conversation {
  /** An allowance for the provider's own description of its functions, which is unpublished. */
  private static final int COMPUTER_TOOL_TOKENS = 6000;

  /**
   * What is remembered between calls.
   *
   * @param recap of every turn so far, whether its contents are kept or not
   * @param unanswered the model's last reply, once it has given one
   */
  private record State(MessageLog log, Recap recap, String url, Optional<Candidate> unanswered) {}

  private final Briefing briefing;
  private final Cost limit;
  private final int maxOutputTokens;
  private final Exchange exchange;
  private final Functions functions;
  private final Frame frame;
  private final Memory<State> memory;

  GeminiConversation(ModelService service, String path, Cost limit, Briefing briefing) {
    this.briefing = briefing;
    this.limit = limit;
    maxOutputTokens = service.maxOutputTokens();
    exchange = service.open(path);
    functions = new Functions(briefing, service.model());
    ObjectNode request = Wire.object();
    request
        .putObject("systemInstruction")
        .putArray("parts")
        .addObject()
        .put("text", Instructions.of(briefing, Prompts.PROTOCOL));
    request.putObject("generationConfig").put("maxOutputTokens", maxOutputTokens);
    functions.declareIn(request.putArray("tools"));
    frame = new Frame(request, "contents");
    memory = new Memory<>(new State(blank(), Recap.NONE, "", Optional.empty()));
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    State asked = showing(turn);
    ServiceReply reply = exchange.post(frame.around(asked.log.messages()));
    var candidate = new Candidate(Wire.read(reply.body()), briefing);
    Advice advice =
        reply.advice(reply.usage(UsageFormat.GEMINI), () -> candidate.advice(functions));
    if (advice.kind() != Advice.Kind.FAILED) {
      MessageLog log = asked.log.answered(candidate.echo(), advice.usage(), maxOutputTokens);
      memory.remember(new State(log, asked.recap, asked.url, Optional.of(candidate)));
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    return showing(turn).log.cost().tokens() + maxOutputTokens;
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

  private State showing(Turn turn) {
    State state = memory.recall();
    Recap recap =
        state.recap.plus(
            Recap.of(state.unanswered.map(Candidate::words).orElse(""), turn.results()));
    MessageLog log =
        state
            .unanswered
            .map(candidate -> state.log.plus(answering(candidate, turn, state.url)))
            .filter(answered -> answered.cost().fitsIn(limit))
            .orElseGet(
                () ->
                    blank()
                        .plus(
                            UserContent.showing(
                                recap.opening(briefing, turn), turn.observation(), screen())));
    return new State(log, recap, turn.observation().url(), Optional.empty());
  }

  private MessageLog.Message answering(Candidate candidate, Turn turn, String lastUrl) {
    TurnReport.Parts report = TurnReport.apart(briefing, turn, lastUrl);
    List<CallBatch.Answer<FunctionCall>> answers = candidate.batch().answers(turn, report);
    // With no calls it was a final answer, which has been refused.
    return answers.isEmpty()
        ? UserContent.showing(report.from(0), turn.observation(), screen())
        : UserContent.answering(answers, screen());
  }

  private MessageLog blank() {
    return MessageLog.empty(frame.tokens() + COMPUTER_TOOL_TOKENS);
  }

  private Viewport screen() {
    return briefing.task().viewport();
  }
}
