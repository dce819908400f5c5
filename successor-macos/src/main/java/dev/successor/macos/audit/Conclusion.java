package dev.successor.macos.audit;

import dev.successor.internal.Text;

/**
 * A status, and why it is no better.
 *
 * @param status the status
 * @param reason the cause, which is empty unless the status is blocked or failed
 */
public record Conclusion(Status status, String reason) {
  /** Returns a failure. */
  public static Conclusion failed(String reason) {
    return new Conclusion(Status.FAILED, Text.bounded(reason, 4000));
  }

  /** Returns a block. */
  public static Conclusion blocked(String reason) {
    return new Conclusion(Status.BLOCKED, Text.bounded(reason, 4000));
  }
}
