package dev.successor.core.signing;

import dev.successor.internal.Require;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The keys whose word a verifier takes.
 *
 * @param keys at least one key
 */
public record TrustedKeys(Set<SourceKey> keys) {
  /** Refuses to trust nobody, since then nothing could verify. */
  public TrustedKeys {
    Require.that(!keys.isEmpty(), "at least one trusted public key is required");
    keys = Set.copyOf(keys);
  }

  /** Reads keys in hex. */
  public static TrustedKeys parse(Collection<String> hexKeys) {
    return new TrustedKeys(hexKeys.stream().map(SourceKey::parse).collect(Collectors.toSet()));
  }

  /** Returns why an envelope is not to be believed, if it is not. */
  public Optional<String> objection(Envelope envelope) {
    Optional<SourceKey> signer = envelope.signer();
    if (signer.isEmpty()) {
      return Optional.of("its signature does not match its content");
    }
    return signer
        .filter(key -> !keys.contains(key))
        .map(key -> "it is signed by " + key + ", which is not a trusted key");
  }
}
