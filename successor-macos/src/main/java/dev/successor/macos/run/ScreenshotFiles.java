package dev.successor.macos.run;

import dev.successor.core.storage.FileErrors;
import dev.successor.macos.audit.Evidence;
import dev.successor.macos.audit.ScreenshotSource;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.SmallFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The disk as an audit may see it. */
public final class ScreenshotFiles {
  // File times are coarser than the clock.
  private static final Duration SLACK = Duration.ofMillis(50);

  private ScreenshotFiles() {}

  /** Returns the files that were written since a launch began. */
  static ScreenshotSource since(Instant start, Machine machine) {
    Optional<Path> helpers =
        machine.folder("TMPDIR").map(temp -> temp.resolve("com.openai.sky.CUAService"));
    return new ScreenshotSource() {
      @Override
      public Found read(String path) {
        return examine(path, start.minus(SLACK));
      }

      @Override
      public boolean isHelpers(String path) {
        return helpers.isPresent() && parse(path).map(Path::getParent).equals(helpers);
      }
    };
  }

  /** Returns the files of a saved stream: the copies beside it, or else the originals, if any. */
  public static ScreenshotSource beside(Path stream) {
    File[] listed = stream.resolveSibling(RunFolder.SHOTS).toFile().listFiles();
    List<File> copies = listed == null ? List.of() : List.of(listed);
    return path ->
        copies.stream()
            .filter(copy -> copy.getName().endsWith("-" + Evidence.fileNameOf(path)))
            .max(Comparator.comparingLong(File::lastModified))
            .map(File::getAbsolutePath)
            .or(
                () ->
                    parse(path)
                        .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                        .map(Path::toString))
            .map(file -> examine(file, Instant.MIN))
            .orElseGet(ScreenshotSource.Elsewhere::new);
  }

  private static ScreenshotSource.Found examine(String path, Instant notBefore) {
    Optional<Path> file = parse(path);
    if (file.isEmpty()) {
      return new ScreenshotSource.Unfit("it is not an absolute path");
    }
    try {
      BasicFileAttributes facts =
          Files.readAttributes(file.get(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!facts.isRegularFile()) {
        return new ScreenshotSource.Unfit("it is not a regular file");
      }
      if (facts.lastModifiedTime().toInstant().isBefore(notBefore)) {
        return new ScreenshotSource.Unfit("it is older than this turn");
      }
      return new ScreenshotSource.Content(
          SmallFiles.read(file.get(), 0, ScreenshotSource.MAX_BYTES));
    } catch (IOException e) {
      return new ScreenshotSource.Unfit(FileErrors.reason(e));
    }
  }

  private static Optional<Path> parse(String path) {
    try {
      return Optional.of(Path.of(path).normalize()).filter(Path::isAbsolute);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
