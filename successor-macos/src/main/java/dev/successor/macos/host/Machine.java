package dev.successor.macos.host;

import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where we run.
 *
 * @param isMac whether it is macOS
 * @param root what system paths start from
 * @param environment the variables that say where things are
 * @param shell what runs commands
 * @param clock the time
 */
public record Machine(
    boolean isMac, Path root, Map<String, String> environment, Shell shell, InstantSource clock) {
  /** What to say of a machine that is no Mac. */
  public static final String NOT_A_MAC =
      "this is not macOS, so there are no Mac apps to read or operate";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

  /** Returns the real one. */
  public static Machine local(Map<String, String> environment) {
    Map<String, String> copy = Map.copyOf(environment);
    return new Machine(
        System.getProperty("os.name", "").startsWith("Mac"),
        Path.of("/"),
        copy,
        new SystemShell(copy),
        InstantSource.system());
  }

  /** Returns the person's home folder. */
  public Path home() {
    return folder("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
  }

  /** Returns the active Codex profile. */
  public Path codexHome() {
    return folder("CODEX_HOME").orElseGet(() -> home().resolve(".codex"));
  }

  /** Returns the folder that every program that drives this desktop through us shares. */
  public Path state() {
    return home().resolve(".computer-use");
  }

  /** Returns the folder that a variable names, if it is set. */
  public Optional<Path> folder(String variable) {
    return Optional.ofNullable(environment.get(variable))
        .filter(value -> !value.isBlank())
        .map(value -> Path.of(value).toAbsolutePath().normalize());
  }

  /** Returns the local time, as it stands in a file's name. */
  public String stamp() {
    return STAMP.format(clock.instant().atZone(ZoneId.systemDefault()));
  }

  /** Runs a short command. */
  public Optional<Shell.Output> run(String... words) {
    return shell.run(Shell.Command.of(words));
  }

  @Override
  public String toString() {
    return "the machine of " + home();
  }
}
