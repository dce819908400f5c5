package dev.successor.jobs.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The pages that ship in this module's jar. */
public final class Resources {
  private Resources() {}

  /** Returns the text of a file that lies beside a class. */
  public static String text(Class<?> neighbor, String name) {
    try (InputStream in = requireNonNull(neighbor.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
