package dev.successor.spi;

import java.util.HexFormat;

/**
 * The key that signs journal events and receipts, which may live in a file, a token or a service.
 *
 * <p>Every method is called from many threads and bounds its own time to a few seconds. Any
 * exception means that nothing can be signed: no further effect happens, but stopping still works.
 */
public interface Signer {
  /** The one algorithm that today's receipts can carry: pure Ed25519, as in RFC 8032. */
  String ED25519 = "Ed25519";

  /** Returns the name of the algorithm. A signer of any other than {@link #ED25519} is refused. */
  default String algorithm() {
    return ED25519;
  }

  /** Returns the name by which operators know the key; by default, the public key in hex. */
  default String keyId() {
    return HexFormat.of().formatHex(publicKey());
  }

  /** Returns the raw 32-byte public key, which never changes. */
  byte[] publicKey();

  /** Returns the 64-byte signature of a message. Successor signs 32-byte digests. */
  byte[] sign(byte[] message);

  /** Tells whether the key is not a secret, as a test's is. Every receipt will then say so. */
  default boolean isTestDouble() {
    return false;
  }
}
