package dev.successor.tools;

import dev.successor.api.Origin;

/**
 * Tells the model how its operator could lift a refusal, in the terms of the host's own settings.
 * Each method returns one sentence at once, does not throw, and may be called on any thread.
 */
public interface Remedies {
  /** Says how to have an origin opened. */
  default String toRead(Origin origin) {
    return "Only the operator can allow " + origin + ".";
  }

  /** Says how to have writes to an origin forwarded. */
  default String toWrite(Origin origin) {
    return "Only the operator can allow writes to " + origin + ".";
  }

  /** Says how to get a decider. */
  default String toDecide() {
    return "Only the operator can add a decider.";
  }
}
