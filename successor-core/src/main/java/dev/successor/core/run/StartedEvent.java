package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.journal.Ledger;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.Commitment;
import dev.successor.core.permit.Plan;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import java.util.List;
import java.util.Map;

/** A run's first event: the fields of its receipt that never change, and what recovery needs. */
final class StartedEvent {
  private static final int FORMAT_VERSION = 1;

  private StartedEvent() {}

  static JsonObject of(Launch launch, Ledger ledger, String runId, ComputerHandle handle) {
    Plan plan = launch.plan();
    Commitment commitment = plan.commitment();
    JsonObject record =
        JsonObject.builder()
            .put("format_version", FORMAT_VERSION)
            .put("run_id", runId)
            .put("commitment", plan.permit().toString())
            .put("provider", commitment.provider())
            .put("execution_context", commitment.executionContext().orElse(null))
            .put("worker_sha256", commitment.workerSha256())
            .put("manifest_sha256", commitment.workerSha256())
            .put("task_sha256", Sha256.of(CanonicalJson.bytes(commitment.task())))
            .put(
                "environment",
                JsonObject.builder()
                    .put("image", commitment.image())
                    .put("container", handle.name())
                    .build())
            .put("isolation", plan.computer().isolation())
            .put("unattended", launch.unattended())
            .put("test_doubles", testDoubles(plan, ledger))
            .build();
    return JsonObject.builder()
        .put("record", record)
        .put("title", Text.bounded(plan.task().goal(), 120))
        .put("guard", commitment.guard())
        .put("key_id", ledger.notary().keyId())
        .put("max_seconds", plan.task().maxTime().toSeconds())
        .put("attempt", plan.terms().attempt().orElse(null))
        .put("authority", plan.terms().authority().map(Authority::identity).orElse(null))
        .put("handoff", plan.terms().handoff().map(Handoff::identifiers).orElse(null))
        .build();
  }

  private static List<String> testDoubles(Plan plan, Ledger ledger) {
    Map<String, Boolean> parts =
        Map.of(
            "actuator", plan.computer().isTestDouble(),
            "journal", ledger.isTestDouble(),
            "signer", ledger.notary().isTestDouble(),
            "supplier", plan.driver().isTestDouble());
    return parts.keySet().stream().filter(parts::get).sorted().toList();
  }
}
