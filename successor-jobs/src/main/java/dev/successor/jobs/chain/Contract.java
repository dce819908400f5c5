package dev.successor.jobs.chain;

import java.util.Locale;

/** The contracts that make up a market, each of which a profile pins. */
enum Contract {
  REGISTRY,
  TOKEN,
  STAKE,
  VALIDATION,
  IDENTITY,
  CONFIGURATION,
  LIFECYCLE,
  SETTLEMENT;

  /** Returns the name that a profile uses. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
