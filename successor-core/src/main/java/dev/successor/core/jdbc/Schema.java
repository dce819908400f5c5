package dev.successor.core.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The journal's tables, and their version. */
final class Schema {
  private static final int VERSION = 1;

  private Schema() {}

  /** Creates what is missing, inside a transaction that keeps other creators out. */
  static void create(Statement sql, String serialKey, String bytes) throws SQLException {
    sql.execute("CREATE TABLE IF NOT EXISTS successor_schema (version INTEGER PRIMARY KEY)");
    sql.execute(
        "INSERT INTO successor_schema SELECT "
            + VERSION
            + " WHERE NOT EXISTS (SELECT 1 FROM successor_schema)");
    requireKnownVersion(sql);
    sql.execute(
        """
        CREATE TABLE IF NOT EXISTS successor_entries (
          id %s,
          kind TEXT NOT NULL,
          name TEXT NOT NULL,
          position BIGINT NOT NULL,
          entry %s NOT NULL,
          UNIQUE (kind, name, position))
        """
            .formatted(serialKey, bytes));
    sql.execute(
        "CREATE INDEX IF NOT EXISTS successor_streams"
            + " ON successor_entries (kind, id) WHERE position = 0");
  }

  /** Refuses tables that this release might misread or damage. */
  static void requireKnownVersion(Statement sql) throws SQLException {
    try (ResultSet row = sql.executeQuery("SELECT MAX(version) FROM successor_schema")) {
      int version = row.next() ? row.getInt(1) : 0;
      if (version != VERSION) {
        throw new SQLException(
            "its schema is version "
                + version
                + " and this release knows only version "
                + VERSION
                + "; upgrade Successor");
      }
    }
  }
}
