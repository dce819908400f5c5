package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command: one JSON object on stdout, messages on stderr, and an exit code. */
public final class Main {
  private static final long SHUTDOWN_SECONDS = 60;

  private Main() {}

  /** Runs the command that the arguments name, and exits. */
  public static void main(String[] args) {
    var invocation =
        new Invocation(
            System.getenv(),
            utf8(FileDescriptor.out),
            utf8(FileDescriptor.err),
            SqliteLibrary::keepIn);
    var exit = new CompletableFuture<ExitCode>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> finishAfterSignal(invocation, exit)));
    try {
      exit.complete(execute(invocation, args));
    } finally {
      exit.complete(ExitCode.FAILED);
    }
    System.exit(exit.join().number());
  }

  static ExitCode execute(Invocation invocation, String... args) {
    Reply reply;
    try (invocation) {
      reply = dispatch(invocation, args);
    } catch (ParameterException e) {
      reply = Reply.error(UsageErrors.of(e));
    } catch (SuccessorException e) {
      reply = Reply.error(e);
    } catch (RuntimeException e) {
      String fault = e.getClass().getName() + " at " + e.getStackTrace()[0];
      reply = Reply.error(new SuccessorException(ErrorCode.INTERNAL_ERROR, "unexpected " + fault));
    }
    reply.print(invocation);
    return reply.exitCode();
  }

  private static Reply dispatch(Invocation invocation, String[] args) {
    for (int i = 0; i < args.length; i++) {
      Invocation.requireDecoded("argument " + (i + 1), args[i]);
    }
    var parser = new CommandLine(invocation);
    Commands.neededFor(List.of(args)).forEach(parser::addSubcommand);
    // An argument such as a note must stay text, even if it starts with an @.
    parser.setExpandAtFiles(false).setOut(invocation.out()).setErr(invocation.err());
    ParseResult parsed = parser.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Reply.silent(ExitCode.DONE);
    }
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine last = chain.get(chain.size() - 1);
    if (last.getCommand() instanceof Subcommand command) {
      if (Commands.expectsRuns(command) && invocation.homeIsNew()) {
        invocation.tell(
            "the home "
                + invocation.home().toAbsolutePath()
                + " is new and has no runs; if you meant another, check --home and SUCCESSOR_HOME");
      }
      return command.run(invocation);
    }
    throw UsageErrors.noCommand(last.getCommandSpec());
  }

  /** On Ctrl-C, stops the runs and lets the command print their outcome before the process ends. */
  private static void finishAfterSignal(Invocation invocation, CompletableFuture<ExitCode> exit) {
    if (!exit.isDone() && invocation.stopRuns()) {
      ExitCode code =
          exit.completeOnTimeout(ExitCode.FAILED, SHUTDOWN_SECONDS, TimeUnit.SECONDS).join();
      Runtime.getRuntime().halt(code.number());
    }
  }

  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }
}
