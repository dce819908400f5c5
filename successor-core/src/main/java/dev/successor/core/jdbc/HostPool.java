package dev.successor.core.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The host's connections, each borrowed for one call and handed back as it came. */
final class HostPool implements Database {
  private final DataSource pool;

  HostPool(DataSource pool) {
    this.pool = pool;
  }

  @Override
  public <T> T use(Work<T> work) throws SQLException {
    try (Connection connection = borrow()) {
      boolean autoCommit = connection.getAutoCommit();
      int timeout = connection.getNetworkTimeout();
      try (Undo unused =
          () -> {
            connection.setAutoCommit(autoCommit);
            connection.setNetworkTimeout(Runnable::run, timeout);
          }) {
        connection.setNetworkTimeout(Runnable::run, PostgresDatabase.SILENCE_SECONDS * 1000);
        connection.setAutoCommit(true);
        return work.on(connection);
      }
    }
  }

  @Override
  public String name() {
    return "in the host's data source";
  }

  @Override
  public void close() {}

  private Connection borrow() throws SQLException {
    try {
      return pool.getConnection();
    } catch (SQLException e) {
      // A pool's message may quote a URL with its password, and ours can end up in a receipt.
      throw new SQLException("it gave no connection (SQLSTATE " + e.getSQLState() + ")", e);
    }
  }
}
