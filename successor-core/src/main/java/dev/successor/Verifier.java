package dev.successor;

import dev.successor.core.receipt.SignedReceipt;
import dev.successor.core.signing.TrustedKeys;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * Checks evidence offline, with no browser, model or journal. Thread-safe.
 *
 * <p>No key is trusted by default. Get the keys from their owners: the one in a run's folder only
 * says who claims to have signed.
 */
public final class Verifier {
  private final TrustedKeys keys;

  private Verifier(TrustedKeys keys) {
    this.keys = keys;
  }

  /** Trusts some Ed25519 public keys, each 64 hex digits. */
  public static Verifier trusting(String... publicKeys) {
    return trusting(List.of(publicKeys));
  }

  /** Trusts some Ed25519 public keys, as after a rotation or with many hosts. */
  public static Verifier trusting(Collection<String> publicKeys) {
    return new Verifier(TrustedKeys.parse(publicKeys));
  }

  /**
   * Checks that a trusted key signed a {@code signed-receipt.json}, and reads no other file.
   *
   * @throws dev.successor.api.SuccessorException unless it did
   */
  public Verification verifyReceipt(Path signedReceipt) {
    return new Verification(SignedReceipt.verify(signedReceipt, keys));
  }
}
