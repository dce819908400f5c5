package dev.successor.docker;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A Dockerfile, and the tag under which an engine keeps what was built from it. */
final class Recipe {
  private static final String FILE = "Dockerfile";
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

  /** Returns the archive that an engine builds from. */
  byte[] context() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(bytes)) {
      var entry = new TarArchiveEntry(FILE);
      entry.setSize(dockerfile.length);
      tar.putArchiveEntry(entry);
      tar.write(dockerfile);
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  private static int update(int crc, byte octet) {
    int next = crc ^ (octet << 24);
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      next = next < 0 ? (next << 1) ^ POSIX_POLYNOMIAL : next << 1;
    }
    return next;
  }
}
