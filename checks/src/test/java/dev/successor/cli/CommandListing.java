package dev.successor.cli;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes what the command line promises to scripts: commands, arguments and exit codes. */
public final class CommandListing {
  private CommandListing() {}

  /** Lists the real command line. */
  public static String ofSuccessor() {
    var nowhere = new PrintWriter(Writer.nullWriter());
    var parser = new CommandLine(new Invocation(Map.of(), nowhere, nowhere));
    Commands.neededFor(List.of()).forEach(parser::addSubcommand);
    return of(parser.getCommandSpec())
        + Stream.of(ExitCode.values())
            .map(code -> "exit " + code.number() + " " + code + "\n")
            .collect(joining());
  }

  static String of(CommandSpec command) {
    return command.qualifiedName()
        + "\n"
        + command.positionalParameters().stream()
            .map(parameter -> line(parameter.paramLabel(), parameter))
            .collect(joining())
        + command.options().stream()
            .filter(option -> !option.inherited())
            .sorted(comparing(OptionSpec::longestName))
            .map(option -> line(usage(option), option))
            .collect(joining())
        + "\n"
        + command.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .sorted(comparing(CommandSpec::name))
            .map(CommandListing::of)
            .collect(joining());
  }

  private static String usage(OptionSpec option) {
    String names = String.join(", ", option.names());
    return option.arity().max() == 0 ? names : names + " " + option.paramLabel();
  }

  private static String line(String usage, ArgSpec argument) {
    return "  "
        + usage
        + (argument.required() ? " required" : "")
        + (argument.isMultiValue() ? " repeatable" : "")
        + "\n";
  }
}
