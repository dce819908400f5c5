package dev.successor.core.jdbc;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;

/** A journal in which the unique key on a stream's positions is the compare-and-set. */
public final class JdbcJournal implements Journal {
  private static final int TIMEOUT_SECONDS = 30;

  private static final String APPEND =
      """
      INSERT INTO successor_entries (kind, name, position, entry)
      SELECT ?, ?, ?, ?
      WHERE ? = (SELECT COALESCE(MAX(position) + 1, 0) FROM successor_entries
                 WHERE kind = ? AND name = ?)
      ON CONFLICT DO NOTHING
      """;
  private static final String READ =
      """
      SELECT entry FROM successor_entries
      WHERE kind = ? AND name = ? AND position >= ? ORDER BY position LIMIT ?
      """;
  private static final String LENGTH =
      "SELECT COALESCE(MAX(position) + 1, 0) FROM successor_entries WHERE kind = ? AND name = ?";
  private static final String STREAMS =
      """
      SELECT name FROM successor_entries
      WHERE kind = ? AND position = 0
        AND id < COALESCE((SELECT id FROM successor_entries
                           WHERE kind = ? AND name = ? AND position = 0), ?)
      ORDER BY id DESC LIMIT ?
      """;
  private static final String KINDS =
      "SELECT DISTINCT kind FROM successor_entries WHERE position = 0";

  private interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Database database;
  private final int timeoutSeconds;

  private JdbcJournal(Database database) {
    this(database, TIMEOUT_SECONDS);
  }

  JdbcJournal(Database database, int timeoutSeconds) {
    this.database = database;
    this.timeoutSeconds = timeoutSeconds;
  }

  /** Returns the journal in a SQLite file, which is created or opened on first use. */
  public static Journal sqlite(Path file) {
    return new JdbcJournal(new SqliteFile(file, TIMEOUT_SECONDS));
  }

  /** Returns the journal on PostgreSQL, through the host's connections. */
  public static Journal postgres(DataSource pool) {
    return new JdbcJournal(new PostgresDatabase(new HostPool(pool)));
  }

  /** Returns the journal on PostgreSQL, through a connection of its own. */
  public static Journal postgres(String url, Properties properties) {
    return new JdbcJournal(PostgresDatabase.at(url, properties));
  }

  @Override
  public boolean append(StreamId stream, long position, byte[] entry) {
    Object[] values = {
      stream.kind(), stream.name(), position, entry, position, stream.kind(), stream.name()
    };
    try {
      return database.change(
          connection -> {
            try (PreparedStatement insert = connection.prepareStatement(APPEND)) {
              bind(insert, values);
              return insert.executeUpdate() == 1;
            }
          });
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public List<byte[]> read(StreamId stream, long from, int limit) {
    return query(READ, row -> row.getBytes(1), stream.kind(), stream.name(), from, limit);
  }

  @Override
  public long length(StreamId stream) {
    return query(LENGTH, row -> row.getLong(1), stream.kind(), stream.name()).get(0);
  }

  @Override
  public List<StreamId> streams(String kind, Optional<StreamId> after, int limit) {
    String last = after.map(StreamId::name).orElse("");
    return query(
        STREAMS,
        row -> new StreamId(kind, row.getString(1)),
        kind,
        kind,
        last,
        Long.MAX_VALUE,
        limit);
  }

  @Override
  public List<String> kinds() {
    return query(KINDS, row -> row.getString(1));
  }

  @Override
  public void close() {
    try {
      database.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> List<T> query(String sql, Row<T> mapper, Object... values) {
    try {
      return database.use(connection -> query(connection, sql, mapper, values));
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> List<T> query(Connection connection, String sql, Row<T> mapper, Object[] values)
      throws SQLException {
    try (PreparedStatement select = connection.prepareStatement(sql)) {
      bind(select, values);
      List<T> rows = new ArrayList<>();
      try (ResultSet row = select.executeQuery()) {
        while (row.next()) {
          rows.add(mapper.read(row));
        }
      }
      return rows;
    }
  }

  private void bind(PreparedStatement statement, Object[] values) throws SQLException {
    statement.setQueryTimeout(timeoutSeconds);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  private SuccessorException failure(SQLException e) {
    return new SuccessorException(
        ErrorCode.JOURNAL_FAILED,
        "cannot use the journal " + database.name() + ": " + e.getMessage(),
        e);
  }
}
