package dev.successor.provider.anthropic;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.MessageLog;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.TurnReport;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The messages of the next request. A model's thinking is signed over all that came before it, so
 * no message can be trimmed away from under it. At the limit the conversation starts afresh
 * instead, from the goal and a record in words. Immutable.
 *
 * @param unanswered the model's last message, once it has given one
 */
record Transcript(Run run, MessageLog log, Trail trail, Optional<ModelMessage> unanswered) {
  /** What holds for a whole run. */
  record Run(Briefing briefing, long frameTokens, Cost limit, int maxOutputTokens) {
    Viewport screen() {
      return briefing.task().viewport();
    }
  }

  /** What is remembered of every turn so far, whether its messages are kept or not. */
  record Trail(Recap recap, String url, Optional<Point> cursor) {
    Trail after(String said, Turn turn) {
      List<Action> ran =
          turn.results().stream()
              .filter(result -> result.status() == ActionResult.Status.OBSERVED)
              .map(ActionResult::action)
              .toList();
      return new Trail(
          recap.plus(Recap.of(said, turn.results())),
          turn.observation().url(),
          CallReader.cursorAfter(ran, cursor));
    }
  }

  static Transcript start(Run run) {
    var trail = new Trail(Recap.NONE, "", Optional.empty());
    return new Transcript(run, MessageLog.empty(run.frameTokens), trail, Optional.empty());
  }

  /** Returns this transcript with a turn added, ready to send. */
  Transcript showing(Turn turn) {
    Trail longer = trail.after(unanswered.map(ModelMessage::words).orElse(""), turn);
    MessageLog next =
        unanswered
            .map(message -> log.plus(answering(message, turn)))
            .filter(answered -> answered.cost().fitsIn(run.limit))
            .orElseGet(() -> afresh(turn, longer.recap));
    return new Transcript(run, next, longer, Optional.empty());
  }

  Transcript answered(ModelMessage reply, Optional<Usage> usage) {
    return new Transcript(
        run, log.answered(reply.echo(), usage, run.maxOutputTokens), trail, Optional.of(reply));
  }

  /**
   * Returns the messages with breakpoints where the last request ended and where this one does. The
   * API looks back only 20 blocks from one, and a long batch has more.
   */
  List<byte[]> messagesWithBreakpoints() {
    List<byte[]> marked = new ArrayList<>(log.messages());
    for (int i = marked.size() - 1; i >= Math.max(0, marked.size() - 3); i -= 2) {
      marked.set(i, UserMessage.withBreakpoint(marked.get(i)));
    }
    return marked;
  }

  private MessageLog.Message answering(ModelMessage message, Turn turn) {
    TurnReport.Parts report = TurnReport.apart(run.briefing, turn, trail.url);
    List<CallBatch.Answer<ToolCall>> answers = message.batch().answers(turn, report);
    // With no calls it was a final answer, which has been refused.
    return answers.isEmpty()
        ? UserMessage.showing(report.from(0), turn.observation(), run.screen())
        : UserMessage.answering(answers, turn, trail.cursor, run.screen());
  }

  private MessageLog afresh(Turn turn, Recap recap) {
    String text = recap.opening(run.briefing, turn);
    return MessageLog.empty(run.frameTokens)
        .plus(UserMessage.showing(text, turn.observation(), run.screen()));
  }
}
