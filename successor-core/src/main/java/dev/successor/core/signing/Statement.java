package dev.successor.core.signing;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/**
 * A host's own words and its signature of their plain SHA-256. What an {@link Envelope} hashes
 * starts with a domain and never with a brace, so neither can pass for the other.
 *
 * @param body the words
 * @param key who signed
 * @param signature 88 characters of base64
 */
public record Statement(JsonObject body, SourceKey key, String signature) {
  /** Reads a statement, and fails unless one of the keys signed it. */
  public static Statement verify(JsonObject json, TrustedKeys trusted) {
    json.requireOnly(List.of("body", "public_key", "sha256", "signature"));
    var statement =
        new Statement(
            json.object("body"),
            new SourceKey(json.string("public_key")),
            json.string("signature"));
    Require.that(
        statement.signature.matches("[A-Za-z0-9+/]{85}[AQgw]=="),
        "signature must be 64 bytes in base64");
    byte[] message = message(statement.body);
    if (!HexFormat.of().formatHex(message).equals(json.string("sha256"))
        || !statement.key.signed(message, Base64.getDecoder().decode(statement.signature))) {
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED, "its signature does not match its content");
    }
    if (!trusted.keys().contains(statement.key)) {
      throw new SuccessorException(
          ErrorCode.VERIFICATION_FAILED,
          "it is signed by " + statement.key + ", which is not a trusted key");
    }
    return statement;
  }

  /** Returns the statement as it is handed over. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("body", body)
        .put("sha256", HexFormat.of().formatHex(message(body)))
        .put("public_key", key.hex())
        .put("signature", signature)
        .build();
  }

  /** Returns the 32 bytes that are signed. */
  static byte[] message(JsonObject body) {
    return Sha256.start().digest(CanonicalJson.bytes(body));
  }
}
