package dev.successor.provider;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Viewport;
import dev.successor.core.provider.ActionReader;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.TurnReport;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;

/**
 * The words that Successor's suppliers say to a model, and how they read its actions. Whatever may
 * come from a page is put between marks that it cannot close.
 */
public final class Prompting {
  private Prompting() {}

  /**
   * Returns the standing instructions, which never change during a run: the role, limits, origins,
   * placeholders of secrets and any result schema, and then the supplier's words on how to answer.
   */
  public static String instructions(Briefing briefing, String howToAnswer) {
    return Instructions.of(briefing, howToAnswer);
  }

  /** Returns a line for each action on offer, which shows it as {@link #actions} reads it. */
  public static String actionList(Briefing briefing) {
    return briefing.actionTypes().stream()
        .map(type -> ActionSchema.of(type, briefing.policy(), /* fractional= */ false).explained())
        .collect(joining("\n"));
  }

  /** Returns what became of the last batch, with the browser's notes and any text that was read. */
  public static String report(Briefing briefing, Turn turn) {
    return TurnReport.full(briefing, turn, /* lastUrl= */ "");
  }

  /** Reads a JSON list of actions in screenshot pixels, or says in the advice why it cannot. */
  public static Advice actions(String json) {
    JsonNode list = Wire.read(json);
    return list.isArray()
        ? ActionReader.batch(list, ActionReader.Scale.PIXELS)
        : Advice.malformed("actions must be a JSON list of actions");
  }

  /** Returns an upper bound on the tokens of one message: one a byte, and some for its framing. */
  public static long tokenBound(String text) {
    return Cost.tokensOf(text);
  }

  /** Returns an upper bound on the tokens of one screenshot: about one a 16-pixel square. */
  public static long tokenBound(Viewport screen) {
    return Cost.tokensOf(screen);
  }
}
