package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.journal.Ledger;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.Commitment;
import dev.successor.core.permit.Plan;
import dev.successor.core.report.Report;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run's first event: the fields of its receipt that never change, and what recovery needs. */
final class StartedEvent {
  private static final int FORMAT_VERSION = 1;

  private StartedEvent() {}

  static JsonObject of(Launch launch, Ledger ledger, String runId, ComputerHandle handle) {
    Plan plan = launch.plan();
    JsonObject record =
        record(plan.commitment(), runId, handle.name())
            .put("isolation", plan.computer().isolation())
            .put("unattended", launch.unattended())
            .put("report_layout", Report.LAYOUT)
            .put(
                "test_doubles",
                testDoubles(ledger, plan.computer().isTestDouble(), plan.driver().isTestDouble()))
            .build();
    return event(record, plan.commitment(), ledger, plan.terms().authority())
        .put("title", Text.bounded(plan.task().goal(), 120))
        .put("max_seconds", plan.task().maxTime().toSeconds())
        .put("attempt", plan.terms().attempt().orElse(null))
        .put("handoff", plan.terms().handoff().map(Handoff::identifiers).orElse(null))
        .build();
  }

  static JsonObject of(
      HarnessLaunch launch, Ledger ledger, Duration limit, Optional<Authority> authority) {
    JsonObject record =
        record(launch.commitment(), launch.runId(), launch.runId())
            .put("isolation", ActuatorIdentity.Isolation.NONE)
            .put("unattended", true)
            .put("test_doubles", testDoubles(ledger, launch.isTestDouble(), /* supplier= */ false))
            .build();
    return event(record, launch.commitment(), ledger, authority)
        .put("title", launch.title())
        .put("max_seconds", limit.toSeconds())
        .build();
  }

  private static JsonObject.Builder record(Commitment commitment, String runId, String computer) {
    return JsonObject.builder()
        .put("format_version", FORMAT_VERSION)
        .put("run_id", runId)
        .put("commitment", commitment.permit().toString())
        .put("provider", commitment.provider())
        .put("execution_context", commitment.executionContext().orElse(null))
        .put("worker_sha256", commitment.workerSha256())
        .put("manifest_sha256", commitment.workerSha256())
        .put("task_sha256", Sha256.of(CanonicalJson.bytes(commitment.task())))
        .put(
            "environment",
            JsonObject.builder()
                .put("image", commitment.image())
                .put("container", computer)
                .build());
  }

  private static JsonObject.Builder event(
      JsonObject record, Commitment commitment, Ledger ledger, Optional<Authority> authority) {
    return JsonObject.builder()
        .put("record", record)
        .put("guard", commitment.guard())
        .put("key_id", ledger.notary().keyId())
        .put("authority", authority.map(Authority::identity).orElse(null));
  }

  private static List<String> testDoubles(Ledger ledger, boolean actuator, boolean supplier) {
    Map<String, Boolean> parts =
        Map.of(
            "actuator",
            actuator,
            "journal",
            ledger.isTestDouble(),
            "signer",
            ledger.notary().isTestDouble(),
            "supplier",
            supplier);
    return parts.keySet().stream().filter(parts::get).sorted().toList();
  }
}
