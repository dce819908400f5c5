package dev.successor.core.signing;

import dev.successor.internal.Require;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * An Ed25519 public key.
 *
 * @param hex the raw key, as 64 lowercase hex digits
 */
public record SourceKey(String hex) {
  private static final String PRINCIPAL_PREFIX = "urn:agialpha:ed25519:";

  /** Checks the spelling. */
  public SourceKey {
    Require.sha256("a public key", hex);
  }

  /** Reads a key as a person may have pasted it. */
  public static SourceKey parse(String hex) {
    return new SourceKey(hex.strip().toLowerCase(Locale.ROOT));
  }

  /** Returns the key that a principal names, if it names one. */
  public static Optional<SourceKey> ofPrincipal(String principal) {
    return principal.matches(PRINCIPAL_PREFIX + "[0-9a-f]{64}")
        ? Optional.of(new SourceKey(principal.substring(PRINCIPAL_PREFIX.length())))
        : Optional.empty();
  }

  /** Returns the name under which this key signs. */
  public String principal() {
    return PRINCIPAL_PREFIX + hex;
  }

  /** Checks a signature, refusing the small-order points and large scalars that allow forgery. */
  boolean signed(byte[] message, byte[] signature) {
    byte[] key = HexFormat.of().parseHex(hex);
    return signature.length == Ed25519.SIGNATURE_SIZE
        && Ed25519.validatePublicKeyPartial(key, 0)
        && Ed25519.validatePublicKeyPartial(signature, 0)
        && Ed25519.verify(signature, 0, key, 0, message, 0, message.length);
  }

  @Override
  public String toString() {
    return hex;
  }
}
