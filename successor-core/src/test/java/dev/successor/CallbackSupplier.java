package dev.successor;

import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;

/** A double whose every answer is a test's own code. */
interface CallbackSupplier extends ComputerSupplier {
  Advice answer(Turn turn) throws InterruptedException;

  static ComputerSupplier of(CallbackSupplier supplier) {
    return supplier;
  }

  @Override
  default SupplierIdentity identity() {
    return SupplierIdentity.of("callback", "callback", "").asTestDouble();
  }

  @Override
  default Conversation open(Briefing briefing) {
    return new Conversation() {
      @Override
      public Advice advise(Turn turn) throws InterruptedException {
        return answer(turn);
      }

      @Override
      public long tokenBound(Turn turn) {
        return 1000;
      }
    };
  }
}
