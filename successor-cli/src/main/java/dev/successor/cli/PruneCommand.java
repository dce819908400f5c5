package dev.successor.cli;

import dev.successor.Pruning;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description =
        "Removes the screenshots and reports of old, settled runs. The journal stays whole.")
final class PruneCommand implements Subcommand {
  @Option(
      names = "--older-than",
      required = true,
      paramLabel = "DAYS",
      description = "How long ago a run must have ended.")
  private int days;

  @Option(
      names = "--pack-into",
      paramLabel = "DIR",
      description = "First packs each run there, and verifies the pack.")
  private @Nullable Path packs;

  @Option(names = "--dry-run", description = "Only tells what would be pruned.")
  private boolean isPreview;

  @Override
  public Reply run(Invocation invocation) {
    Pruning old = invocation.successor().pruning(Duration.ofDays(days));
    Pruning pruning = packs == null ? old : old.packingInto(packs);
    Pruning.Result result = isPreview ? pruning.preview() : pruning.run();
    result.kept().forEach((runId, why) -> invocation.tell("kept run " + runId + ": " + why));
    if (!result.pruned().isEmpty()) {
      invocation.tell("pruning leaves each run's signed receipt, downloads and result.json");
    }
    return Reply.done(result.toJson().toBuilder().put("dry_run", isPreview).build());
  }
}
