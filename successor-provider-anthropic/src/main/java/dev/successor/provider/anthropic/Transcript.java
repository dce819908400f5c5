package dev.successor.provider.anthropic;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.TurnReport;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The messages of the next request. They are only ever appended to: a model's thinking is signed
 * over all that came before it, so no message can be trimmed away from under it. At the limit the
 * conversation starts afresh instead, from the goal and a record in words. Immutable.
 *
 * @param cost the whole request's, in which only the newest message's tokens are ever estimated
 * @param unanswered the model's last message, once it has given one
 */
record Transcript(
    Run run, List<byte[]> messages, Cost cost, Trail trail, Optional<ModelMessage> unanswered) {
  /** Tokens around a reply when it comes back as input. */
  private static final int ECHO_TOKENS = 64;

  /** What holds for a whole run. */
  record Run(Briefing briefing, Cost frame, Cost limit, int maxOutputTokens) {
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
          Batch.cursorAfter(ran, cursor));
    }
  }

  static Transcript start(Run run) {
    return blank(run, new Trail(Recap.NONE, "", Optional.empty()));
  }

  private static Transcript blank(Run run, Trail trail) {
    return new Transcript(run, List.of(), run.frame, trail, Optional.empty());
  }

  /** Returns this transcript with a turn added, ready to send. */
  Transcript showing(Turn turn) {
    Trail longer = trail.after(unanswered.map(ModelMessage::words).orElse(""), turn);
    if (unanswered.isEmpty()) {
      return afresh(Instructions.goal(run.briefing), turn, longer);
    }
    TurnReport.Parts report = TurnReport.apart(run.briefing, turn, trail.url);
    Transcript answered =
        plus(UserMessage.answering(unanswered.get().batch(), turn, report, run.screen()), longer);
    return answered.cost.fitsIn(run.limit)
        ? answered
        : afresh(longer.recap.afterGoal(run.briefing), turn, longer);
  }

  /** Returns this transcript with the reply to it. Reported usage replaces the running bound. */
  Transcript answered(ModelMessage reply, Optional<Usage> usage) {
    byte[] echo = reply.echo();
    long tokens =
        usage.map(Usage::total).orElse(cost.tokens() + Math.min(echo.length, run.maxOutputTokens));
    var total = new Cost(cost.units(), cost.bytes() + echo.length, tokens + ECHO_TOKENS);
    return new Transcript(run, messagesAnd(echo), total, trail, Optional.of(reply));
  }

  private Transcript afresh(String preface, Turn turn, Trail longer) {
    String report = TurnReport.brief(run.briefing, turn, /* lastUrl= */ "");
    String text = report.isEmpty() ? preface : preface + "\n\n" + report;
    return blank(run, longer)
        .plus(UserMessage.opening(text, turn.observation(), run.screen()), longer);
  }

  private Transcript plus(UserMessage message, Trail longer) {
    return new Transcript(
        run, messagesAnd(message.json), cost.plus(message.cost), longer, Optional.empty());
  }

  private List<byte[]> messagesAnd(byte[] message) {
    return Stream.concat(messages.stream(), Stream.of(message)).toList();
  }
}
