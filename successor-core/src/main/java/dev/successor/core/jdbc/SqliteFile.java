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

/** Connects to an owner-only file, which other processes may share, making it if need be. */
final class SqliteFile implements OneConnection.Connector {
  private static final int BUSY_TIMEOUT_MILLIS = 30_000;

  private final Path file;

  private SqliteFile(Path file) {
    this.file = file;
  }

  static Database at(Path file) {
    Path absolute = file.toAbsolutePath();
    return new OneConnection(absolute.toString(), new SqliteFile(absolute));
  }

  @Override
  public Connection connect() throws SQLException {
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

  private static Connection open(Path file) throws SQLException {
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // On macOS a plain fsync leaves the data in the drive's cache.
    config.enableFullSync(true);
    config.setGetGeneratedKeys(false);
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), config.toProperties());
  }
}
