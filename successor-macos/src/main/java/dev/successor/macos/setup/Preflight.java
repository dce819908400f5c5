package dev.successor.macos.setup;

import dev.successor.api.JsonObject;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks, with no model call, all that a run depends on. What cannot be confirmed is a problem. */
public record Preflight(Machine machine) {
  private static final String TEAM = "2DC432GLL2";
  private static final String CLIENT =
      "Contents/SharedSupport/SkyComputerUseClient.app/Contents/MacOS/SkyComputerUseClient";

  /** Returns the report. */
  public CheckReport check(Optional<App> target, Optional<String> model, boolean allowDirect) {
    var profile = new CodexProfile(machine);
    JsonObject.Builder fields =
        JsonObject.builder()
            .put("macos", machine.isMac())
            .put("codex_home", machine.codexHome().toString())
            .put("target", target.map(App::toJson).orElse(null));
    Stream.of(
            "codex_version",
            "computer_use_feature",
            "helper",
            "privacy",
            "approvals",
            "gate",
            "live_probe")
        .forEach(name -> fields.put(name, null));
    CheckReport report = CheckReport.of(fields);
    CheckReport routing = profile.routing(model, allowDirect);
    if (!machine.isMac()) {
      return report.with("routing", routing.fields()).withProblem(Machine.NOT_A_MAC);
    }
    report =
        codex(report, profile)
            .including("helper", helper(profile.helper()))
            .including("privacy", PrivacyPermissions.check(machine))
            .including("routing", routing);
    if (!routing.fields().has("parse_error")
        && CodexProfile.isOff(profile.config(), "computer-use")) {
      report =
          report.withProblem("the Computer Use plugin is switched off in " + profile.configFile());
    }
    ApprovedApps.Listing approvals = new ApprovedApps(machine).read();
    report = report.including("approvals", approvals.summary());
    return target.isPresent()
        ? report.including("target", approval(target.get(), approvals))
        : report;
  }

  /** Returns the part of the report that holds for a Codex which has no helper to check. */
  public CheckReport checkRouting(boolean allowDirect) {
    return CheckReport.of(JsonObject.builder().put("codex_home", machine.codexHome().toString()))
        .including("routing", new CodexProfile(machine).routing(Optional.empty(), allowDirect));
  }

  private CheckReport codex(CheckReport report, CodexProfile profile) {
    Optional<String> version =
        machine
            .run("codex", "--version")
            .filter(Shell.Output::succeeded)
            .map(output -> ForeignJson.excerpt(output.stdout().strip()));
    if (version.isEmpty()) {
      return report.withProblem(
          "codex is not on the PATH or does not answer; install it, or name it in SUCCESSOR_CODEX");
    }
    Optional<CodexProfile.Feature> feature =
        Optional.ofNullable(profile.features().get("computer_use"));
    boolean stable = feature.filter(row -> row.stage().equals("stable")).isPresent();
    boolean enabled = feature.filter(CodexProfile.Feature::enabled).isPresent();
    CheckReport state =
        CheckReport.of(
            JsonObject.builder()
                .put("stable", stable)
                .put("enabled", enabled)
                .put("raw", feature.map(CodexProfile.Feature::raw).orElse(null)));
    return report
        .with("codex_version", version.get())
        .with("gate", new GateSetup(machine).status())
        .including(
            "computer_use_feature",
            stable && enabled
                ? state
                : state.withProblem(
                    "Codex does not list its computer_use feature as stable and enabled"));
  }

  private CheckReport helper(Path app) {
    boolean exists = Files.isRegularFile(app.resolve(CLIENT));
    CheckReport report =
        CheckReport.of(
            JsonObject.builder()
                .put("path", app.toString())
                .put("exists", exists)
                .put("signed", null)
                .put("codesign", null));
    if (!exists) {
      return report.withProblem(
          "the Computer Use helper is not at " + app + "; install the plugin from the Codex app");
    }
    Optional<Shell.Output> verdict =
        machine
            .shell()
            .run(
                Shell.Command.of("/usr/bin/codesign", "--verify", "--strict", app.toString())
                    .within(Duration.ofSeconds(60)));
    String said =
        verdict.map(output -> ForeignJson.excerpt(output.text())).orElse("codesign did not answer");
    report =
        report
            .with("codesign", said)
            .with("signed", verdict.map(Shell.Output::succeeded).orElse(null));
    if (verdict.filter(Shell.Output::succeeded).isEmpty()) {
      return report.withProblem("the helper's signature cannot be confirmed: " + said);
    }
    // Anyone can sign an app, so a valid signature alone says nothing about whose it is.
    boolean theirs =
        machine.run("/usr/bin/codesign", "--display", "--verbose=2", app.toString()).stream()
            .flatMap(output -> output.text().lines())
            .anyMatch(("TeamIdentifier=" + TEAM)::equals);
    return theirs
        ? report
        : report.withProblem("the helper is not signed by the expected team, " + TEAM);
  }

  private static CheckReport approval(App app, ApprovedApps.Listing approvals) {
    CheckReport report = CheckReport.of(app.toJson().toBuilder());
    if (approvals.error().isPresent()) {
      return report.with("approval", "unknown");
    }
    return approvals.ids().contains(app.bundleId())
        ? report.with("approval", "approved")
        : report
            .with("approval", "not-approved")
            .withProblem(
                app.bundleId()
                    + " is not approved for headless use; if the owner agrees, run: "
                    + ApprovedApps.addCommand(List.of(app.bundleId())));
  }
}
