package dev.successor.cli;

import dev.successor.api.JsonObject;
import dev.successor.macos.MacReport;
import dev.successor.macos.MacResult;
import dev.successor.macos.MacRunner;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the Mac commands have in common. */
class MacOptions {
  /** The options of a command that checks the setup. */
  static final class Checks extends MacOptions {
    @Option(
        names = "--allow-direct",
        description = "Accepts a profile with no model provider, which bills its account directly.")
    boolean allowDirect;

    MacRunner.Option[] options(boolean live) {
      return Stream.of(MacRunner.Option.values())
          .filter(
              option ->
                  option == MacRunner.Option.LIVE
                      ? live
                      : option == MacRunner.Option.ALLOW_DIRECT && allowDirect)
          .toArray(MacRunner.Option[]::new);
    }
  }

  @Option(
      names = "--run-root",
      paramLabel = "DIR",
      description = "Where runs are kept (default: ~/.computer-use/runs).")
  private @Nullable Path runRoot;

  MacRunner runner(Invocation invocation) {
    MacRunner runner =
        MacRunner.of(invocation.successor()).withEnvironment(invocation.environment());
    return runRoot == null ? runner : runner.withRunRoot(runRoot);
  }

  static Reply reply(Invocation invocation, MacReport report) {
    return Reply.of(tell(invocation, report), report.isOk() ? ExitCode.DONE : ExitCode.REFUSED);
  }

  /** Replies with a report whose problems do not make the command fail. */
  static Reply inform(Invocation invocation, MacReport report) {
    return Reply.done(tell(invocation, report));
  }

  static Reply reply(Invocation invocation, MacResult result) {
    result.reason().ifPresent(invocation::tell);
    result.question().ifPresent(question -> invocation.tell("ask the person: " + question));
    result
        .question()
        .flatMap(question -> result.runFolder())
        .ifPresent(
            folder ->
                invocation.tell(
                    "then pass on their words with: successor mac resume --run-dir "
                        + folder
                        + " --answer WORDS"));
    return Reply.of(
        result.toJson(),
        switch (result.status()) {
          case DONE -> ExitCode.DONE;
          case NEEDS_CONFIRMATION -> ExitCode.NEEDS_CONFIRMATION;
          case BLOCKED -> ExitCode.BLOCKED;
          case FAILED -> ExitCode.FAILED;
        });
  }

  /** Tells the operator of a report's problems, and returns it whole. */
  static JsonObject tell(Invocation invocation, MacReport report) {
    report.problems().stream().flatMap(String::lines).forEach(invocation::tell);
    return report.toJson();
  }
}
