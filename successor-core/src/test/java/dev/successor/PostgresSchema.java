package dev.successor;

import dev.successor.spi.Journal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.postgresql.ds.PGSimpleDataSource;

/** Gives each test an empty schema of its own on the real server. */
final class PostgresSchema implements BeforeEachCallback, AfterEachCallback {
  final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

  String url() {
    String server = System.getenv("SUCCESSOR_POSTGRES");
    return server + (server.contains("?") ? "&" : "?") + "currentSchema=" + name;
  }

  /** Returns a journal whose connection carries the schema's name, by which a test can find it. */
  Journal journal() {
    return Journals.postgres(url() + "&ApplicationName=" + name, new Properties());
  }

  PGSimpleDataSource dataSource() {
    var source = new PGSimpleDataSource();
    source.setUrl(url());
    return source;
  }

  /** Runs some SQL, and returns its first value if it has one. */
  String sql(String statements) {
    try (Connection connection = DriverManager.getConnection(url());
        Statement sql = connection.createStatement()) {
      if (!sql.execute(statements)) {
        return "";
      }
      try (ResultSet row = sql.getResultSet()) {
        return row.next() ? row.getString(1) : "";
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Has the server end the connections of this schema's journals, and no others. */
  void cutConnections() {
    sql(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = '%s'"
            .formatted(name));
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    sql("CREATE SCHEMA " + name);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    sql("DROP SCHEMA %s CASCADE; DROP ROLE IF EXISTS %<s".formatted(name));
  }
}
