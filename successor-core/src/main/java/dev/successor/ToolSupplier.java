package dev.successor;

import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;

/**
 * A supplier whose model works through a {@link Session}, as by the library's tools, in place of
 * proposing actions. Its calls to the model are reserved, retried and charged like any supplier's,
 * and each is one turn, whatever is then done on the session.
 */
public interface ToolSupplier extends ComputerSupplier {
  /** A conversation that carries out its model's tool calls itself. */
  interface ToolConversation extends Conversation {
    /**
     * Does what the last advice asked for, or at first looks at the page, and keeps the results for
     * the next call. It is called before every turn, always with the same session, which it must
     * not complete or close. Advice that only calls tools is an empty batch.
     *
     * <p>The thread is interrupted when the run ends. An exception ends the run.
     */
    void work(Session session) throws InterruptedException;
  }

  @Override
  ToolConversation open(Briefing briefing);

  @Override
  default boolean wantsControls() {
    return true;
  }
}
