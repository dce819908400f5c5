package dev.successor.testkit;

import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import java.util.OptionalLong;

/** A supplier that does all that another does, with a hook, and is marked as a test double. */
record LabelledSupplier(ComputerSupplier real, Runnable beforeEachCall)
    implements ComputerSupplier {
  @Override
  public SupplierIdentity identity() {
    return real.identity().asTestDouble();
  }

  @Override
  public boolean wantsControls() {
    return real.wantsControls();
  }

  @Override
  public Conversation open(Briefing briefing) {
    Conversation conversation = real.open(briefing);
    return new Conversation() {
      @Override
      public Advice advise(Turn turn) throws InterruptedException {
        beforeEachCall.run();
        return conversation.advise(turn);
      }

      @Override
      public long tokenBound(Turn turn) {
        return conversation.tokenBound(turn);
      }

      @Override
      public OptionalLong outputBound() {
        return conversation.outputBound();
      }

      @Override
      public void close() {
        conversation.close();
      }
    };
  }
}
