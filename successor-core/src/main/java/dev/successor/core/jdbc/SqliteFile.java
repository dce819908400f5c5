package dev.successor.core.jdbc;

import dev.successor.core.storage.FileErrors;
import dev.successor.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** An owner-only file, which other processes may share. It is made if need be. */
final class SqliteFile implements Database {
  private final Path file;
  private final int timeoutSeconds;
  private final Database connection;

  /** Makes a database that waits so long for another's lock. */
  SqliteFile(Path file, int timeoutSeconds) {
    this.file = file.toAbsolutePath();
    this.timeoutSeconds = timeoutSeconds;
    this.connection = new OneConnection(this.file.toString(), this::connect);
  }

  @Override
  public <T> T use(Work<T> work) throws SQLException {
    try {
      return connection.use(work);
    } catch (SQLException e) {
      throw e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code ? locked(e) : e;
    }
  }

  @Override
  public String name() {
    return connection.name();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private SQLException locked(SQLException cause) {
    String holder = LockHolder.of(file).orElse("another process, perhaps a suspended one");
    return new SQLException(
        "after "
            + timeoutSeconds
            + " s it is still locked by "
            + holder
            + "; resume or end that process",
        cause);
  }

  private Connection connect() throws SQLException {
    try {
      if (!Files.exists(file)) {
        create();
      }
      // Even a reader makes files beside the journal, and SQLite does not say why it could not.
      file.getFileSystem().provider().checkAccess(folder(), AccessMode.WRITE);
    } catch (IOException e) {
      throw new SQLException(FileErrors.reason(e), e);
    }
    Connection opened = open(file);
    try (Statement sql = opened.createStatement()) {
      Schema.requireKnownVersion(sql);
      return opened;
    } catch (SQLException e) {
      opened.close();
      throw e;
    }
  }

  // SQLite does not wait its turn to switch a file to WAL, so processes that start together would
  // fail. Each builds a whole database aside instead, and the first to link its own into place
  // wins.
  private void create() throws IOException, SQLException {
    PrivateFiles.ensureFolder(folder());
    Path draft = Files.createTempFile(folder(), ".journal", null);
    try {
      try (Connection building = open(draft);
          Statement sql = building.createStatement()) {
        Schema.create(sql, "INTEGER PRIMARY KEY", "BLOB");
        try (ResultSet unused = sql.executeQuery("PRAGMA journal_mode = WAL")) {
          // The mode is stored in the file.
        }
      }
      PrivateFiles.publish(file, Files.readAllBytes(draft));
    } catch (FileAlreadyExistsException expected) {
      // Another process was first.
    } finally {
      Files.delete(draft);
    }
  }

  private Path folder() {
    return file.resolveSibling("").normalize();
  }

  private Connection open(Path file) throws SQLException {
    var config = new SQLiteConfig();
    config.setBusyTimeout(timeoutSeconds * 1000);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // On macOS a plain fsync leaves the data in the drive's cache.
    config.enableFullSync(true);
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), config.toProperties());
  }
}
