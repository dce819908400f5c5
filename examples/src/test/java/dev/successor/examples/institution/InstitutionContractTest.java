package dev.successor.examples.institution;

import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.testkit.AuthorityContract;
import dev.successor.testkit.FakeEffect;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.BeforeEach;

class InstitutionContractTest extends AuthorityContract {
  private static final Request GRANTED = Request.of(FakeEffect.clickOn("Save")).orElseThrow();

  private final List<Effect> dispatched = new ArrayList<>();
  private Institution institution;

  @BeforeEach
  void admitAGrant() throws GeneralSecurityException {
    KeyPair issuer = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    institution = new Institution(issuer.getPublic(), 100, InstantSource.fixed(Instant.EPOCH));
    institution.admit(
        new Grant("saves", GRANTED, 100, Instant.EPOCH.plusSeconds(60))
            .signedBy(issuer.getPrivate()));
  }

  @Override
  protected Authority authority() {
    return institution;
  }

  @Override
  protected Effect allowedEffect() {
    Effect effect = FakeEffect.clickOn("Save");
    institution.dispatch(effect.id(), GRANTED);
    dispatched.add(effect);
    return effect;
  }

  @Override
  protected Effect deniedEffect() {
    return FakeEffect.clickOn("Save");
  }

  @Override
  protected Optional<Runnable> revocationOf(Effect allowed) {
    return Optional.of(() -> institution.revoke("saves"));
  }

  @Override
  protected Optional<Effect> unansweredEffect() {
    return Optional.empty();
  }

  @Override
  protected Optional<LongSupplier> spending() {
    return Optional.of(
        () ->
            dispatched.stream()
                .flatMap(effect -> institution.stateOf(effect.id()).stream())
                .filter(state -> state != Institution.State.RELEASED)
                .count());
  }
}
