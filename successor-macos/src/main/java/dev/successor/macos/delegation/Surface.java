package dev.successor.macos.delegation;

/** What a harness can drive. */
public enum Surface {
  DESKTOP,
  CHROME
}
