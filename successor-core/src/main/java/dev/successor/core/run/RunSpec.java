package dev.successor.core.run;

import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.host.HostPart;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.permit.Commitment;
import dev.successor.core.permit.ModelTerms;
import dev.successor.core.permit.Plan;
import dev.successor.core.permit.Terms;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.Runs;
import dev.successor.core.report.Report;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * All that is fixed about a run before it starts, whatever it is of.
 *
 * @param traits what its receipt says of its kind
 * @param doubles which of its parts are a test's
 * @param remedy how to do the task again if its permit is spent
 */
record RunSpec(
    String runId,
    String title,
    Commitment commitment,
    JsonObject manifest,
    Optional<Handoff> handoff,
    Optional<String> attempt,
    JsonObject traits,
    Map<String, Boolean> doubles,
    Duration maxTime,
    Budget.Limits limits,
    Supplier<Redactor> redactor,
    Optional<Authority> authority,
    String remedy) {
  private static final int FORMAT_VERSION = 1;
  // A launch enforces its own limit. The run's is a backstop, which allows for ending the harness.
  private static final Duration SLACK = Duration.ofMinutes(1);

  static RunSpec of(Plan plan, boolean unattended) {
    Task task = plan.task();
    Terms terms = plan.terms();
    boolean isHandoff = terms.handoff().isPresent();
    return new RunSpec(
        UUID.randomUUID().toString(),
        Text.bounded(task.goal(), 120),
        plan.commitment(),
        plan.manifest(),
        terms.handoff(),
        terms.attempt(),
        traits(plan.computer().isolation(), unattended).putAll(terms.model().toJson()).build(),
        Map.of(
            "actuator", plan.computer().isTestDouble(), "supplier", plan.driver().isTestDouble()),
        task.maxTime(),
        new Budget.Limits(
            task.maxTurns(),
            task.maxActions(),
            task.maxTokens(),
            terms.model(),
            isHandoff,
            terms.supplier().isPresent()),
        () -> new Redactor(terms.secrets(), HiddenValues.of(terms)),
        terms.authority(),
        isHandoff ? "export a new handoff" : "name a new attempt (--attempt ID)");
  }

  static RunSpec of(HarnessLaunch launch, Optional<Authority> authority) {
    SupplierIdentity harness = launch.identity();
    // The authority is asked twice, and the time that a person takes is not the harness's.
    Duration asking =
        authority.map(host -> HostPart.AUTHORITY.call(host::timeout)).orElse(Duration.ZERO);
    return new RunSpec(
        Runs.stream(launch.runId()).name(),
        Text.bounded(launch.title(), 120),
        new Commitment(
            launch.task(),
            Commitment.providerOf(harness),
            HarnessLaunch.IMAGE,
            Sha256.of(CanonicalJson.bytes(harness.settings())),
            Optional.of(Sha256.of(launch.runId()))),
        harness.settings(),
        Optional.empty(),
        Optional.empty(),
        traits(ActuatorIdentity.Isolation.NONE, /* unattended= */ true).build(),
        Map.of("actuator", harness.isTestDouble()),
        launch.limit().plus(asking.multipliedBy(2)).plus(SLACK),
        new Budget.Limits(
            1,
            0,
            OptionalLong.empty(),
            ModelTerms.NONE,
            /* isHandoff= */ false,
            /* hasSupplier= */ false),
        () -> new Redactor(List.of(), Map.of()),
        authority,
        "give the launch a new ID");
  }

  /** Returns the run's first event. */
  RunEvent.Started started(SignedJournal journal, ComputerHandle handle) {
    Map<String, Boolean> parts = new TreeMap<>(doubles);
    parts.put("journal", journal.isTestDouble());
    parts.put("signer", journal.signer().isTestDouble());
    JsonObject environment =
        JsonObject.builder()
            .put("image", commitment.image())
            .put("container", handle.name())
            .build();
    JsonObject record =
        traits.toBuilder()
            .put("format_version", FORMAT_VERSION)
            .put("report_layout", Report.SIGNED_LAYOUT)
            .put("run_id", runId)
            .put("commitment", commitment.permit().toString())
            .put("provider", commitment.provider())
            .put("execution_context", commitment.executionContext().orElse(null))
            .put("worker_sha256", commitment.workerSha256())
            .put("manifest_sha256", commitment.workerSha256())
            .put("task_sha256", Sha256.of(CanonicalJson.bytes(commitment.task())))
            .put("environment", environment)
            .put("test_doubles", parts.keySet().stream().filter(parts::get).toList())
            .build();
    return new RunEvent.Started(
        record,
        title,
        commitment.guard(),
        journal.signer().keyId(),
        maxTime.toSeconds(),
        attempt,
        authority.map(host -> HostPart.AUTHORITY.call(host::identity)),
        handoff.map(Handoff::identifiers));
  }

  private static JsonObject.Builder traits(
      ActuatorIdentity.Isolation isolation, boolean unattended) {
    return JsonObject.builder().put("isolation", isolation).put("unattended", unattended);
  }
}
