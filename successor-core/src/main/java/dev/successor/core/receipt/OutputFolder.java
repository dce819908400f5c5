package dev.successor.core.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Require;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The files of one run. Each is owner-only, and on disk before any event names it. */
public final class OutputFolder {
  /** The run's ID and permit. */
  public static final String RUN = "run.json";

  /** The task with its defaults. */
  public static final String TASK = "task.json";

  /** What {@code worker_sha256} is the hash of. */
  public static final String MANIFEST = "manifest.json";

  /** The handoff, if the task came in one. */
  public static final String HANDOFF = "handoff.json";

  /** The page's text when completion was claimed. */
  public static final String VISIBLE_TEXT = "visible-text.txt";

  /** The value that the model gave, in a run that has a result schema. */
  public static final String RESULT = "result.json";

  /** The run's journal entries, one a line. */
  public static final String EVENTS = "events.jsonl";

  /** The final record. */
  public static final String RECEIPT = "receipt.json";

  /** The final record in its envelope. */
  public static final String SIGNED_RECEIPT = "signed-receipt.json";

  /** The key that claims to have signed, which is no reason to trust it. */
  public static final String SOURCE_KEY = "source-key.txt";

  /** The answer to a handoff. */
  public static final String RETURN = "computer-return.json";

  /** The folder of the downloads that were kept. */
  public static final String DOWNLOADS = "downloads";

  /** Says that the other files were removed on purpose. */
  public static final String PRUNED = "pruned.txt";

  private final Path path;

  private OutputFolder(Path path) {
    this.path = path;
  }

  /** Makes a new folder. One that exists is refused, so that no evidence is ever overwritten. */
  public static OutputFolder create(Path path) {
    Path folder = path.toAbsolutePath().normalize();
    try {
      if (folder.getParent() != null) {
        PrivateFiles.ensureFolder(folder.getParent());
      }
      PrivateFiles.createFolder(folder);
      return new OutputFolder(folder);
    } catch (FileAlreadyExistsException e) {
      throw Require.invalid(e.getFile() + " already exists; the output must be a new folder");
    } catch (IOException e) {
      throw FileErrors.cannot("create the output folder", folder, e);
    }
  }

  /** Returns the folder of an earlier run, making it again if it was lost. */
  public static OutputFolder reopen(Path path) {
    try {
      PrivateFiles.ensureFolder(path);
      return new OutputFolder(path);
    } catch (IOException e) {
      throw FileErrors.cannot("create the output folder", path, e);
    }
  }

  /** Removes the parts of files that the run's process was writing when it died. */
  public void removeDrafts() {
    try {
      PrivateFiles.removeDrafts(path);
      PrivateFiles.removeDrafts(path.resolve(DOWNLOADS));
    } catch (IOException e) {
      throw FileErrors.cannot("remove an unfinished file from", path, e);
    }
  }

  /** Returns the name of a screenshot; number 0 is the first view. */
  public static String screenshotName(int number) {
    return String.format(Locale.ROOT, "screen-%03d.png", number);
  }

  /** Returns the absolute path. */
  public Path path() {
    return path;
  }

  /** Adds a file of canonical JSON. */
  public void add(String name, JsonObject json) {
    add(name, CanonicalJson.bytes(json));
  }

  /** Adds a file that must not exist yet. */
  public void add(String name, byte[] bytes) {
    try {
      PrivateFiles.create(path.resolve(name), bytes);
    } catch (IOException e) {
      throw FileErrors.cannot("write", path.resolve(name), e);
    }
  }

  /** Writes {@link #RUN}, which others may be watching for and so appears whole. */
  public void announce(JsonObject record) {
    replace(
        RUN,
        JsonObject.builder()
            .put("commitment", record.string("commitment"))
            .put("run_id", record.string("run_id"))
            .build());
  }

  /** Removes a folder whose run was refused before it started. */
  public void discard(SuccessorException refusal) {
    try {
      for (String name : List.of(TASK, MANIFEST, HANDOFF)) {
        Files.deleteIfExists(path.resolve(name));
      }
      Files.delete(path);
    } catch (IOException e) {
      refusal.addSuppressed(e);
    }
  }

  /** Writes a file that is derived from the journal, and that recovery may write again. */
  public void replace(String name, PrivateFiles.Content content) {
    try {
      PrivateFiles.replace(path.resolve(name), content);
    } catch (IOException e) {
      throw FileErrors.cannot("write", path.resolve(name), e);
    }
  }

  void replace(String name, JsonObject json) {
    replace(name, out -> out.write(CanonicalJson.bytes(json)));
  }

  String readText(String name) {
    try {
      return Files.readString(path.resolve(name), UTF_8);
    } catch (IOException e) {
      throw FileErrors.cannot("read", path.resolve(name), e);
    }
  }
}
