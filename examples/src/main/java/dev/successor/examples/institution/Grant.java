package dev.successor.examples.institution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;

/**
 * An issuer's leave to do one exact action, some number of times, until a time.
 *
 * @param id the name by which it is revoked
 * @param covers the action
 * @param uses how many {@code computer_actions} it is good for, in all
 * @param validUntil the first moment at which it is void
 */
record Grant(String id, Request covers, int uses, Instant validUntil) {
  /**
   * A grant, and what claims to be its issuer's signature.
   *
   * @param grant the terms
   * @param signature Ed25519, in base64
   */
  record Signed(Grant grant, String signature) {
    boolean isBy(PublicKey issuer) throws GeneralSecurityException {
      Signature ed25519 = Signature.getInstance("Ed25519");
      ed25519.initVerify(issuer);
      ed25519.update(grant.message());
      return ed25519.verify(Base64.getDecoder().decode(signature));
    }

    JsonObject toJson() {
      return JsonObject.builder().put("grant", grant.toJson()).put("signature", signature).build();
    }
  }

  Signed signedBy(PrivateKey issuer) throws GeneralSecurityException {
    Signature ed25519 = Signature.getInstance("Ed25519");
    ed25519.initSign(issuer);
    ed25519.update(message());
    return new Signed(this, Base64.getEncoder().encodeToString(ed25519.sign()));
  }

  private JsonObject toJson() {
    return covers.toJson().toBuilder()
        .put("grant_id", id)
        .put("resources", JsonObject.builder().put("computer_actions", uses).build())
        .put("valid_until", validUntil.toString())
        .build();
  }

  // The prefix keeps this signature from passing for any other that the key makes.
  private byte[] message() {
    return ("authority\0" + toJson()).getBytes(UTF_8);
  }
}
