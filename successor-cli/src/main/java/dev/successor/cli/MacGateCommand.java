package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.macos.MacRunner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "gate",
    description =
        "Is Codex's PreToolUse hook: reads a call on stdin, and prints a denial if it breaks a rule.")
final class MacGateCommand implements Subcommand {
  private static final int MAX_EVENT = 16 << 20;

  @Option(
      names = "--setup",
      description = "Prints how to install and trust the hook, and edits nothing.")
  private boolean setup;

  @Option(
      names = "--only-runs",
      description = "Leaves alone the Codex sessions that Successor does not audit.")
  private boolean onlyRuns;

  @Override
  public Reply run(Invocation invocation) {
    if (setup) {
      return MacOptions.reply(
          invocation, new MacOptions().runner(invocation).gateSetup(ownCommand()));
    }
    // Codex lets a call through when its hook fails, so even a denial exits with 0.
    return MacRunner.gate(event(), onlyRuns).map(Reply::done).orElse(Reply.silent(ExitCode.DONE));
  }

  private static String event() {
    try {
      return new String(System.in.readNBytes(MAX_EVENT), UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** Returns a command that depends on no PATH and no working folder. */
  private static List<String> ownCommand() {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        classPath,
        Main.class.getName(),
        "mac",
        "gate",
        "--only-runs");
  }
}
