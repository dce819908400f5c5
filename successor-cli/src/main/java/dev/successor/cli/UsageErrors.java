package dev.successor.cli;

import static java.util.stream.Collectors.joining;

import dev.successor.api.SuccessorException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Says what is wrong with a command line. The parser's own messages quote arguments, and any
 * argument may be a key typed in the wrong place, so these name only options and commands.
 */
final class UsageErrors {
  // A short option is one letter, since its value may follow with nothing between.
  private static final Pattern OPTION_NAME =
      Pattern.compile("--[A-Za-z][A-Za-z0-9_-]{0,31}(?=[=:\\s]|$)|-[A-Za-z]");

  private UsageErrors() {}

  static SuccessorException of(ParameterException e) {
    return of(e.getCommandLine().getCommandSpec(), describe(e));
  }

  private static SuccessorException of(CommandSpec command, String problem) {
    return Invocation.invalid(problem + "; see " + command.qualifiedName() + " --help");
  }

  static SuccessorException noCommand(CommandSpec parent) {
    return of(parent, "name a command: " + String.join(", ", parent.subcommands().keySet()));
  }

  private static String describe(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      return describeUnmatched(unmatched);
    }
    if (e instanceof MissingParameterException missing) {
      return "missing "
          + missing.getMissing().stream().map(UsageErrors::usage).collect(joining(", "));
    }
    if (e instanceof OverwrittenOptionException repeated) {
      return name(repeated.getOverwritten()) + " may be given only once";
    }
    ArgSpec argument = e.getArgSpec();
    return argument == null
        ? "the arguments do not fit the command"
        : name(argument) + " takes " + kindOfValue(argument);
  }

  private static String describeUnmatched(UnmatchedArgumentException e) {
    Matcher option = OPTION_NAME.matcher(e.getUnmatched().get(0));
    if (option.lookingAt()) {
      return "unknown option " + option.group();
    }
    if (e.getCommandLine().getSubcommands().isEmpty()) {
      return "unexpected argument, not shown in case it is a secret";
    }
    List<String> similar = e.getSuggestions();
    return "unknown command" + (similar.isEmpty() ? "" : " (is it " + similar.get(0) + "?)");
  }

  private static String kindOfValue(ArgSpec argument) {
    Class<?> type = argument.auxiliaryTypes()[0];
    if (List.of(int.class, Integer.class, long.class, Long.class).contains(type)) {
      return "a whole number";
    }
    if (List.of(double.class, Double.class).contains(type)) {
      return "a number such as 1.5";
    }
    return argument.typeInfo().isBoolean() ? "no value" : "a valid " + argument.paramLabel();
  }

  private static String usage(ArgSpec argument) {
    return argument.isOption() ? name(argument) + " " + argument.paramLabel() : name(argument);
  }

  private static String name(ArgSpec argument) {
    return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
  }
}
