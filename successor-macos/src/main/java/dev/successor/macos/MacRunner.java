package dev.successor.macos;

import static java.util.Objects.requireNonNull;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.macos.audit.Audit;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.audit.BundleId;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.SmallFiles;
import dev.successor.macos.reader.DesktopReader;
import dev.successor.macos.run.DesktopLock;
import dev.successor.macos.run.LaunchSettings;
import dev.successor.macos.run.Launches;
import dev.successor.macos.run.RunPruner;
import dev.successor.macos.run.SavedSubtask;
import dev.successor.macos.run.ScreenshotFiles;
import dev.successor.macos.run.SubtaskRunner;
import dev.successor.macos.run.ToolCallGate;
import dev.successor.macos.setup.App;
import dev.successor.macos.setup.AppResolver;
import dev.successor.macos.setup.ApprovedApps;
import dev.successor.macos.setup.CheckReport;
import dev.successor.macos.setup.GateSetup;
import dev.successor.macos.setup.Preflight;
import dev.successor.spi.Effect;
import dev.successor.spi.HarnessLaunch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hands one bounded subtask at a time to Codex Computer Use, and judges it by the recorded events
 * and not by the model's account. Immutable and thread-safe.
 *
 * <p>Codex works in the person's real apps, and nothing isolates it. Each launch is billed to its
 * profile, reserved in the {@link Successor}'s journal, put to its authority, ended by its stop,
 * pause and close, and signed for. One run or hire drives a desktop at a time; another is refused
 * with {@code CONFLICT}.
 */
public final class MacRunner {
  /** What a check may do beyond its defaults. */
  public enum Option {
    /** Spends one model call on a read, if all else is in order. */
    LIVE,
    /** Accepts a profile that names no model provider. */
    ALLOW_DIRECT
  }

  /** The {@code environment.image} in the record of every launch and hire. */
  public static final String IMAGE = HarnessLaunch.IMAGE;

  private final Successor successor;
  private final Machine machine;
  private final Optional<Path> runRoot;

  MacRunner(Successor successor, Machine machine, Optional<Path> runRoot) {
    this.successor = requireNonNull(successor);
    this.machine = machine;
    this.runRoot = runRoot;
  }

  /** Returns a runner that records in a Successor's journal, having touched nothing yet. */
  public static MacRunner of(Successor successor) {
    return new MacRunner(successor, Machine.local(System.getenv()), Optional.empty());
  }

  /**
   * Returns a runner that reads {@code HOME}, {@code CODEX_HOME}, {@code TMPDIR}, {@code PATH} and
   * {@code SUCCESSOR_CODEX} from another environment, and gives Codex exactly that one.
   */
  public MacRunner withEnvironment(Map<String, String> environment) {
    return new MacRunner(successor, Machine.local(environment), runRoot);
  }

  /** Returns a runner that keeps its runs in another folder than {@code ~/.computer-use/runs}. */
  public MacRunner withRunRoot(Path folder) {
    return new MacRunner(successor, machine, Optional.of(folder.toAbsolutePath().normalize()));
  }

  /** Checks Codex, its helper, permissions, routing, approvals and the gate. */
  public MacReport preflight(Option... options) {
    return preflight(Optional.empty(), List.of(options));
  }

  /** Checks the same, and that an app exists and is approved for headless use. */
  public MacReport preflight(String app, Option... options) {
    return preflight(Optional.of(app), List.of(options));
  }

  private MacReport preflight(Optional<String> name, List<Option> options) {
    Optional<App> app = Optional.empty();
    Optional<String> unresolved = Optional.empty();
    try {
      app = name.map(new AppResolver(machine)::resolve);
    } catch (SuccessorException e) {
      unresolved = Optional.of(e.getMessage());
    }
    CheckReport report =
        new Preflight(machine).check(app, Optional.empty(), options.contains(Option.ALLOW_DIRECT));
    report = unresolved.map(report::withProblem).orElse(report);
    if (options.contains(Option.LIVE) && report.problems().isEmpty()) {
      SubtaskRunner.Probe probe = subtasks().probe(Optional.empty());
      boolean ok = probe.worked().orElse(false);
      CheckReport live =
          CheckReport.of(
              JsonObject.builder()
                  .put("ok", ok)
                  .put("note", probe.note())
                  .put("run_dir", probe.folder().toString()));
      report =
          report.including(
              "live_probe", ok ? live : live.withProblem("the live probe failed: " + probe.note()));
    }
    return new MacReport(report);
  }

  /**
   * Finds an app by path, bundle ID or display name, without launching it.
   *
   * @return {@code {input, bundle_id, display_name, path, how}}
   */
  public JsonObject resolveApp(String app) {
    return new AppResolver(machine).resolve(app).toJson();
  }

  /**
   * Prunes old runs, checks the setup, runs a subtask's first turn and audits it. Interrupting the
   * wait stops the turn.
   */
  public MacResult run(MacSubtask subtask) {
    return new MacResult(
        subtasks()
            .run(
                new SavedSubtask(
                    Optional.of(new AppResolver(machine).resolve(subtask.app)),
                    subtask.request,
                    subtask.settings),
                Effect.Kind.HARNESS_LAUNCH));
  }

  /**
   * Passes on the person's exact answer to the open question of a run or a hire. Only an
   * unqualified yes within 24 hours launches anything, and it approves one step. Any other answer
   * is blocked.
   *
   * @throws SuccessorException with {@code NOTHING_TO_RESUME} if no question is open or the answer
   *     is blank, or {@code HARNESS_UNAVAILABLE} for a hire once the owner has switched delegation
   *     off
   */
  public MacResult resume(Path runFolder, String answer) {
    return resume(runFolder, answer, null, null);
  }

  /** Resumes with another effort or timeout. A null keeps the subtask's own. */
  public MacResult resume(
      Path runFolder,
      String answer,
      MacSubtask.@Nullable Effort effort,
      @Nullable Duration timeout) {
    Optional<String> newEffort = Optional.ofNullable(effort).map(MacSubtask.Effort::spelling);
    Optional<Duration> newTimeout =
        Optional.ofNullable(timeout).map(LaunchSettings::requireTimeout);
    return new MacResult(
        subtasks().resume(runFolder, answer, earlier -> earlier.with(newEffort, newTimeout)));
  }

  /** Ends what is left of a launch or hire whose own process died, and writes its receipt. */
  public Outcome recover(String runId) {
    return new Launches(successor, machine).recover(runId);
  }

  /** Shows the helper's list of apps that are approved for headless use. */
  public MacReport inspectApprovals() {
    return new MacReport(new ApprovedApps(machine).inspect());
  }

  /** Lists the installed apps that are not approved, and writes nothing. */
  public MacReport planApprovals() {
    return new MacReport(new ApprovedApps(machine).plan());
  }

  /**
   * Approves apps for headless use, after backing the list up. Call this only at the owner's
   * request: the list is the helper's own, and editing it is not supported by its maker. With
   * {@link Option#LIVE}, a read of the first new app shows whether the helper has noticed.
   */
  public MacReport addApprovals(List<String> bundleIds, Option... given) {
    List<Option> options = List.of(given);
    CheckReport report;
    try (DesktopLock lock = DesktopLock.take(machine)) {
      report = new ApprovedApps(machine).add(bundleIds).with("helper_noticed", null);
    }
    List<String> added = report.fields().strings("added");
    if (!options.contains(Option.LIVE) || added.isEmpty()) {
      return new MacReport(report.with("helper_note", "not probed"));
    }
    List<String> problems =
        new Preflight(machine)
            .check(Optional.empty(), Optional.empty(), options.contains(Option.ALLOW_DIRECT))
            .problems();
    if (!problems.isEmpty()) {
      return new MacReport(report.with("helper_note", "not probed: " + problems.get(0)));
    }
    try {
      SubtaskRunner.Probe seen = subtasks().probe(Optional.of(added.get(0)));
      return new MacReport(
          report
              .with("helper_noticed", seen.worked().orElse(null))
              .with("helper_note", seen.note()));
    } catch (SuccessorException e) {
      // The file has changed, and the caller must hear where its backup is.
      return new MacReport(report.with("helper_note", "not probed: " + e.getMessage()));
    }
  }

  /**
   * Deletes the runs that have not changed for a time, and Codex's transcripts of them. A run whose
   * question can still be answered stays. Receipts stay, and hold no content.
   */
  public MacReport pruneRuns(Duration keep) {
    Require.inRange("the days to keep", keep.isNegative() ? -1 : keep.toDays(), 0, 36_500);
    try (DesktopLock lock = DesktopLock.take(machine)) {
      return new MacReport(new RunPruner(machine, root()).prune(keep));
    }
  }

  /**
   * Says how the owner can install and trust the gate, and how far that has come. It edits nothing.
   *
   * @param command the program and arguments that call {@link #gate}; they must include {@code mac
   *     gate}
   */
  public MacReport gateSetup(List<String> command) {
    return new MacReport(new GateSetup(machine).setup(command));
  }

  /**
   * Reads the focused window of one running app through macOS accessibility: at most 200 nodes,
   * with secure fields left out. It changes nothing and calls no model. Experimental.
   */
  public MacReport observe(String bundleId) {
    return new MacReport(reader().observe(BundleId.require(bundleId)));
  }

  /** Says whether {@link #observe} can work here, without prompting for any permission. */
  public MacReport checkObserver() {
    return new MacReport(reader().status());
  }

  /**
   * Audits saved output of {@code codex exec --json}, of up to 128 MiB, on any system. The reply is
   * the stream's last message. A screenshot that a read produced and that is no longer here is
   * noted as unexamined.
   *
   * @param bundleId the target, or null to hold the stream to the first app that it addresses
   * @param preapproved what the person approved in advance, which may be empty
   */
  public static MacResult audit(Path events, @Nullable String bundleId, String preapproved) {
    List<String> app = bundleId == null ? List.of() : List.of(BundleId.require(bundleId));
    var rules =
        new AuditRules(app, "", "", Require.text("the pre-approval", preapproved, 0, 8000), "");
    CodexEvents parsed;
    try {
      parsed =
          CodexEvents.parse(ForeignJson.decode(SmallFiles.read(events, 0, CodexEvents.MAX_BYTES)));
    } catch (IOException e) {
      throw Require.invalid(events + ": " + FileErrors.reason(e));
    }
    return new MacResult(
        new Audit(
                parsed,
                parsed.lastMessage().orElse(""),
                rules,
                ScreenshotFiles.beside(events),
                Optional.empty())
            .toJson());
  }

  /**
   * Answers a Codex {@code PreToolUse} event by the audit's rules, before the call runs. It never
   * throws: what it cannot judge, it denies.
   *
   * @param onlyRuns whether to leave alone the sessions that no runner started
   * @return the denial to print, or nothing to let the call run
   */
  public static Optional<JsonObject> gate(String event, boolean onlyRuns) {
    return ToolCallGate.objectionTo(event, onlyRuns)
        .map(
            reason ->
                JsonObject.builder()
                    .put("hookEventName", "PreToolUse")
                    .put("permissionDecision", "deny")
                    .put("permissionDecisionReason", Text.bounded(reason, 2000))
                    .build())
        .map(denial -> JsonObject.builder().put("hookSpecificOutput", denial).build());
  }

  private SubtaskRunner subtasks() {
    return new SubtaskRunner(new Launches(successor, machine), root());
  }

  private Path root() {
    return runRoot.orElseGet(() -> machine.state().resolve("runs"));
  }

  private DesktopReader reader() {
    return new DesktopReader(machine, successor.home().resolve("mac-reader"));
  }
}
