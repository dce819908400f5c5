package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.macos.audit.Transcript;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.setup.Checked;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Deletes old runs: only folders that we made, and with them Codex's transcript of each. */
public record Pruning(Machine machine, Path root) {
  /** How long a run is kept unless the caller says otherwise. */
  public static final Duration DEFAULT_AGE = Duration.ofDays(7);

  /** Deletes the runs that have not changed for some time. The caller holds the desk. */
  public Checked prune(Duration age) {
    Instant cutoff = machine.clock().instant().minus(age);
    List<String> removed = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    File[] children = root.toFile().listFiles();
    for (File child : children == null ? List.<File>of() : Stream.of(children).sorted().toList()) {
      var folder = new RunFolder(child.toPath());
      try {
        if (isOurs(folder) && lastChange(folder).isBefore(cutoff) && !awaitsAnswer(folder)) {
          deleteTranscript(folder).ifPresent(problems::add);
          for (Path path : contents(folder)) {
            Files.delete(path);
          }
          removed.add(folder.path().toString());
        }
      } catch (IOException e) {
        problems.add(FileErrors.cannot("delete", folder.path(), e).getMessage());
      } catch (UncheckedIOException | SuccessorException e) {
        problems.add("cannot prune " + folder.path() + ": " + e.getMessage());
      }
    }
    return new Checked(JsonObject.builder().put("removed", removed).build(), problems);
  }

  private static boolean isOurs(RunFolder folder) {
    return RunFolder.NAME.matcher(String.valueOf(folder.path().getFileName())).matches()
        && Files.isDirectory(folder.path(), LinkOption.NOFOLLOW_LINKS)
        && Stream.of(RunFolder.BRIEF, RunFolder.PREFLIGHT, RunFolder.RESULT).anyMatch(folder::has);
  }

  private boolean awaitsAnswer(RunFolder folder) {
    return folder.has(RunFolder.PENDING)
        && !folder
            .read(RunFolder.PENDING, Question::fromJson)
            .hasExpired(machine.clock().instant());
  }

  /** Codex keeps all that it saw in its profile, so it is asked to forget the session too. */
  private Optional<String> deleteTranscript(RunFolder folder) {
    Optional<String> session =
        Transcript.parse(folder.text(RunFolder.EVENTS))
            .sessionId()
            .filter(Question.SESSION_ID.asMatchPredicate());
    if (session.isEmpty()) {
      return Optional.empty();
    }
    String profile = folder.text(RunFolder.PROFILE);
    Shell.Command delete =
        Shell.Command.of("codex", "delete", "--force", session.get())
            .with("CODEX_HOME", profile)
            .within(Duration.ofSeconds(30));
    boolean deleted =
        !profile.isEmpty()
            && machine.shell().run(delete).filter(Shell.Output::succeeded).isPresent();
    return deleted
        ? Optional.empty()
        : Optional.of(
            "Codex may still hold a transcript; with CODEX_HOME="
                + profile
                + " run: codex delete "
                + session.get());
  }

  private static Instant lastChange(RunFolder folder) throws IOException {
    FileTime last = FileTime.fromMillis(0);
    for (Path path : contents(folder)) {
      last =
          Collections.max(
              List.of(last, Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS)));
    }
    return last.toInstant();
  }

  /** Lists a folder and all in it, children first, following no link. */
  private static List<Path> contents(RunFolder folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder.path())) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
