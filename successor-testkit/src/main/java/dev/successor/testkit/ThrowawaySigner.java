package dev.successor.testkit;

import dev.successor.spi.Signer;
import java.security.SecureRandom;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** A test double whose key is made in memory and lost, and which marks every receipt so. */
public final class ThrowawaySigner implements Signer {
  // The JDK's own Ed25519 takes several times as long, and a run signs every event.
  private final Ed25519PrivateKeyParameters key =
      new Ed25519PrivateKeyParameters(new SecureRandom());

  private ThrowawaySigner() {}

  /** Returns a signer with a new key. */
  public static ThrowawaySigner create() {
    return new ThrowawaySigner();
  }

  @Override
  public byte[] publicKey() {
    return key.generatePublicKey().getEncoded();
  }

  @Override
  public byte[] sign(byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    key.sign(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
    return signature;
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
