package dev.successor.core.journal;

import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.SourceKey;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Whose signature a host believes in its journal: its own, and those of the keys that it names. One
 * that names none believes any good signature, as the first release did, and is warned.
 * Thread-safe.
 */
public final class Trust {
  private static final String ADVICE =
      "; whoever can write to the journal can reopen a permit or lift a pause until this host names"
          + " the keys that it trusts (trustedKeys, or --trust-key)";

  private final Set<SourceKey> named;
  private final EnvelopeSigner own;
  private final Consumer<String> warnings;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** Takes the named keys, if any, and where a warning goes. */
  public Trust(Set<SourceKey> named, EnvelopeSigner own, Consumer<String> warnings) {
    this.named = Set.copyOf(named);
    this.own = own;
    this.warnings = warnings;
  }

  /** Returns why an event is not to be believed, if it is not. */
  public Optional<String> objection(SignedEvent event) {
    Optional<SourceKey> signer = event.envelope().signer();
    if (signer.isEmpty()) {
      return Optional.of("it has no signature that matches its content");
    }
    return signer
        .filter(key -> !named.isEmpty() && !named.contains(key) && !isOwn(key))
        .map(
            key ->
                "it is signed by "
                    + key
                    + ", which is not a trusted key; if it is one of your hosts', name it (--trust-key)");
  }

  /** Tells whether an event may lift a restriction. */
  public boolean mayLift(SignedEvent event) {
    if (objection(event).isPresent()) {
      return false;
    }
    SourceKey key = SourceKey.ofPrincipal(event.envelope().principal()).orElseThrow();
    if (named.isEmpty() && !isOwn(key)) {
      warnUnlessNamed("the key " + key + " was believed, though it is not this host's");
    }
    return true;
  }

  /** Warns a host that has named no key, once. */
  public void warnUnlessNamed(String occasion) {
    if (named.isEmpty() && !warned.getAndSet(true)) {
      HostPart.LISTENER.attempt(() -> warnings.accept(occasion + ADVICE));
    }
  }

  private boolean isOwn(SourceKey key) {
    try {
      return own.key().equals(key);
    } catch (SuccessorException signerFailed) {
      return false;
    }
  }
}
