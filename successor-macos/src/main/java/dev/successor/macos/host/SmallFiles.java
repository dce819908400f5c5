package dev.successor.macos.host;

import dev.successor.macos.audit.ForeignJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads whole files, each up to a limit. */
public final class SmallFiles {
  /** The most that a settings file may hold. */
  public static final int SETTINGS = 16 << 20;

  private SmallFiles() {}

  /** Reads a file from an offset to its end. */
  public static byte[] read(Path file, long offset, int limit) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new IOException("it is larger than " + (limit >> 20) + " MiB");
      }
      return bytes;
    }
  }

  /** Reads a settings file as an editor may have saved it. */
  public static String text(Path file) throws IOException {
    return ForeignJson.decode(read(file, 0, SETTINGS));
  }
}
