package dev.successor.spi;

import dev.successor.internal.Require;

/**
 * What finds one computer again, even from another process after a crash.
 *
 * @param name the computer's unique name, which the receipt shows; up to 200 characters
 * @param location what the name is unique within, such as an engine's ID, so that absence from the
 *     wrong engine is never taken for removal; up to 1,000 characters
 */
public record ComputerHandle(String name, String location) {
  /** Checks the lengths. */
  public ComputerHandle {
    Require.nonBlank("name", name, 200);
    Require.text("location", location, 0, 1000);
  }
}
