package dev.successor.provider.responses;

import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.History;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Recap;
import dev.successor.core.provider.TurnReport;
import dev.successor.provider.responses.ModelOutput.Call;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The input of the next request. It grows by whole steps, each a response with the outputs of its
 * calls, so that trimming never parts a call from its reasoning or its output. Steps that are
 * trimmed leave a record in words, after the goal. Immutable.
 */
final class Transcript {
  /** Tokens around a response's items when they come back as input. */
  private static final int ECHO_TOKENS = 64;

  private record Run(Briefing briefing, long frameTokens) {}

  private record Step(Items items, Recap recap) implements History.Step {
    @Override
    public Cost cost() {
      return items.cost();
    }
  }

  /** A response whose calls have no outputs yet. */
  private record Pending(Items items, List<Call> calls, String words) {
    static final Pending NONE = new Pending(Items.NONE, List.of(), "");
  }

  /** The message that stands for the trimmed steps, the first of which held the goal. */
  private record Preface(Items items, Recap recap) {}

  private final Run run;
  private final Preface preface;
  private final History<Step> history;
  private final Pending pending;
  private final String url;
  private final long tokenBound;

  private Transcript(
      Run run, Preface preface, History<Step> history, Pending pending, String url, long bound) {
    this.run = run;
    this.preface = preface;
    this.history = history;
    this.pending = pending;
    this.url = url;
    this.tokenBound = bound;
  }

  static Transcript start(Briefing briefing, Cost limit, long frameTokens) {
    return new Transcript(
        new Run(briefing, frameTokens),
        new Preface(Items.NONE, Recap.NONE),
        History.within(limit),
        Pending.NONE,
        "",
        frameTokens);
  }

  /** Returns this transcript with a turn added, ready to send. */
  Transcript showing(Turn turn) {
    Items shown = history.steps().isEmpty() ? opening(turn) : outputs(turn);
    Recap recap = Recap.of(pending.words, turn.results());
    History<Step> longer = history.plus(new Step(pending.items.plus(shown), recap));
    List<Step> dropped = longer.droppedFrom(history);
    long bound = tokenBound + shown.cost().tokens();
    Preface newPreface = preface;
    if (!dropped.isEmpty()) {
      newPreface = prefaceWith(dropped);
      bound =
          newPreface.items.cost().tokens()
              + Math.min(bound, run.frameTokens + longer.cost().tokens());
    }
    return new Transcript(run, newPreface, longer, Pending.NONE, turn.observation().url(), bound);
  }

  /**
   * Returns this transcript with the response to it. Reported usage replaces the running bound, so
   * that only the newest step is ever estimated.
   */
  Transcript answered(ModelOutput output, Optional<Usage> usage, int maxOutputTokens) {
    List<byte[]> echo = output.echo();
    long bytes = echo.stream().mapToLong(item -> item.length).sum();
    long tokens = usage.map(Usage::output).orElse(Math.min(bytes, maxOutputTokens)) + ECHO_TOKENS;
    long input = usage.map(it -> it.input() + it.cacheRead() + it.cacheWrite()).orElse(tokenBound);
    var items = new Items(echo, new Cost(0, bytes, tokens));
    var awaiting = new Pending(items, output.calls(), output.words());
    return new Transcript(run, preface, history, awaiting, url, input + tokens);
  }

  List<byte[]> items() {
    List<byte[]> items = new ArrayList<>(preface.items.json());
    history.steps().forEach(step -> items.addAll(step.items.json()));
    return items;
  }

  /** Returns the most input tokens that sending this would use. */
  long tokenBound() {
    return tokenBound;
  }

  private Items opening(Turn turn) {
    String report = TurnReport.brief(run.briefing, turn, url);
    String text = Instructions.goal(run.briefing) + (report.isEmpty() ? "" : "\n\n" + report);
    return Items.message(text, turn.observation(), screen());
  }

  /**
   * Answers each call. A computer call's output can hold no words, so they follow in a message. A
   * function's holds no picture: beside the computer tool, the API refuses a second input image.
   */
  private Items outputs(Turn turn) {
    Items outputs = Items.NONE;
    boolean reported = false;
    for (Call call : pending.calls) {
      if (call.computer()) {
        outputs = outputs.plus(Items.computerOutput(call.id(), turn.observation(), screen()));
      } else {
        String report = TurnReport.full(run.briefing, turn, url);
        outputs =
            outputs.plus(Items.functionOutput(call.id(), report + "\n" + Prompts.NO_SCREENSHOT));
        reported = true;
      }
    }
    String report = reported ? "" : TurnReport.brief(run.briefing, turn, url);
    return report.isEmpty() ? outputs : outputs.plus(Items.message(report));
  }

  private Preface prefaceWith(List<Step> dropped) {
    Recap recap = dropped.stream().map(Step::recap).reduce(preface.recap, Recap::plus);
    return new Preface(Items.message(recap.afterGoal(run.briefing)), recap);
  }

  private Viewport screen() {
    return run.briefing.task().viewport();
  }
}
