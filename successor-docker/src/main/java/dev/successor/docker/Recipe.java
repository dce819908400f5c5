package dev.successor.docker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** A Dockerfile, and the tag under which an engine keeps what was built from it. */
final class Recipe {
  private static final String FILE = "Dockerfile";
  private static final int BLOCK = 512;
  private static final int POSIX_POLYNOMIAL = 0x04c11db7;

  private final byte[] dockerfile;

  Recipe(byte[] dockerfile) {
    this.dockerfile = dockerfile.clone();
  }

  /** Returns the recipe in this jar. */
  static Recipe packaged() {
    try (InputStream in = Recipe.class.getResourceAsStream(FILE)) {
      return new Recipe(Objects.requireNonNull(in, "the jar has no Dockerfile").readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the tag that {@code scripts/setup} gives too. It holds what {@code cksum} prints, the
   * one checksum that every shell has. A tag only saves a build: permits bind the image's ID.
   */
  String tag() {
    int crc = 0;
    for (byte octet : dockerfile) {
      crc = update(crc, octet);
    }
    for (int length = dockerfile.length; length != 0; length >>>= Byte.SIZE) {
      crc = update(crc, (byte) length);
    }
    return "successor-computer:" + Integer.toUnsignedString(~crc) + "-" + dockerfile.length;
  }

  /**
   * Returns the archive that an engine builds from: a tar of one file. Commons Compress would fail
   * to write it beside the older Commons Lang that a host's BOM may choose.
   */
  byte[] context() {
    int blocks = (dockerfile.length + BLOCK - 1) / BLOCK;
    var tar = ByteBuffer.allocate((1 + blocks + 2) * BLOCK); // Two empty blocks end it.
    tar.put(0, FILE.getBytes(US_ASCII));
    tar.put(100, octal(0644, 7)); // mode
    tar.put(124, octal(dockerfile.length, 11)); // size
    tar.put(148, " ".repeat(8).getBytes(US_ASCII)); // The checksum counts itself as spaces.
    tar.put(156, (byte) '0'); // a regular file
    tar.put(257, ("ustar\0" + "00").getBytes(US_ASCII));
    tar.put(148, octal(IntStream.range(0, BLOCK).map(tar::get).sum(), 6));
    return tar.put(BLOCK, dockerfile).array();
  }

  private static byte[] octal(int value, int digits) {
    return String.format(Locale.ROOT, "%0" + digits + "o\0", value).getBytes(US_ASCII);
  }

  private static int update(int crc, byte octet) {
    int next = crc ^ (octet << 24);
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      next = next < 0 ? (next << 1) ^ POSIX_POLYNOMIAL : next << 1;
    }
    return next;
  }
}
