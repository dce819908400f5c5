package dev.successor.core.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** Lends connections on which the schema exists and every statement commits durably by itself. */
interface Database extends AutoCloseable {
  /** Statements on one connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /** Runs some work, connecting first if need be. */
  <T> T use(Work<T> work) throws SQLException;

  /** Names the database for a message, with no password. */
  String name();

  @Override
  void close() throws SQLException;
}
