package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * A file that a model may upload by the host's name for it. The model never sees or names a path.
 *
 * <p>A permit binds the name, the file's own name, its size and its SHA-256, and not its folder. A
 * file that has changed since it was lent opens no run, and reaches no page.
 */
public final class LentFile {
  /** The size of the largest file, and of all that one action uploads. */
  public static final int MAX_BYTES = 25 * 1024 * 1024;

  private final String name;
  private final Path path;
  private final long size;
  private final String sha256;

  private LentFile(String name, Path path, long size, String sha256) {
    this.name = name;
    this.path = path;
    this.size = size;
    this.sha256 = sha256;
  }

  /**
   * Reads and hashes a regular file, and lends it under a name.
   *
   * @param name a letter or digit, then up to 63 of those, dots, hyphens or underscores
   */
  public static LentFile of(String name, Path file) {
    String subject = "file " + requireName(name) + ": " + file;
    Require.that(Files.exists(file), subject + " does not exist");
    Require.that(Files.isRegularFile(file), subject + " is not a regular file");
    MessageDigest hash = Sha256.start();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), hash)) {
      Require.that(Files.size(file) <= MAX_BYTES, subject + " is over the limit of 25 MiB");
      long size = in.transferTo(OutputStream.nullOutputStream());
      return new LentFile(
          name, file.toAbsolutePath(), size, HexFormat.of().formatHex(hash.digest()));
    } catch (IOException e) {
      throw Require.invalid(subject + " cannot be read; check its permissions");
    }
  }

  static String requireName(String name) {
    Require.that(
        name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}"),
        "a lent file goes by a name and never a path: a letter or digit, then up to 63 of those, ., _ or -");
    return name;
  }

  /** Returns the name by which a model uploads it. */
  public String name() {
    return name;
  }

  /** Returns the file's own name, which the page sees. */
  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  /** Returns where it is. Whoever reads it must compare what they read with {@link #sha256}. */
  public Path path() {
    return path;
  }

  /** Returns its size in bytes when it was lent. */
  public long size() {
    return size;
  }

  /** Returns its SHA-256 when it was lent. */
  public String sha256() {
    return sha256;
  }

  /** Describes it for a model or a person, without its folder. */
  @Override
  public String toString() {
    return name + " (" + Text.quote(fileName()) + ", " + size + " bytes)";
  }
}
