package dev.successor.core.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A connection that callers take turns on. It is made on first use, and again once it is lost. */
final class OneConnection implements Database {
  interface Connector {
    Connection connect() throws SQLException;
  }

  private final String name;
  private final Connector connector;
  private @Nullable Connection connection;
  private boolean closed;

  OneConnection(String name, Connector connector) {
    this.name = name;
    this.connector = connector;
  }

  @Override
  public synchronized <T> T use(Work<T> work) throws SQLException {
    if (closed) {
      throw new SQLException("it is closed");
    }
    if (connection == null || connection.isClosed()) {
      connection = connector.connect();
    }
    return work.on(connection);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public synchronized void close() throws SQLException {
    closed = true;
    if (connection != null) {
      connection.close();
    }
  }
}
