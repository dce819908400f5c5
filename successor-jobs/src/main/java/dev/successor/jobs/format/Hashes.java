package dev.successor.jobs.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import java.util.HexFormat;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.KeccakDigest;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** The hashes that Jobs v0 uses, in lowercase hex. Those that a chain holds start with 0x. */
public final class Hashes {
  private Hashes() {}

  /** Returns the SHA-256 of bytes. */
  public static String sha256(byte[] bytes) {
    return hex(new SHA256Digest(), bytes);
  }

  /** Returns the SHA-256 of a text's UTF-8. */
  public static String sha256(String text) {
    return sha256(text.getBytes(UTF_8));
  }

  /** Returns the SHA-256 of an object's canonical JSON. */
  public static String sha256(JsonObject json) {
    return sha256(json.toString());
  }

  /** Returns a file's hash as a registry commits it. */
  public static String committed(byte[] file) {
    return "0x" + sha256(file);
  }

  /** Returns the Keccak-256 of bytes, as the EVM computes it. */
  public static String keccak256(byte[] bytes) {
    return "0x" + hex(new KeccakDigest(256), bytes);
  }

  private static String hex(Digest digest, byte[] bytes) {
    var hash = new byte[digest.getDigestSize()];
    digest.update(bytes, 0, bytes.length);
    digest.doFinal(hash, 0);
    return HexFormat.of().formatHex(hash);
  }
}
