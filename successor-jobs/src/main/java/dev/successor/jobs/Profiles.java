package dev.successor.jobs;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.chain.MarketProfile;
import dev.successor.jobs.format.Explanation;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Says of each profile in a home what it holds, or why it cannot be used. */
final class Profiles {
  private final JsonObject.Builder usable = JsonObject.builder();
  private final JsonObject.Builder problems = JsonObject.builder();
  private final JsonObject.Builder failures = JsonObject.builder();

  private Profiles() {}

  static JsonObject describe(Path home) {
    var profiles = new Profiles();
    profiles.read("market", () -> MarketProfile.in(home).summary());
    profiles.read("executor", () -> ExecutorProfile.in(home).toJson());
    return JsonObject.builder()
        .put("profiles", profiles.usable.build())
        .put("profile_problems", profiles.problems.build())
        .put("profile_failures", profiles.failures.build())
        .build();
  }

  private void read(String name, Supplier<JsonObject> profile) {
    try {
      usable.put(name, profile.get());
    } catch (SuccessorException e) {
      usable.put(name, null);
      problems.put(name, e.getMessage());
      failures.put(name, Explanation.describe(e));
    }
  }
}
