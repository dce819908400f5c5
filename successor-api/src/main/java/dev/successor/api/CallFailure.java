package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a call to a model that failed. A session reads it to decide whether to try
 * again, and what to charge. A failure that comes without one is permanent, and may be billed.
 */
public final class CallFailure {
  private final boolean temporary;
  private final @Nullable Duration retryAfter;
  private final boolean unbilled;
  private final @Nullable String requestId;

  private CallFailure(
      boolean temporary,
      @Nullable Duration retryAfter,
      boolean unbilled,
      @Nullable String requestId) {
    this.temporary = temporary;
    this.retryAfter = retryAfter;
    this.unbilled = unbilled;
    this.requestId = requestId;
  }

  /** Returns a failure that waiting will not mend, such as a bad request or a spent quota. */
  public static CallFailure permanent() {
    return new CallFailure(false, null, false, null);
  }

  /** Returns a failure after which the same call may succeed, such as a rate limit. */
  public static CallFailure temporary() {
    return new CallFailure(true, null, false, null);
  }

  /** Returns this failure with the least time to wait before trying again. */
  public CallFailure withRetryAfter(Duration delay) {
    Require.that(!delay.isNegative(), "the time to wait must not be negative");
    return new CallFailure(temporary, delay, unbilled, requestId);
  }

  /**
   * Returns this failure marked as costing nothing. Use it only if the request never left, or the
   * provider says that it does not charge for such a failure.
   */
  public CallFailure asUnbilled() {
    return new CallFailure(temporary, retryAfter, true, requestId);
  }

  /** Returns this failure with the provider's ID for the request, cut to 200 characters. */
  public CallFailure withRequestId(String requestId) {
    return new CallFailure(temporary, retryAfter, unbilled, Text.bounded(requestId, 200));
  }

  /** Tells whether the same call may succeed later. */
  public boolean isTemporary() {
    return temporary;
  }

  /** Returns how long the provider asks its caller to wait, if it said. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** Tells whether the call is known to have cost nothing. */
  public boolean isUnbilled() {
    return unbilled;
  }

  /** Returns the provider's ID for the request, if it gave one. */
  public Optional<String> requestId() {
    return Optional.ofNullable(requestId);
  }

  @Override
  public String toString() {
    return (temporary ? "temporary" : "permanent")
        + (unbilled ? ", unbilled" : "")
        + (retryAfter == null ? "" : ", retry after " + retryAfter.toMillis() + " ms");
  }
}
