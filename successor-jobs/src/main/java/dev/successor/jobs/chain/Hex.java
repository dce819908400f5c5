package dev.successor.jobs.chain;

import dev.successor.api.JsonObject;
import dev.successor.jobs.format.Input;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;

/** Bytes as a node spells them, read as the 32-byte words of the contract ABI. */
final class Hex {
  private static final int WORD_BYTES = 32;
  private static final int WORD_DIGITS = 2 * WORD_BYTES;

  private final String digits;

  private Hex(String digits) {
    this.digits = digits;
  }

  /** Reads a field that holds bytes. */
  static Hex data(JsonObject json, String field) {
    String text = matching(json, field, "0x[0-9a-fA-F]*", "0x and hex digits");
    Input.require(text.length() % 2 == 0, field + " must be whole bytes");
    return new Hex(text.substring(2).toLowerCase(Locale.ROOT));
  }

  /** Reads a field that holds a block's number or time, or a chain's ID. */
  static long quantity(JsonObject json, String field) {
    String text = matching(json, field, "0x[0-9a-fA-F]{1,13}", "a hex number below 2^52");
    return Long.parseLong(text.substring(2), 16);
  }

  /** Spells a block's number. */
  static String quantity(long number) {
    return "0x" + Long.toHexString(number);
  }

  /** Reads a field that holds a hash. */
  static String hash(JsonObject json, String field) {
    return matching(json, field, "0x[0-9a-fA-F]{64}", "0x and 64 hex digits")
        .toLowerCase(Locale.ROOT);
  }

  private static String matching(JsonObject json, String field, String pattern, String rule) {
    String text = json.string(field);
    Input.require(text.matches(pattern), field + " must be " + rule);
    return text;
  }

  /** Spells a number as one word, with no prefix. */
  static String word(BigInteger number) {
    return String.format(Locale.ROOT, "%064x", number);
  }

  boolean isEmpty() {
    return digits.isEmpty();
  }

  byte[] bytes() {
    return HexFormat.of().parseHex(digits);
  }

  /** Returns this, if it is exactly so many words. */
  Hex ofWords(int count) {
    Input.require(digits.length() == count * WORD_DIGITS, "result must be " + count + " words");
    return this;
  }

  /** Returns a word as an unsigned integer of a width. */
  BigInteger uint(int index, int bits) {
    var value = new BigInteger(bytes32(index).substring(2), 16);
    Input.require(value.bitLength() <= bits, "word " + index + " must fit " + bits + " bits");
    return value;
  }

  String address(int index) {
    return String.format(Locale.ROOT, "0x%040x", uint(index, 160));
  }

  String bytes32(int index) {
    return "0x" + digits.substring(index * WORD_DIGITS, (index + 1) * WORD_DIGITS);
  }

  /** Tells whether this is one string: its offset, its length, and its bytes padded with zeros. */
  boolean isString() {
    int header = 2 * WORD_DIGITS;
    if (digits.length() < header || digits.length() % WORD_DIGITS != 0) {
      return false;
    }
    BigInteger length = uint(1, 256);
    long padding = digits.length() - header - 2 * length.longValue();
    return uint(0, 256).equals(BigInteger.valueOf(WORD_BYTES))
        && length.bitLength() < Integer.SIZE
        && padding >= 0
        && padding < WORD_DIGITS
        && digits.endsWith("0".repeat((int) padding));
  }
}
