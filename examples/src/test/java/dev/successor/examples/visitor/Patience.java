package dev.successor.examples.visitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on a condition, for as long as a busy machine may need. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("successor.patience", 120));

  private Patience() {}

  /** Fails unless the condition comes to hold. */
  public static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait for " + what).isPositive();
      Thread.sleep(25);
    }
  }
}
