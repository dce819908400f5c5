package dev.successor.cli;

import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "stop", description = "Stops a run before its next action, in whichever process.")
final class StopCommand implements Subcommand {
  @Parameters(paramLabel = "RUN_ID", description = "As in run.json, or from list.")
  private String runId = "";

  @Override
  public Reply run(Invocation invocation) {
    RunRecord record = invocation.successor().stop(runId);
    if (record.state() != RunState.STOPPED) {
      invocation.tell("the run had already ended, and stays as it was");
    }
    return Reply.done(record.toJson());
  }
}
