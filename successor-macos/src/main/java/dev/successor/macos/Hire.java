package dev.successor.macos;

import dev.successor.internal.Require;
import dev.successor.macos.delegation.HireRequest;
import java.time.Duration;
import java.util.Locale;

/** Work for a harness that the caller has chosen. Immutable. */
public final class Hire {
  final HireRequest job;

  private Hire(String harness, String brief, boolean chrome, Duration timeout) {
    job = new HireRequest(harness, brief, chrome, timeout);
  }

  /**
   * Describes a hire that may take 15 minutes.
   *
   * @param harness a {@linkplain Harness#name name}
   * @param brief the work, in up to 50,000 characters; the rules for stopping are added to it
   */
  public static Hire of(String harness, String brief) {
    return new Hire(
        Require.nonBlank("the harness", harness, 100).strip().toLowerCase(Locale.ROOT),
        Require.nonBlank("the brief", brief, 50_000),
        /* chrome= */ false,
        Duration.ofMinutes(15));
  }

  /** Asks for the harness's Chrome integration. A harness that has none is then unavailable. */
  public Hire withChrome() {
    return new Hire(job.harness(), job.brief(), /* chrome= */ true, job.timeout());
  }

  /** Bounds the hire, to between a second and four hours. */
  public Hire withTimeout(Duration timeout) {
    return new Hire(
        job.harness(),
        job.brief(),
        job.usesChrome(),
        Duration.ofSeconds(
            Require.inRange("the timeout in seconds", timeout.toSeconds(), 1, 14_400)));
  }
}
