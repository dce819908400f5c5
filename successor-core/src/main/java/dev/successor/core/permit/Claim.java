package dev.successor.core.permit;

import dev.successor.api.JsonObject;
import java.nio.file.Path;

/**
 * A run's hold on a guard, with what recovery will need. These are facts about the host, so they
 * stay in the guard's stream, which unlike the run's is never exported.
 *
 * @param runId the run
 * @param output its folder
 * @param ownerLock the file that its process keeps locked
 * @param computerLocation where its computer's name means something
 */
public record Claim(String runId, Path output, Path ownerLock, String computerLocation) {
  static Claim fromJson(JsonObject json) {
    return new Claim(
        json.string("run_id"),
        Path.of(json.string("output")),
        Path.of(json.string("owner_lock")),
        json.string("computer_location"));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("run_id", runId)
        .put("output", output.toAbsolutePath().toString())
        .put("owner_lock", ownerLock.toAbsolutePath().toString())
        .put("computer_location", computerLocation)
        .build();
  }
}
