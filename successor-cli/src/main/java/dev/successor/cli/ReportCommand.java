package dev.successor.cli;

import dev.successor.Reports;
import dev.successor.api.JsonObject;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Writes a run's report.html again from its folder.")
final class ReportCommand implements Subcommand {
  @Parameters(paramLabel = "DIR", description = "A run's output folder.")
  private Path folder = Path.of("");

  @Override
  public Reply run(Invocation invocation) {
    return Reply.done(
        JsonObject.builder().put("report", Reports.rebuild(folder).toString()).build());
  }
}
