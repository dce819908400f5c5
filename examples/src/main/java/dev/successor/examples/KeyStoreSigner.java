package dev.successor.examples;

import dev.successor.spi.Signer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.EdECPublicKey;
import java.util.Arrays;

/** Signs with an Ed25519 key that the host already keeps in a Java key store. */
final class KeyStoreSigner implements Signer {
  private final String alias;
  private final PrivateKey privateKey;
  private final byte[] x509;

  KeyStoreSigner(KeyStore store, String alias, char[] password) throws GeneralSecurityException {
    if (!(store.getKey(alias, password) instanceof PrivateKey key
        && store.getCertificate(alias).getPublicKey() instanceof EdECPublicKey published
        && published.getParams().getName().equals(ED25519))) {
      throw new GeneralSecurityException("the store has no Ed25519 key named " + alias);
    }
    this.alias = alias;
    this.privateKey = key;
    this.x509 = published.getEncoded();
  }

  @Override
  public String keyId() {
    return alias;
  }

  @Override
  public byte[] publicKey() {
    return Arrays.copyOfRange(x509, x509.length - 32, x509.length); // the raw key comes last
  }

  @Override
  public byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(ED25519); // one a call: it is not thread-safe
      signature.initSign(privateKey);
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot sign with " + alias, e);
    }
  }
}
