package dev.successor.macos.host;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The one seam through which every short command runs, so that tests can stand in for a Mac. */
public interface Shell {
  /**
   * A program to run. No shell reads it.
   *
   * @param words the program, as a path or a name on the {@code PATH}, and its arguments
   * @param limit how long it may take
   * @param variables what it is given beyond the usual environment
   * @param input what it reads
   * @param lastLine for a server, recognises the line of output after which it is ended
   */
  record Command(
      List<String> words,
      Duration limit,
      Map<String, String> variables,
      String input,
      Optional<Predicate<String>> lastLine) {
    /** Returns a command that has eight seconds and no input. */
    public static Command of(String... words) {
      return new Command(List.of(words), Duration.ofSeconds(8), Map.of(), "", Optional.empty());
    }

    /** Returns the same with another time limit. */
    public Command within(Duration time) {
      return new Command(words, time, variables, input, lastLine);
    }

    /** Returns the same with one variable set. */
    public Command with(String variable, String value) {
      return new Command(words, limit, Map.of(variable, value), input, lastLine);
    }
  }

  /** How a program ended, and up to 1 MiB of each of its outputs. */
  record Output(int exitCode, String stdout, String stderr) {
    /** Tells whether it exited with 0. */
    public boolean succeeded() {
      return exitCode == 0;
    }

    /** Returns both outputs. */
    public String text() {
      return (stdout + "\n" + stderr).strip();
    }
  }

  /** Runs a command, or returns nothing if it is missing, too slow or prints too much. */
  Optional<Output> run(Command command);

  /** Prepares a program that its caller will watch over, unless it is not installed. */
  Optional<ProcessBuilder> prepare(List<String> words);

  /** Tells whether this is a test's. */
  default boolean isTestDouble() {
    return false;
  }
}
