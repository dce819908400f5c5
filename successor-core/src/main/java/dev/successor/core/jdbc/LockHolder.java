package dev.successor.core.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds who holds a write lock on a SQLite file, where Linux tells. It never opens the file, since
 * closing it again would drop this process's own locks.
 */
final class LockHolder {
  // A waiter's line has an arrow before POSIX, and so does not match.
  private static final Pattern WRITE_LOCK =
      Pattern.compile("\\d+: POSIX +ADVISORY +WRITE +([1-9]\\d*) (\\S+) ");

  private LockHolder() {}

  /** Returns words such as {@code process 4021 (java), which is suspended}. */
  static Optional<String> of(Path database) {
    try {
      Path file = database.toRealPath();
      Path index = Path.of(file + "-shm");
      String fileKey = key(file);
      String indexKey = Files.exists(index) ? key(index) : fileKey;
      for (String line : Files.readAllLines(Path.of("/proc/locks"), ISO_8859_1)) {
        Matcher lock = WRITE_LOCK.matcher(line);
        if (lock.lookingAt() && (lock.group(2).equals(fileKey) || lock.group(2).equals(indexKey))) {
          return Optional.of(describe(lock.group(1)));
        }
      }
      return Optional.empty();
    } catch (IOException | UnsupportedOperationException notLinux) {
      return Optional.empty();
    }
  }

  /** Names a file as the kernel's list does: its device's two numbers, and its inode. */
  private static String key(Path file) throws IOException {
    long device = (Long) Files.getAttribute(file, "unix:dev");
    long major = (device >> 8) & 0xfff;
    long minor = (device & 0xff) | ((device >> 12) & 0xfff00);
    long inode = (Long) Files.getAttribute(file, "unix:ino");
    return String.format(Locale.ROOT, "%02x:%02x:%d", major, minor, inode);
  }

  /** Gives the program's name but not its arguments, which may hold secrets. */
  private static String describe(String pid) throws IOException {
    String status = Files.readString(Path.of("/proc", pid, "stat"), ISO_8859_1);
    int nameEnd = status.lastIndexOf(')');
    String name = Text.oneLine(status.substring(status.indexOf('(') + 1, nameEnd));
    boolean suspended = Character.toUpperCase(status.charAt(nameEnd + 2)) == 'T';
    return "process " + pid + " (" + name + ")" + (suspended ? ", which is suspended" : "");
  }
}
