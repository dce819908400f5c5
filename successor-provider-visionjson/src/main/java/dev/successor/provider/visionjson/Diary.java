package dev.successor.provider.visionjson;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.core.provider.Cost;
import dev.successor.core.provider.History;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.TurnReport;
import dev.successor.core.provider.Untrusted;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;

/**
 * The goal and the recent steps in words, as one text that only grows between trims. Immutable.
 *
 * @param turns how many answers the model has given
 * @param answer the last of them, in its own coordinates, if its outcome is yet to be written
 * @param url the URL in the last turn shown
 */
record Diary(Briefing briefing, History<Entry> history, int turns, String answer, String url) {
  private static final int MAX_ANSWER = 6000;

  record Entry(String text) implements History.Step {
    @Override
    public Cost cost() {
      return new Cost(1, text.getBytes(UTF_8).length, 0);
    }
  }

  static Diary start(Briefing briefing, Cost limit) {
    return new Diary(briefing, History.within(limit), 0, "", "");
  }

  /** Returns this diary with what became of the last answer. */
  Diary showing(Turn turn) {
    // The model may have repeated a page's words, and they must not come back as the user's.
    String answered = turns == 0 ? "" : Prompts.ANSWERED.formatted(turns, Untrusted.mark(answer));
    String entry = (answered + "\n" + TurnReport.full(briefing, turn, url)).strip();
    History<Entry> longer = entry.isEmpty() ? history : history.plus(new Entry(entry));
    return new Diary(briefing, longer, turns, "", turn.observation().url());
  }

  Diary answered(String written) {
    return new Diary(briefing, history, turns + 1, Text.bounded(written, MAX_ANSWER), url);
  }

  String text() {
    var text = new StringBuilder(Instructions.goal(briefing)).append("\n\n").append(Prompts.STEPS);
    history.steps().forEach(entry -> text.append("\n\n").append(entry.text));
    return text.toString();
  }
}
