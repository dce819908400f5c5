package dev.successor.cli;

import dev.successor.Prepared;
import dev.successor.RunHandle;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.SuccessorException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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

  @Override
  public Reply run(Invocation invocation) {
    Successor successor = task.successor(invocation);
    Prepared prepared =
        task.prepare(
            invocation,
            successor,
            RunOptions.builder().listener(progress -> invocation.tell(progress.message())),
            SecretOptions.valuesIn(invocation));
    RunHandle run;
    try {
      run = successor.start(prepared, Permit.parse(permit), output);
    } catch (SuccessorException e) {
      // A write that failed may have been stored all the same, and have spent the permit.
      return Reply.error(
          e, e.code() == ErrorCode.JOURNAL_FAILED ? ExitCode.FAILED : ExitCode.REFUSED);
    }
    Outcome outcome;
    try {
      outcome = run.await();
    } catch (SuccessorException e) {
      return Reply.error(e, ExitCode.FAILED);
    }
    return Reply.of(conclude(invocation, outcome), ExitCode.of(outcome));
  }

  /** Ends with what the operator must look into, and returns what to print. */
  static JsonObject conclude(Invocation invocation, Outcome outcome) {
    outcome.refusedUrls().forEach(url -> invocation.tell("the page was refused " + url));
    outcome.notes().forEach(note -> invocation.tell("as the page closed, " + note));
    outcome
        .unknownEffects()
        .forEach(
            effect ->
                invocation.tell(
                    "unknown effect: "
                        + effect
                        + " may or may not have happened; check before you repeat it"));
    return toJson(outcome);
  }

  private static JsonObject toJson(Outcome outcome) {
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
    JsonObject record = outcome.toJson();
    Stream.of("unknown_effects", "more_unknown_effects", "notes")
        .filter(record::has)
        .forEach(field -> json.put(field, record.value(field)));
    if (!outcome.downloads().isEmpty()) {
      json.put(
          "downloads", outcome.downloads().stream().map(each -> each.path().toString()).toList());
    }
    outcome.claim().ifPresent(claim -> json.put("completion_claim", claim));
    outcome
        .result()
        .ifPresent(
            value -> json.put("result_file", outcome.folder().resolve("result.json").toString()));
    outcome.cost().ifPresent(dollars -> json.put("cost", dollars.toPlainString()));
    outcome.error().ifPresent(error -> json.put("error", error));
    outcome.errorMessage().ifPresent(message -> json.put("error_message", message));
    return json.build();
  }
}
