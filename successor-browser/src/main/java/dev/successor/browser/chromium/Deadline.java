package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Reply;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The time that the current call has taken, and the only way in which it waits. The time stands
 * still while the host decides on a write.
 */
final class Deadline {
  static final int CALL_MILLIS = 30_000;

  // Conditions that come true by the clock alone are tested this often.
  private static final int SLICE_MILLIS = 20;

  private final Connection connection;
  private long spentNanos;
  private long totalNanos;
  private long countedUntil = System.nanoTime();
  private int pauses;

  Deadline(Connection connection) {
    this.connection = connection;
  }

  synchronized void restart() {
    count();
    spentNanos = 0;
  }

  /** Takes some time off the count, for a part of a long job that has been done. */
  synchronized void credit(long millis) {
    count();
    spentNanos = Math.max(0, spentNanos - TimeUnit.MILLISECONDS.toNanos(millis));
  }

  synchronized void pause() {
    count();
    pauses++;
  }

  synchronized void resume() {
    count();
    pauses--;
  }

  synchronized long spentMillis() {
    count();
    return TimeUnit.NANOSECONDS.toMillis(spentNanos);
  }

  /** Returns the time on a clock that also stands still for a write, but is never set back. */
  synchronized long nowMillis() {
    count();
    return TimeUnit.NANOSECONDS.toMillis(totalNanos);
  }

  /** Waits at most so long for a condition, and tells whether it came true. */
  boolean within(long millis, BooleanSupplier condition) throws InterruptedException {
    long end = spentMillis() + millis;
    for (long left = millis; ; left = end - spentMillis()) {
      if (spentMillis() > CALL_MILLIS) {
        connection.fail(
            new SuccessorException(
                ErrorCode.COMPUTER_UNRESPONSIVE,
                "the browser did not finish a step within "
                    + CALL_MILLIS / 1000
                    + " seconds; the page may be running a script that never ends"));
      }
      if (connection.await(condition, Math.min(left, SLICE_MILLIS))) {
        return true;
      }
      if (left <= 0) {
        return false;
      }
    }
  }

  /** Waits for a condition, and fails the computer if the call's time runs out first. */
  void until(BooleanSupplier condition) throws InterruptedException {
    within(2L * CALL_MILLIS, condition);
  }

  /** Waits for the result of a command that no page can make fail. */
  JsonNode require(Reply reply) throws InterruptedException {
    until(reply::isDone);
    return reply.result().orElseThrow(() -> failure(reply.problem()));
  }

  static SuccessorException failure(String reason) {
    return new SuccessorException(ErrorCode.COMPUTER_FAILED, "the browser failed: " + reason);
  }

  private void count() {
    long now = System.nanoTime();
    if (pauses == 0) {
      spentNanos += now - countedUntil;
      totalNanos += now - countedUntil;
    }
    countedUntil = now;
  }
}
