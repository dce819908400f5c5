package dev.successor.core.jdbc;

import java.sql.SQLException;

/** Puts a connection back as it was. As a resource, its failure never hides an earlier one. */
interface Undo extends AutoCloseable {
  @Override
  void close() throws SQLException;
}
