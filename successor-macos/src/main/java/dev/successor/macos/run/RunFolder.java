package dev.successor.macos.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonFile;
import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.macos.audit.CodexEvents;
import dev.successor.macos.audit.Conclusion;
import dev.successor.macos.audit.ForeignJson;
import dev.successor.macos.host.Machine;
import dev.successor.macos.setup.CheckReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The private folder that holds all of a subtask's content, and that pruning removes. */
public record RunFolder(Path path) {
  /** The first turn's prompt. */
  public static final String BRIEF = "brief.md";

  /** The report of the checks before the first turn. */
  public static final String PREFLIGHT = "preflight.json";

  static final String SUBTASK = "subtask.json";
  static final String SCHEMA = "reply-schema.json";
  static final String EVENTS = "events.jsonl";
  static final String STDERR = "stderr.txt";
  static final String REPLY = "reply.json";
  static final String RESULT = "result.json";
  static final String PENDING = "pending.json";
  static final String PROFILE = "codex-home.txt";
  static final String SHOTS = "shots";
  static final String GATE_RULES = "gate.json";
  static final String GATE_LOG = "gate.jsonl";
  static final Pattern NAME = Pattern.compile("\\d{8}-\\d{6}-[a-z0-9-]+");

  /** Makes a new folder, named for the time and the goal. */
  public static RunFolder create(Machine machine, Path root, String goal) {
    String words =
        goal.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceFirst("^-", "");
    String slug = Text.bounded(words, 40).replaceFirst("-$", "");
    String name = machine.stamp() + "-" + (slug.isEmpty() ? "task" : slug);
    try {
      PrivateFiles.ensureFolder(root);
      for (int n = 1; ; n++) {
        Path path = root.resolve(n == 1 ? name : name + "-" + n);
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
          PrivateFiles.createFolder(path);
          var folder = new RunFolder(path);
          folder.write(PROFILE, machine.codexHome().toString());
          return folder;
        }
      }
    } catch (IOException e) {
      throw FileErrors.cannot("create a run's folder in", root, e);
    }
  }

  Path file(String name) {
    return path.resolve(name);
  }

  boolean has(String name) {
    return Files.exists(file(name));
  }

  /** Writes a file whole, in place of any that is there. */
  public void write(String name, String text) {
    write(name, text.getBytes(UTF_8));
  }

  /** Writes a preflight's report, and returns the block that its problems come to. */
  public Optional<Conclusion> keepPreflight(String name, CheckReport report) {
    write(name, report.toJson());
    return report.problems().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Conclusion.blocked(
                "preflight found problems: " + String.join(" | ", report.problems())));
  }

  /** Writes a file for people and programs to read, and returns its hash. */
  String write(String name, JsonObject json) {
    String text = ForeignJson.parse(json.toString()).toPrettyString() + "\n";
    write(name, text);
    return Sha256.of(text);
  }

  void write(String name, byte[] bytes) {
    try {
      PrivateFiles.ensureFolder(file(name).resolveSibling(".").normalize());
      PrivateFiles.replace(file(name), out -> out.write(bytes));
    } catch (IOException e) {
      throw FileErrors.cannot("write", file(name), e);
    }
  }

  <T> T read(String name, Function<JsonObject, T> interpreter) {
    return JsonFile.read(file(name), interpreter);
  }

  /** Returns a file's bytes from an offset on, which are none if there is no such file. */
  byte[] bytes(String name, long offset) {
    try (InputStream in = Files.newInputStream(file(name))) {
      in.skipNBytes(offset);
      return in.readNBytes(CodexEvents.MAX_BYTES);
    } catch (NoSuchFileException none) {
      return new byte[0];
    } catch (IOException e) {
      throw FileErrors.cannot("read", file(name), e);
    }
  }

  String text(String name) {
    return ForeignJson.decode(bytes(name, 0));
  }

  long size(String name) {
    return file(name).toFile().length();
  }

  /** Gives a file another name, if it exists. */
  void rename(String name, String newName) {
    try {
      if (has(name)) {
        Files.move(file(name), file(newName), StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("rename", file(name), e);
    }
  }
}
