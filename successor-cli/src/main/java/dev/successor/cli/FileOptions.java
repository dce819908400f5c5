package dev.successor.cli;

import dev.successor.RunOptions;
import dev.successor.api.LentFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that lend files to a page, and keep what it leaves. */
final class FileOptions {
  @Option(
      names = "--file",
      paramLabel = "NAME=PATH",
      description = "Lets the model upload a file of up to 25 MiB, by a name. Repeatable.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--downloads", description = "Keeps downloads in downloads/ in the run's folder.")
  private boolean downloads;

  @Option(
      names = "--load-state",
      paramLabel = "FILE",
      description = "Starts with the cookies and storage in a file, in Playwright's layout.")
  private @Nullable Path loadState;

  @Option(
      names = "--save-state",
      paramLabel = "FILE",
      description = "Writes the cookies and storage to a private file at the end.")
  private @Nullable Path saveState;

  void lendTo(RunOptions.Builder options) {
    files.stream().map(FileOptions::file).forEach(options::file);
    if (downloads) {
      options.downloads();
    }
    Optional.ofNullable(loadState).ifPresent(options::loadState);
    Optional.ofNullable(saveState).ifPresent(options::saveState);
  }

  private static LentFile file(String flag) {
    String[] parts = flag.split("=", 2);
    if (parts.length < 2 || parts[1].isEmpty()) {
      throw Invocation.invalid("--file takes NAME=PATH, as in fares=./fares.csv");
    }
    return LentFile.of(parts[0], Path.of(parts[1]));
  }
}
