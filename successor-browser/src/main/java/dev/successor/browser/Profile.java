package dev.successor.browser;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One Chrome's temporary folder. Its processes name it, which is how a later JVM finds them. */
record Profile(Path folder) {
  private static final Duration REMOVAL_TIME = Duration.ofSeconds(15);
  private static final int POLL_MILLIS = 10;

  void create() throws IOException {
    Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  String flag() {
    return "--user-data-dir=" + folder;
  }

  /** Ends the processes that use the profile and deletes it, and returns once both are gone. */
  void remove() {
    long deadline = System.nanoTime() + REMOVAL_TIME.toNanos();
    boolean interrupted = false;
    try {
      while (!endUsers() || !delete()) {
        if (System.nanoTime() - deadline > 0) {
          throw new SuccessorException(
              ErrorCode.CLEANUP_FAILED,
              "Chrome or its profile is still there; end what uses " + folder + " and delete it");
        }
        try {
          Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
          // A stopped run needs its cleanup most of all.
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Kills whatever was started with this profile, and tells whether there was nothing. */
  private boolean endUsers() {
    List<ProcessHandle> users =
        ProcessHandle.allProcesses()
            .filter(process -> process.info().commandLine().orElse("").contains(flag()))
            .toList();
    users.forEach(ChromeProcess::kill);
    return users.isEmpty();
  }

  private boolean delete() {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
      return true;
    } catch (IOException | UncheckedIOException e) {
      // It was never there, or a dying process is still writing to it.
      return Files.notExists(folder, LinkOption.NOFOLLOW_LINKS);
    }
  }
}
