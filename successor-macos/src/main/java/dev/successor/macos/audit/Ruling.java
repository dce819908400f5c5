package dev.successor.macos.audit;

import dev.successor.internal.Text;

/**
 * A status, and why it is no better.
 *
 * @param status the status
 * @param reason the cause, which is empty unless the status is blocked or failed
 */
public record Ruling(Status status, String reason) {
  /** Returns a failure. */
  public static Ruling failed(String reason) {
    return new Ruling(Status.FAILED, Text.bounded(reason, 4000));
  }

  /** Returns a block. */
  public static Ruling blocked(String reason) {
    return new Ruling(Status.BLOCKED, Text.bounded(reason, 4000));
  }
}
