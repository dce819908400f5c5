package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.time.Duration;
import java.util.Optional;

/**
 * How a subtask's turns are launched.
 *
 * @param effort how hard the model thinks, as Codex spells it, unless it is left to the profile
 * @param model the model, unless it is left to the profile
 * @param timeout how long each turn may take
 * @param allowDirect whether a profile with no model provider is accepted
 * @param skipPreflight whether the checks before each turn are left out
 */
public record LaunchSettings(
    Optional<String> effort,
    Optional<String> model,
    Duration timeout,
    boolean allowDirect,
    boolean skipPreflight) {
  /** The longest that a hire's turn may take. */
  public static final int MAX_HIRE_SECONDS = 14_400;

  /** Checks a subtask's timeout, and rounds it down to seconds. */
  public static Duration requireTimeout(Duration timeout) {
    return Duration.ofSeconds(
        Require.inRange("the timeout in seconds", timeout.toSeconds(), 1, 3600));
  }

  static LaunchSettings fromJson(JsonObject json) {
    return new LaunchSettings(
        json.optionalString("effort"),
        json.optionalString("model"),
        Duration.ofSeconds(json.integer("timeout_s", 1, MAX_HIRE_SECONDS)),
        json.bool("allow_direct"),
        json.bool("preflight_skipped"));
  }

  /** Returns the same with whichever of the two is given. */
  public LaunchSettings with(Optional<String> newEffort, Optional<Duration> newTimeout) {
    return new LaunchSettings(
        newEffort.or(() -> effort), model, newTimeout.orElse(timeout), allowDirect, skipPreflight);
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("effort", effort.orElse(null))
        .put("model", model.orElse(null))
        .put("timeout_s", timeout.toSeconds())
        .put("allow_direct", allowDirect)
        .put("preflight_skipped", skipPreflight)
        .build();
  }
}
