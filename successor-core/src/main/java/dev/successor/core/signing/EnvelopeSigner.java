package dev.successor.core.signing;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.host.HostPart;
import dev.successor.internal.Text;
import dev.successor.spi.Signer;
import java.util.Base64;
import java.util.HexFormat;

/** Seals envelopes with a signer that it does not trust to work. */
public final class EnvelopeSigner {
  private final Signer signer;

  /** Wraps a signer without calling it. */
  public EnvelopeSigner(Signer signer) {
    this.signer = signer;
  }

  /** Returns the signer's public key. */
  public SourceKey key() {
    String algorithm = HostPart.SIGNER.call(signer::algorithm);
    if (!Signer.ED25519.equals(algorithm)) {
      throw failure("the signer uses " + algorithm + ", and receipts need Ed25519");
    }
    byte[] key = HostPart.SIGNER.call(signer::publicKey);
    if (key.length != 32) {
      throw failure("the signer's public key must be the raw 32 bytes, but has " + key.length);
    }
    return new SourceKey(HexFormat.of().formatHex(key));
  }

  /** Returns the name by which operators know the key. */
  public String keyId() {
    return Text.bounded(HostPart.SIGNER.call(signer::keyId), 200);
  }

  /** Tells whether the signer is a test's. */
  public boolean isTestDouble() {
    return signer.isTestDouble();
  }

  /** Signs a statement, and checks the signature so that no effect rests on a bad one. */
  public Envelope seal(String domain, JsonObject payload) {
    SourceKey key = key();
    String signature = sign(key, Envelope.message(domain, key.principal(), payload));
    return new Envelope(domain, key.principal(), payload, signature);
  }

  /** Signs a host's own statement. */
  public Statement attest(JsonObject body) {
    SourceKey key = key();
    return new Statement(body, key, sign(key, Statement.message(body)));
  }

  private String sign(SourceKey key, byte[] message) {
    byte[] signature = HostPart.SIGNER.call(() -> signer.sign(message.clone()));
    if (!key.signed(message, signature)) {
      throw failure("the signer's signature does not match its public key");
    }
    return Base64.getEncoder().encodeToString(signature);
  }

  private static SuccessorException failure(String message) {
    return new SuccessorException(ErrorCode.SIGNER_FAILED, message);
  }
}
