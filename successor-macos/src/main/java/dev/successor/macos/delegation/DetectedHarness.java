package dev.successor.macos.delegation;

import dev.successor.api.JsonObject;
import java.util.List;
import java.util.Optional;

/**
 * A harness's own answer.
 *
 * @param name the program
 * @param signedIn whether it has an account
 * @param surfaces what it can drive
 * @param chromeNeedsFlag whether Chrome is off unless a hire asks for it
 * @param remedy what stands between it and being hired
 */
public record DetectedHarness(
    String name,
    boolean signedIn,
    List<Surface> surfaces,
    boolean chromeNeedsFlag,
    Optional<String> remedy) {
  boolean drivesDesktop() {
    return surfaces.contains(Surface.DESKTOP);
  }

  /** Returns it as the route and the command show it. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("harness", name)
            .put("signedIn", signedIn)
            .put("surfaces", surfaces)
            .put("chromeNeedsHireFlag", chromeNeedsFlag);
    remedy.ifPresent(text -> json.put("missing", text));
    return json.build();
  }
}
