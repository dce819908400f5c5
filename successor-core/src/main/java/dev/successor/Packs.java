package dev.successor;

import dev.successor.core.receipt.Pack;
import java.nio.file.Path;

/** Puts a run's folder into one file, to send or to keep. */
public final class Packs {
  private Packs() {}

  /**
   * Writes a ZIP file of the folder of a run that has ended, which {@link Verifier#verify} reads as
   * it would the folder. It takes no key, so it does not tell whether that verifies.
   *
   * @param file a file that does not exist yet, which only its owner will be able to read
   */
  public static void write(Path folder, Path file) {
    Pack.write(folder, file);
  }
}
