package dev.successor.internal;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The time-based codes of RFC 6238 that one seed yields. No message quotes the seed. */
public final class OneTimeCodes {
  private static final String BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

  private final String seed;
  private final String algorithm;
  private final int digits;
  private final int periodSeconds;

  /** Reads a Base32 seed as sites show it, or the {@code otpauth://totp/} URI of their QR code. */
  public OneTimeCodes(String subject, String given) {
    String text = Require.text(subject, given, 0, 4000).strip().toUpperCase(Locale.ROOT);
    boolean isUri = text.startsWith("OTPAUTH:");
    Require.that(
        !isUri || text.startsWith("OTPAUTH://TOTP/"),
        subject + " is a URI, but not otpauth://totp/");
    seed = (isUri ? parameter(text, "SECRET", "") : text).replaceAll("[\\s\\h-]|(=|%3D)++$", "");
    Require.that(
        seed.matches("[A-Z2-7]{16,}"),
        subject
            + " must be a seed, not a code: 16 or more of the letters A to Z and the digits 2 to 7, or an otpauth:// URI");
    String hash = parameter(text, "ALGORITHM", "SHA1");
    String length = parameter(text, "DIGITS", "6");
    String period = parameter(text, "PERIOD", "30");
    Require.that(
        hash.matches("SHA(1|256|512)")
            && length.matches("[678]")
            && period.matches("[1-9]\\d{0,2}"),
        subject + " must use SHA1, SHA256 or SHA512, 6 to 8 digits, and 1 to 999 seconds");
    algorithm = "Hmac" + hash;
    digits = Integer.parseInt(length);
    periodSeconds = Integer.parseInt(period);
  }

  /** Returns the seed in upper case, with no spaces or padding. */
  public String seed() {
    return seed;
  }

  /** Returns the code of a moment. */
  public String at(Instant time) {
    byte[] step =
        ByteBuffer.allocate(Long.BYTES).putLong(time.getEpochSecond() / periodSeconds).array();
    try {
      Mac mac = Mac.getInstance(algorithm);
      mac.init(new SecretKeySpec(key(), algorithm));
      byte[] hash = mac.doFinal(step);
      int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
      String padded = "0".repeat(digits) + number;
      return padded.substring(padded.length() - digits);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java platform has no " + algorithm, e);
    }
  }

  private byte[] key() {
    var key = new ByteArrayOutputStream();
    int buffer = 0;
    int bits = 0;
    for (int i = 0; i < seed.length(); i++) {
      buffer = buffer << 5 | BASE_32.indexOf(seed.charAt(i));
      bits += 5;
      if (bits >= Byte.SIZE) {
        bits -= Byte.SIZE;
        key.write(buffer >> bits);
      }
    }
    return key.toByteArray();
  }

  private static String parameter(String uri, String name, String usual) {
    Matcher found = Pattern.compile("[?&]" + name + "=([^&#]*+)").matcher(uri);
    return found.find() ? found.group(1) : usual;
  }
}
