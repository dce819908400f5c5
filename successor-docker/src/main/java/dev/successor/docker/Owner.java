package dev.successor.docker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.internal.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The process that made a container, as Linux names it.
 *
 * @param scope a digest of all that a PID and a start time are relative to: the machine, its boot,
 *     and the namespaces. Only a process of the same scope can tell whether the owner lives.
 * @param started clock ticks since boot, which tell the owner from a later process with its PID
 */
record Owner(String scope, long pid, long started) {
  /** The label of an owner that no other process can look for. */
  static final String UNKNOWN = "unknown";

  private static final Path PROC = Path.of("/proc");
  private static final Pattern LABEL = Pattern.compile("([0-9a-f]{32})/(\\d{1,18})/(\\d{1,18})");
  private static final int STATE_FIELD = 0;
  private static final int STARTED_FIELD = 19;

  enum Liveness {
    ALIVE,
    DEAD,
    UNKNOWN
  }

  /** Returns this process, unless the system gives no whole and true view of its processes. */
  static Optional<Owner> current() {
    long pid = ProcessHandle.current().pid();
    try {
      Path self = PROC.resolve("self");
      boolean ofAnotherNamespace = !link(self).equals(Long.toString(pid));
      if (ofAnotherNamespace || read(self.resolve("mounts")).contains("hidepid=")) {
        return Optional.empty();
      }
      Path time = self.resolve("ns/time");
      String scope =
          String.join(
              " ",
              read(PROC.resolve("sys/kernel/hostname")),
              read(PROC.resolve("sys/kernel/random/boot_id")),
              link(self.resolve("ns/pid")),
              Files.exists(time) ? link(time) : "");
      long started = Long.parseLong(status(pid)[STARTED_FIELD]);
      return Optional.of(new Owner(Sha256.of(scope).substring(0, 32), pid, started));
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  String label() {
    return scope + "/" + pid + "/" + started;
  }

  /** Tells what this process can see of the owner that a label names. */
  Liveness livenessOf(String label) {
    Matcher other = LABEL.matcher(label);
    if (!other.matches() || !other.group(1).equals(scope)) {
      return Liveness.UNKNOWN;
    }
    try {
      String[] status = status(Long.parseLong(other.group(2)));
      boolean zombie = status[STATE_FIELD].equals("Z");
      boolean same = status[STARTED_FIELD].equals(other.group(3));
      return same && !zombie ? Liveness.ALIVE : Liveness.DEAD;
    } catch (NoSuchFileException e) {
      return Liveness.DEAD;
    } catch (IOException e) {
      return Liveness.UNKNOWN;
    }
  }

  /** Returns the fields of {@code stat} after the program's name, which may hold anything. */
  private static String[] status(long pid) throws IOException {
    String line = read(PROC.resolve(pid + "/stat"));
    return line.substring(line.lastIndexOf(')') + 2).split(" ", -1);
  }

  private static String read(Path file) throws IOException {
    return Files.readString(file, ISO_8859_1);
  }

  private static String link(Path link) throws IOException {
    return Files.readSymbolicLink(link).toString();
  }
}
