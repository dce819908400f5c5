package dev.successor.macos.delegation;

import dev.successor.macos.host.Background;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last answer of detection. Callers who ask at once share one probe. Thread-safe. */
public final class DetectionCache {
  private static final Duration LIFETIME = Duration.ofMinutes(5);

  private final Supplier<List<DetectedHarness>> probe;
  private final InstantSource clock;
  private List<DetectedHarness> answer = List.of();
  private Instant answeredAt = Instant.MIN;
  private CompletableFuture<List<DetectedHarness>> probing =
      CompletableFuture.completedFuture(answer);

  /** Starts with no answer. */
  public DetectionCache(Supplier<List<DetectedHarness>> probe, InstantSource clock) {
    this.probe = probe;
    this.clock = clock;
  }

  /** Returns an answer that is at most five minutes old. */
  public List<DetectedHarness> recent() {
    synchronized (this) {
      Instant now = clock.instant();
      if (!now.isBefore(answeredAt) && now.isBefore(answeredAt.plus(LIFETIME))) {
        return answer;
      }
    }
    return fresh();
  }

  /** Probes now. If that fails, the last answer stands. */
  public List<DetectedHarness> fresh() {
    return join().join();
  }

  private synchronized CompletableFuture<List<DetectedHarness>> join() {
    if (probing.isDone()) {
      probing = Background.call(probe::get).handle((found, failure) -> keep(found));
    }
    return probing;
  }

  private synchronized List<DetectedHarness> keep(@Nullable List<DetectedHarness> found) {
    if (found != null) {
      answer = found;
      answeredAt = clock.instant();
    }
    return answer;
  }
}
