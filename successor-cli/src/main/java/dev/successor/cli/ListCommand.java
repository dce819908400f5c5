package dev.successor.cli;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.RunSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Lists runs, newest first.")
final class ListCommand implements Subcommand {
  @Option(names = "--limit", paramLabel = "N", description = "How many, up to 1,000 (default: 50).")
  private int limit = 50;

  @Option(
      names = "--after",
      paramLabel = "RUN_ID",
      description = "Goes on from an earlier page's next.")
  private @Nullable String after;

  @Override
  public Reply run(Invocation invocation) {
    Successor successor = invocation.successor();
    List<RunSummary> runs =
        after == null ? successor.list(limit) : successor.listAfter(after, limit);
    String last = runs.size() == limit ? runs.get(limit - 1).runId() : null;
    return Reply.done(
        JsonObject.builder()
            .put("runs", runs.stream().map(RunSummary::toJson).toList())
            .put("next", last == null || successor.listAfter(last, 1).isEmpty() ? null : last)
            .put("paused", successor.isPaused())
            .build());
  }
}
