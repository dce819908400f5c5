package dev.successor.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Prints a run's record, with the digest that reconcile needs.")
final class ShowCommand implements Subcommand {
  @Parameters(paramLabel = "RUN_ID", description = "As in run.json, or from list.")
  private String runId = "";

  @Override
  public Reply run(Invocation invocation) {
    return Reply.done(invocation.successor().show(runId).toJson());
  }
}
