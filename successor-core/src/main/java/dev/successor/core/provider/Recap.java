package dev.successor.core.provider;

import dev.successor.api.ActionResult;
import dev.successor.internal.Text;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import java.util.List;

/** A short record in words of turns that a model is no longer shown. It keeps the latest lines. */
public record Recap(String lines) {
  /** The record of no turn. */
  public static final Recap NONE = new Recap("");

  private static final int MAX_LENGTH = 12_000;
  private static final int MAX_LINE = 300;

  /** Records one turn: what the model said, and what became of its actions. */
  public static Recap of(String said, List<ActionResult> results) {
    var lines = new StringBuilder();
    if (!said.isBlank()) {
      lines.append(Phrase.SAID.with(line(said))).append('\n');
    }
    for (ActionResult result : results) {
      String action = line(result.action().toJson().toString());
      boolean ran = result.status() == ActionResult.Status.OBSERVED;
      lines.append(ran ? action : Phrase.RECAP_NOT_RUN.with(action)).append('\n');
    }
    return new Recap(lines.toString());
  }

  /** Returns this record followed by a later one. */
  public Recap plus(Recap later) {
    String all = lines + later.lines;
    int excess = all.length() - MAX_LENGTH;
    return new Recap(all.substring(excess > 0 ? all.indexOf('\n', excess) + 1 : 0));
  }

  /**
   * Returns the user's words that stand for the recorded turns, the first of which held the goal.
   */
  public String afterGoal(Briefing briefing) {
    // The model may have repeated a page's words, and they must not come back as the user's.
    return Instructions.goal(briefing) + "\n\n" + Phrase.RECAP.with(Untrusted.mark(lines));
  }

  /** Returns the words that start a conversation, or start it afresh after the recorded turns. */
  public String opening(Briefing briefing, Turn turn) {
    String preface = lines.isEmpty() ? Instructions.goal(briefing) : afterGoal(briefing);
    String report = TurnReport.brief(briefing, turn, /* lastUrl= */ "");
    return report.isEmpty() ? preface : preface + "\n\n" + report;
  }

  private static String line(String text) {
    return Text.oneLine(Text.bounded(text, MAX_LINE));
  }
}
