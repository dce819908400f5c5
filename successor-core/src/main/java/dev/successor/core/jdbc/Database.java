package dev.successor.core.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** Lends connections on which every statement commits by itself. */
interface Database extends AutoCloseable {
  /** Statements on one connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /** Runs some work, connecting first if need be. */
  <T> T use(Work<T> work) throws SQLException;

  /** Runs some work whose changes are on disk when this returns. */
  default <T> T change(Work<T> work) throws SQLException {
    return use(work);
  }

  /** Names the database for a message, with no password. */
  String name();

  @Override
  void close() throws SQLException;
}
