package dev.successor.testkit;

import dev.successor.spi.Signer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;

/** A test double whose key is made in memory and lost, and which marks every receipt so. */
public final class ThrowawaySigner implements Signer {
  private static final int KEY_BYTES = 32;

  private final KeyPair keys;

  private ThrowawaySigner(KeyPair keys) {
    this.keys = keys;
  }

  /** Returns a signer with a new key. */
  public static ThrowawaySigner create() {
    try {
      return new ThrowawaySigner(KeyPairGenerator.getInstance(ED25519).generateKeyPair());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK has no Ed25519", e);
    }
  }

  @Override
  public byte[] publicKey() {
    // The raw key ends its X.509 form.
    byte[] encoded = keys.getPublic().getEncoded();
    return Arrays.copyOfRange(encoded, encoded.length - KEY_BYTES, encoded.length);
  }

  @Override
  public byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(ED25519);
      signature.initSign(keys.getPrivate());
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK cannot sign with Ed25519", e);
    }
  }

  @Override
  public boolean isTestDouble() {
    return true;
  }
}
