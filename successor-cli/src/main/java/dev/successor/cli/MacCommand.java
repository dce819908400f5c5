package dev.successor.cli;

import dev.successor.macos.MacResult;
import dev.successor.macos.MacRunner;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "mac",
    description = "Hands a subtask in one Mac app to Codex, and audits what it really did.",
    subcommands = {
      MacCommand.Preflight.class,
      MacCommand.ResolveApp.class,
      MacRunCommand.class,
      MacRunCommand.Resume.class,
      MacCommand.Audit.class,
      MacGateCommand.class,
      MacApprovalsCommand.class,
      MacCommand.PruneRuns.class,
      MacCommand.Observe.class
    })
final class MacCommand {
  @Command(name = "preflight", description = "Checks Codex, its helper, permissions and routing.")
  static final class Preflight implements Subcommand {
    @Option(
        names = "--app",
        paramLabel = "APP",
        description = "Also checks that this app is approved.")
    private @Nullable String app;

    @Option(names = "--live", description = "Also makes one read through Codex, which is billed.")
    private boolean live;

    @Mixin private MacOptions.Checks checks = new MacOptions.Checks();

    @Override
    public Reply run(Invocation invocation) {
      MacRunner runner = checks.runner(invocation);
      MacRunner.Option[] options = checks.options(live);
      return MacOptions.reply(
          invocation, app == null ? runner.preflight(options) : runner.preflight(app, options));
    }
  }

  @Command(name = "resolve-app", description = "Finds an app's bundle ID, without launching it.")
  static final class ResolveApp implements Subcommand {
    @Parameters(paramLabel = "APP", description = "A display name, an .app path or a bundle ID.")
    private String app = "";

    @Override
    public Reply run(Invocation invocation) {
      return Reply.done(new MacOptions().runner(invocation).resolveApp(app));
    }
  }

  @Command(name = "audit", description = "Audits a saved event stream, on any system.")
  static final class Audit implements Subcommand {
    @Parameters(paramLabel = "EVENTS.jsonl", description = "The output of codex exec --json.")
    private Path events = Path.of("");

    @Option(
        names = "--app",
        paramLabel = "BUNDLE_ID",
        description = "The target (default: the first app that is addressed).")
    private @Nullable String app;

    @Option(
        names = "--preapproved",
        paramLabel = "TEXT",
        description = "What the person approved, in their own words.")
    private String preapproved = "";

    @Override
    public Reply run(Invocation invocation) {
      MacResult result = MacRunner.audit(events, app, preapproved);
      result.toJson().strings("evidence_notes").forEach(invocation::tell);
      return MacOptions.reply(invocation, result);
    }
  }

  @Command(name = "prune-runs", description = "Deletes old runs, and Codex's transcripts of them.")
  static final class PruneRuns implements Subcommand {
    @Option(names = "--keep-days", paramLabel = "N", description = "What to keep (default: 7).")
    private int days = 7;

    @Mixin private MacOptions mac = new MacOptions();

    @Override
    public Reply run(Invocation invocation) {
      return MacOptions.inform(invocation, mac.runner(invocation).pruneRuns(Duration.ofDays(days)));
    }
  }

  @Command(
      name = "observe",
      description = "Reads one running app's focused window, and changes nothing. Experimental.")
  static final class Observe implements Subcommand {
    @Option(names = "--bundle-id", required = true, paramLabel = "ID", description = "The app.")
    private String bundleId = "";

    @Override
    public Reply run(Invocation invocation) {
      return MacOptions.reply(invocation, new MacOptions().runner(invocation).observe(bundleId));
    }
  }
}
