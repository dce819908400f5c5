package dev.successor.core.signing;

import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Require;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A payload and someone's signature of it. Holding one proves nothing: ask for its {@link #signer}.
 *
 * @param domain what sort of statement this is
 * @param principal who claims to have signed
 * @param payload the statement
 * @param signature 88 characters of base64, or none when nobody could sign
 */
public record Envelope(String domain, String principal, JsonObject payload, String signature) {
  private static final Pattern DOMAIN = Pattern.compile("[a-z][a-z0-9_-]{0,63}");

  // The last digit has four unused bits. They must be zero, or one signature has many spellings.
  private static final Pattern SIGNATURE = Pattern.compile("([A-Za-z0-9+/]{85}[AQgw]==)?");

  /** Checks the shape of each part. */
  public Envelope {
    Require.that(DOMAIN.matcher(domain).matches(), "domain must be a short lowercase name");
    Require.text("principal", principal, 1, 160);
    Require.that(SIGNATURE.matcher(signature).matches(), "signature must be 64 bytes in base64");
  }

  /** Wraps a statement that must be recorded even though nobody can sign it. */
  public static Envelope unsigned(String domain, JsonObject payload) {
    return new Envelope(domain, "unsigned", payload, "");
  }

  /** Reads an envelope, without verifying it. */
  public static Envelope fromJson(JsonObject json) {
    json.requireOnly(List.of("domain", "principal", "payload", "signature"));
    return new Envelope(
        json.string("domain"),
        json.string("principal"),
        json.object("payload"),
        json.string("signature"));
  }

  /** Returns the key that the principal names, if that key really signed this. */
  public Optional<SourceKey> signer() {
    return SourceKey.ofPrincipal(principal)
        .filter(
            key ->
                key.signed(
                    message(domain, principal, payload), Base64.getDecoder().decode(signature)));
  }

  /** Returns the envelope as it is stored. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("domain", domain)
        .put("principal", principal)
        .put("payload", payload)
        .put("signature", signature)
        .build();
  }

  /** Returns the 32 bytes that are signed. */
  static byte[] message(String domain, String principal, JsonObject payload) {
    JsonObject statement =
        JsonObject.builder().put("principal", principal).put("payload", payload).build();
    return HexFormat.of().parseHex(CanonicalJson.digest(domain, statement));
  }
}
