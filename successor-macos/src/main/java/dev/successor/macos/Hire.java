package dev.successor.macos;

import dev.successor.internal.Require;
import dev.successor.macos.delegation.HireRequest;
import dev.successor.macos.run.LaunchSettings;
import java.time.Duration;
import java.util.Locale;

/** Work for a harness that the caller has chosen. Immutable. */
public final class Hire {
  final HireRequest request;

  private Hire(
      String harness,
      String brief,
      boolean chrome,
      Duration timeout,
      String preapproved,
      boolean skipPreflight) {
    request = new HireRequest(harness, brief, chrome, timeout, preapproved, skipPreflight);
  }

  /**
   * Describes a hire that may take 15 minutes.
   *
   * @param harness a {@linkplain Harness#name name}
   * @param brief the work, in up to 50,000 characters; the rules for stopping are added to it, and
   *     it approves no consequential step
   */
  public static Hire of(String harness, String brief) {
    return new Hire(
        Require.nonBlank("the harness", harness, 100).strip().toLowerCase(Locale.ROOT),
        Require.nonBlank("the brief", brief, 50_000),
        /* chrome= */ false,
        Duration.ofMinutes(15),
        "",
        /* skipPreflight= */ false);
  }

  /**
   * Asks for the harness's Chrome integration. A harness that has none is then unavailable. The
   * audit cannot read that integration's calls, so the hire is unaudited.
   */
  public Hire withChrome() {
    return new Hire(
        request.harness(),
        request.brief(),
        /* chrome= */ true,
        request.timeout(),
        request.preapproved(),
        request.skipPreflight());
  }

  /** Bounds each turn of the hire, to between a second and four hours. */
  public Hire withTimeout(Duration timeout) {
    long seconds =
        Require.inRange(
            "the timeout in seconds", timeout.toSeconds(), 1, LaunchSettings.MAX_HIRE_SECONDS);
    return new Hire(
        request.harness(),
        request.brief(),
        request.usesChrome(),
        Duration.ofSeconds(seconds),
        request.preapproved(),
        request.skipPreflight());
  }

  /**
   * Passes on the person's own words, up to 8,000 characters, that approve consequential steps in
   * advance. Only an audited hire can be held to them, so any other is then unavailable.
   */
  public Hire withPreapproved(String words) {
    return new Hire(
        request.harness(),
        request.brief(),
        request.usesChrome(),
        request.timeout(),
        Require.text("the pre-approval", words, 0, 8000),
        request.skipPreflight());
  }

  /** Launches Codex without checking its setup. The audit and the gate still apply. */
  public Hire withoutPreflight() {
    return new Hire(
        request.harness(),
        request.brief(),
        request.usesChrome(),
        request.timeout(),
        request.preapproved(),
        /* skipPreflight= */ true);
  }
}
