package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.storage.FileErrors;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.Shell;
import dev.successor.macos.setup.CheckReport;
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
public record RunPruner(Machine machine, Path root) {
  /** How long a run is kept unless the caller says otherwise. */
  public static final Duration DEFAULT_AGE = Duration.ofDays(7);

  /** The field of a result that says what the pruning before it left undone. */
  public static final String PROBLEMS = "prune_problems";

  // One file for each transcript still to delete: named for its session, holding its profile.
  private static final String UNDELETED = "undeleted-transcripts";

  /** Deletes the runs that have not changed for some time. The caller holds the desktop lock. */
  public CheckReport prune(Duration age) {
    Instant cutoff = machine.clock().instant().minus(age);
    List<String> removed = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    File[] children = root.toFile().listFiles();
    for (File child : children == null ? List.<File>of() : Stream.of(children).sorted().toList()) {
      var folder = new RunFolder(child.toPath());
      try {
        if (isOurs(folder) && lastChange(folder).isBefore(cutoff) && !awaitsAnswer(folder)) {
          noteTranscripts(folder);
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
    problems.addAll(deleteTranscripts());
    return new CheckReport(JsonObject.builder().put("removed", removed).build(), problems);
  }

  private static boolean isOurs(RunFolder folder) {
    return RunFolder.NAME.matcher(String.valueOf(folder.path().getFileName())).matches()
        && Files.isDirectory(folder.path(), LinkOption.NOFOLLOW_LINKS)
        && Stream.of(RunFolder.BRIEF, RunFolder.PREFLIGHT, RunFolder.RESULT).anyMatch(folder::has);
  }

  private boolean awaitsAnswer(RunFolder folder) {
    return folder.has(RunFolder.PENDING)
        && !folder
            .read(RunFolder.PENDING, PendingQuestion::fromJson)
            .hasExpired(machine.clock().instant());
  }

  /** Notes a run's sessions before its folder goes, so that no failure loses track of them. */
  private void noteTranscripts(RunFolder folder) {
    CodexEvents.parse(folder.text(RunFolder.EVENTS)).sessionIds().stream()
        .filter(PendingQuestion.SESSION_ID.asMatchPredicate())
        .forEach(session -> notes().write(session, folder.text(RunFolder.PROFILE)));
  }

  /** Codex keeps all that it saw in its profile, so it is asked to forget each session too. */
  private List<String> deleteTranscripts() {
    RunFolder notes = notes();
    String[] names = notes.path().toFile().list();
    if (names == null) {
      return List.of();
    }
    List<String> problems = new ArrayList<>();
    boolean answers = true;
    for (String session :
        Stream.of(names).filter(PendingQuestion.SESSION_ID.asMatchPredicate()).sorted().toList()) {
      try {
        String profile = notes.text(session);
        Optional<Shell.Output> output = Optional.empty();
        if (answers && !profile.isEmpty()) {
          output =
              machine
                  .shell()
                  .run(
                      Shell.Command.of("codex", "delete", "--force", session)
                          .with("CODEX_HOME", profile)
                          .within(Duration.ofSeconds(30)));
          // A Codex that hangs is waited for once, and not once for each session.
          answers = output.isPresent();
        }
        if (output.filter(Shell.Output::succeeded).isPresent()) {
          Files.delete(notes.file(session));
        } else {
          problems.add(
              "Codex may still hold a transcript, and the next pruning tries again; or with CODEX_HOME=%s run `codex delete %s`, and remove %s"
                  .formatted(profile, session, notes.file(session)));
        }
      } catch (IOException | SuccessorException e) {
        problems.add("cannot prune " + notes.file(session) + ": " + e.getMessage());
      }
    }
    // This does nothing while a note is left.
    boolean unused = notes.path().toFile().delete();
    return problems;
  }

  private RunFolder notes() {
    return new RunFolder(root.resolve(UNDELETED));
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
