package dev.successor;

import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonFile;
import dev.successor.internal.Require;

/**
 * Reads and hashes JSON by the rules of permits and receipts, for a host's own formats. To write
 * it, use {@link JsonObject#toString}.
 *
 * <p>A document has at most 2,000,000 bytes, 100,000 values and 32 levels, with no fraction and no
 * repeated name. A refusal is an {@code INVALID_INPUT} that says which rule is broken, and where.
 */
public final class Json {
  private Json() {}

  /** Reads an object from UTF-8 with no byte order mark: for bytes that are hashed or signed. */
  public static JsonObject parse(byte[] utf8) {
    return CanonicalJson.parseObject(utf8);
  }

  /** Reads an object as an editor saved it, following any byte order mark: for settings. */
  public static JsonObject parseSaved(byte[] bytes) {
    return JsonFile.parse(bytes);
  }

  /**
   * Hashes an object under a domain, so that a digest of one thing never passes for another's.
   *
   * @param domain 1 to 128 ASCII letters, digits and {@code _.:/-}, starting with a letter or digit
   * @return 64 lowercase hex digits
   */
  public static String digest(String domain, JsonObject value) {
    Require.that(
        domain.matches("[A-Za-z0-9][A-Za-z0-9_.:/-]{0,127}"),
        "a domain is 1 to 128 ASCII letters, digits and _.:/-, starting with a letter or digit");
    return CanonicalJson.digest(domain, value);
  }
}
