package dev.successor.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps one copy of SQLite's native library in the user's cache. The driver would unpack another
 * into the temporary folder for each process, and leave it there after a kill or a Ctrl-C.
 */
final class SqliteLibrary {
  private static final String PATH_PROPERTY = "org.sqlite.lib.path";

  private SqliteLibrary() {}

  /** Points the driver at the copy, unless it has been pointed somewhere already. */
  static synchronized void keepIn(Path cache) {
    if (System.getProperty(PATH_PROPERTY) != null) {
      return;
    }
    String name = LibraryLoaderUtil.getNativeLibName();
    String resources = LibraryLoaderUtil.getNativeLibResourcePath();
    // Machines of different kinds may share a home.
    String platform = resources.replace("/org/sqlite/native", "").replace('/', '-');
    Path folder = cache.resolve("sqlite-" + SQLiteJDBCLoader.getVersion() + platform);
    try (InputStream packaged =
        SQLiteJDBCLoader.class.getResourceAsStream(resources + "/" + name)) {
      if (packaged != null && makePrivate(folder)) {
        store(folder.resolve(name), packaged.readAllBytes());
        System.setProperty(PATH_PROPERTY, folder.toAbsolutePath().toString());
      }
    } catch (IOException | UnsupportedOperationException noCache) {
      // The driver unpacks its own copy, so a read-only home stops nothing.
    }
  }

  /** Code is loaded from the folder, so it must be this user's alone. */
  private static boolean makePrivate(Path folder) throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
    return Files.getOwner(folder).getName().equals(System.getProperty("user.name"))
        && Files.getPosixFilePermissions(folder).equals(ownerOnly);
  }

  private static void store(Path file, byte[] library) throws IOException {
    if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), library)) {
      return;
    }
    Path draft = Files.createTempFile(file.getParent(), "draft", null);
    try {
      Files.move(Files.write(draft, library), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
