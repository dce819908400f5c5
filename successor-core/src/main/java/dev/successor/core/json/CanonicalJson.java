package dev.successor.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.internal.JsonText;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one spelling of a JSON value, within limits that every reader of our evidence shares. */
public final class CanonicalJson {
  /** The most bytes in a document, read or written. */
  public static final int MAX_BYTES = 2_000_000;

  /** The most values in a document. Containers count and names do not. */
  public static final int MAX_VALUES = 100_000;

  static final int MAX_DEPTH = 32;

  private CanonicalJson() {}

  /** Reads UTF-8 with no byte order mark, in any layout, into what a {@link JsonObject} holds. */
  public static @Nullable Object parse(byte[] utf8) {
    requireSize(utf8.length);
    try {
      return JsonReader.read(UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString());
    } catch (CharacterCodingException e) {
      throw Require.invalid("the document is not UTF-8");
    }
  }

  /** Reads a document whose root is an object. */
  public static JsonObject parseObject(byte[] utf8) {
    return JsonReader.asObject(parse(utf8));
  }

  /** Returns the canonical bytes of a value that {@link #parse} would read back. */
  public static byte[] bytes(@Nullable Object value) {
    requireValues(countValues(value));
    byte[] bytes = JsonText.of(value).getBytes(UTF_8);
    requireSize(bytes.length);
    return bytes;
  }

  /** Hashes a value under a domain, so that a digest of one thing never passes for another's. */
  public static String digest(String domain, @Nullable Object value) {
    MessageDigest hash = Sha256.start();
    hash.update(("successor-omega/v1:" + domain + '\0').getBytes(UTF_8));
    return HexFormat.of().formatHex(hash.digest(bytes(value)));
  }

  /** Counts the values in a value, itself included. */
  public static int countValues(@Nullable Object value) {
    return countValues(value, 0);
  }

  private static int countValues(@Nullable Object value, int depth) {
    int count = 1;
    if (value instanceof JsonObject object) {
      requireDepth(depth + 1);
      for (String name : object.names()) {
        count += countValues(object.value(name), depth + 1);
      }
    } else if (value instanceof List<?> list) {
      requireDepth(depth + 1);
      for (Object element : list) {
        count += countValues(element, depth + 1);
      }
    }
    return count;
  }

  static void requireSize(long bytes) {
    Require.that(bytes <= MAX_BYTES, "the document is larger than 2,000,000 bytes");
  }

  static void requireValues(int values) {
    Require.that(values <= MAX_VALUES, "the document has more than 100,000 values");
  }

  static void requireDepth(int depth) {
    Require.that(depth <= MAX_DEPTH, "the document is nested more than 32 deep");
  }
}
