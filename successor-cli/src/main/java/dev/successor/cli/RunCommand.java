package dev.successor.cli;

import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    sortOptions = false,
    description = "Runs a prepared task once. Ctrl-C stops it, and the receipt is still written.")
final class RunCommand implements Subcommand {
  @Option(
      names = "--permit",
      required = true,
      paramLabel = "P",
      description = "The commitment that prepare printed for the same arguments.")
  private String permit = "";

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the evidence.")
  private Path output = Path.of("");

  @Mixin private TaskOptions task = new TaskOptions();

  private volatile boolean started;

  @Override
  public Reply run(Invocation invocation) {
    Successor successor = task.successor(invocation);
    Prepared prepared =
        task.prepare(
            successor,
            RunOptions.builder().listener(progress -> show(invocation, progress)),
            SecretOptions.valuesIn(invocation));
    Outcome outcome;
    try {
      outcome = successor.run(prepared, Permit.parse(permit), output);
    } catch (SuccessorException e) {
      return Reply.error(e, started ? ExitCode.FAILED : ExitCode.REFUSED);
    }
    outcome.refusedUrls().forEach(url -> invocation.tell("the page was refused " + url));
    return Reply.of(toJson(outcome), ExitCode.of(outcome));
  }

  static JsonObject toJson(Outcome outcome) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("run_id", outcome.runId())
            .put("state", outcome.state())
            .put("output", outcome.folder().toString())
            .put("commitment", outcome.permit().toString())
            .put("digest", outcome.digest())
            .put("refused_urls", outcome.refusedUrls())
            .put("billing", "UNKNOWN")
            .put("verified", false)
            .put("authority", List.of());
    outcome.claim().ifPresent(claim -> json.put("completion_claim", claim));
    outcome.error().ifPresent(error -> json.put("error", error));
    outcome.errorMessage().ifPresent(message -> json.put("error_message", message));
    return json.build();
  }

  private void show(Invocation invocation, Progress progress) {
    started = true;
    invocation.tell(progress.message());
  }
}
