package dev.successor.macos.setup;

import dev.successor.api.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An app that a run can be aimed at.
 *
 * @param input what the person wrote
 * @param bundleId its exact ID
 * @param displayName what it is called
 * @param path where it is, if that was found
 * @param how which kind of input it was taken for
 */
public record App(
    String input, String bundleId, String displayName, Optional<String> path, String how) {
  /** Reads what {@link #toJson} wrote. */
  public static App fromJson(JsonObject json) {
    return new App(
        json.string("input"),
        json.string("bundle_id"),
        json.string("display_name"),
        json.optionalString("path"),
        json.string("how"));
  }

  /** Returns each way that a call may spell it, the bundle ID first. */
  public List<String> names() {
    return Stream.concat(Stream.of(bundleId, displayName), path.stream()).toList();
  }

  /** Returns it as reports show it. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("input", input)
        .put("bundle_id", bundleId)
        .put("display_name", displayName)
        .put("path", path.orElse(null))
        .put("how", how)
        .build();
  }
}
