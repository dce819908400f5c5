package dev.successor.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every command, in the order that the help lists them. */
final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          PrepareCommand.class,
          RunCommand.class,
          QualifyCommand.class,
          McpCommand.class,
          ListCommand.class,
          ShowCommand.class,
          StopCommand.class,
          PauseCommand.class,
          UnpauseCommand.class,
          ReconcileCommand.class,
          RecoverCommand.class,
          PublicKeyCommand.class,
          VerifyCommand.class,
          VerifyReceiptCommand.class,
          JournalCommand.class,
          ReportCommand.class,
          PackCommand.class,
          PruneCommand.class,
          MacCommand.class,
          HarnessesCommand.class,
          DelegateCommand.class,
          ImageCommand.class,
          JobsCommand.class,
          ServeCommand.class,
          DoctorCommand.class);

  private static final List<Class<?>> ON_EARLIER_RUNS =
      List.of(
          ListCommand.class,
          ShowCommand.class,
          StopCommand.class,
          PauseCommand.class,
          UnpauseCommand.class,
          ReconcileCommand.class,
          RecoverCommand.class,
          PruneCommand.class,
          JournalCommand.class);

  private Commands() {}

  /** Tells whether a command is about earlier runs, so that a new home is likely a mistake. */
  static boolean expectsRuns(Subcommand command) {
    return ON_EARLIER_RUNS.contains(command.getClass().getNestHost());
  }

  /** Returns the commands that the arguments name, since setting up the rest would be slow. */
  static List<CommandLine> neededFor(List<String> args) {
    List<Class<?>> named =
        ALL.stream()
            .filter(type -> args.contains(type.getAnnotation(Command.class).name()))
            .toList();
    return (named.isEmpty() ? ALL : named).stream().map(CommandLine::new).toList();
  }
}
