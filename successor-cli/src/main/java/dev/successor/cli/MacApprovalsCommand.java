package dev.successor.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "approvals",
    description = "Works on the helper's list of apps that a headless run may use.",
    subcommands = {
      MacApprovalsCommand.Inspect.class,
      MacApprovalsCommand.Plan.class,
      MacApprovalsCommand.Add.class
    })
final class MacApprovalsCommand {
  @Command(name = "inspect", description = "Shows the list.")
  static final class Inspect implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      return MacOptions.inform(invocation, new MacOptions().runner(invocation).inspectApprovals());
    }
  }

  @Command(
      name = "plan",
      description = "Shows the installed apps that it lacks, and writes nothing.")
  static final class Plan implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      return MacOptions.reply(invocation, new MacOptions().runner(invocation).planApprovals());
    }
  }

  @Command(name = "add", description = "Backs the list up, and adds exact bundle IDs to it.")
  static final class Add implements Subcommand {
    @Option(
        names = "--bundle-id",
        required = true,
        paramLabel = "ID",
        description = "An app to approve. Repeatable.")
    private List<String> bundleIds = new ArrayList<>();

    @Option(names = "--yes", description = "Says that the owner has seen these IDs and agreed.")
    private boolean yes;

    @Option(
        names = "--no-probe",
        description = "Skips the billed read that shows whether the helper has noticed.")
    private boolean noProbe;

    @Mixin private MacOptions.Checks checks = new MacOptions.Checks();

    @Override
    public Reply run(Invocation invocation) {
      if (!yes) {
        throw Invocation.invalid(
            "this lets headless runs use these apps; show the owner the IDs, and add --yes if they agree");
      }
      return MacOptions.reply(
          invocation, checks.runner(invocation).addApprovals(bundleIds, checks.options(!noProbe)));
    }
  }
}
