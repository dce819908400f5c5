package dev.successor.browser;

import java.nio.file.Path;

/** The Chrome that the tests were given. */
final class InstalledChrome {
  private InstalledChrome() {}

  static LocalChrome actuator() {
    return LocalChrome.at(Path.of(System.getenv("SUCCESSOR_CHROME")));
  }
}
