package dev.successor.cli;

import dev.successor.api.JsonObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reconcile",
    description = "Records that you inspected a run, so that its permit can open another.")
final class ReconcileCommand implements Subcommand {
  @Parameters(paramLabel = "RUN_ID", description = "As in run.json, or from list.")
  private String runId = "";

  @Option(
      names = "--record-digest",
      required = true,
      paramLabel = "D",
      description = "The digest that show printed.")
  private String recordDigest = "";

  @Option(names = "--note", required = true, paramLabel = "TEXT", description = "What you found.")
  private String note = "";

  @Override
  public Reply run(Invocation invocation) {
    invocation.successor().reconcile(runId, recordDigest, note);
    return Reply.done(
        JsonObject.builder()
            .put("run_id", runId)
            .put("state", "reconciled")
            .put("record_digest", recordDigest)
            .put("note", note)
            .put("independent", false)
            .build());
  }
}
