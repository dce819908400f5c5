package dev.successor.kubernetes;

import java.io.IOException;
import java.time.Duration;

/** The moment at which one operation gives up. */
record Deadline(Duration limit, long nanoTime) {
  static Deadline after(Duration limit) {
    return new Deadline(limit, System.nanoTime() + limit.toNanos());
  }

  long nanosLeft() {
    return nanoTime - System.nanoTime();
  }

  boolean hasPassed() {
    return nanosLeft() <= 0;
  }

  IOException missed() {
    return new IOException("no answer within " + this);
  }

  @Override
  public String toString() {
    return limit.toSeconds() + " s";
  }
}
