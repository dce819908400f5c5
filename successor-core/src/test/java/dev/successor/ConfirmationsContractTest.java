package dev.successor;

import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.testkit.AuthorityContract;
import dev.successor.testkit.FakeEffect;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;

class ConfirmationsContractTest extends AuthorityContract {
  @Override
  protected Authority authority() {
    return Confirmations.asking(
        (question, effect) -> {
          if (question.contains("Delete")) {
            new CountDownLatch(1).await();
          }
          return question.contains("Send");
        });
  }

  @Override
  protected Effect allowedEffect() {
    return FakeEffect.clickOn("Send");
  }

  @Override
  protected Effect deniedEffect() {
    return FakeEffect.writing("POST", "https://app.test/pay");
  }

  @Override
  protected Optional<Runnable> revocationOf(Effect allowed) {
    return Optional.empty();
  }

  @Override
  protected Optional<Effect> unansweredEffect() {
    return Optional.of(FakeEffect.clickOn("Delete"));
  }

  @Override
  protected Optional<LongSupplier> spending() {
    return Optional.empty();
  }
}
