package dev.successor.jobs;

import dev.successor.api.JsonObject;
import java.util.List;

/** The three levels of evidence, which every output states so that none is taken for another. */
final class Evidence {
  private Evidence() {}

  /** Adds the levels to an output that concerns no run. */
  static JsonObject.Builder addTo(JsonObject.Builder output) {
    return addTo(output, JsonObject.empty());
  }

  /** Adds the levels as a run's record or receipt bears on them. */
  static JsonObject.Builder addTo(JsonObject.Builder output, JsonObject run) {
    return output
        .put("evidence_levels", List.of(laboratory(run), isolation(run), provider()))
        .put("productionApproved", false)
        .put("settlementApproved", false);
  }

  private static JsonObject laboratory(JsonObject run) {
    JsonObject.Builder level = level(1, "laboratory_protocol");
    if (run.names().isEmpty()) {
      return status(level, "not_run", "The quotes are synthetic, and this concerns no run.");
    }
    return run.has("test_doubles") && !run.strings("test_doubles").isEmpty()
        ? status(level, "scripted", "The quotes are synthetic, and a test double took part.")
        : status(level, "synthetic", "The quotes are synthetic, and no test double was declared.");
  }

  private static JsonObject isolation(JsonObject run) {
    JsonObject.Builder level = level(2, "isolated_computer");
    // A container or a pod is inspected before its browser starts, so a screenshot shows that it
    // passed.
    boolean inspected =
        ("container".equals(run.value("isolation")) || "pod".equals(run.value("isolation")))
            && "VERIFIED".equals(run.value("cleanup"))
            && !run.objects("screenshots").isEmpty();
    return inspected
        ? status(
            level,
            "inspected",
            "This run's container passed inspection and is gone. That does not qualify the host.")
        : status(level, "not_shown", "Isolation and cleanup must be qualified for each host.");
  }

  private static JsonObject provider() {
    return status(
        level(3, "live_provider"),
        "not_commissioned",
        "That takes an account, leave to share screenshots, a spending limit and measured"
            + " acceptance. No run or profile proves it.");
  }

  private static JsonObject.Builder level(int number, String name) {
    return JsonObject.builder().put("level", number).put("name", name);
  }

  private static JsonObject status(JsonObject.Builder level, String status, String meaning) {
    return level.put("status", status).put("meaning", meaning).build();
  }
}
