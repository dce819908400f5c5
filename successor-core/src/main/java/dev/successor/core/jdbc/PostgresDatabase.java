package dev.successor.core.jdbc;

import dev.successor.internal.Require;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Pattern;

/** The journal's tables on PostgreSQL, where no default of the server's may weaken an append. */
final class PostgresDatabase implements Database {
  /** How long a server may be silent: a little past the time at which a query is cancelled. */
  static final int SILENCE_SECONDS = 35;

  private static final int MAX_URL = 4000;
  private static final Pattern URL =
      Pattern.compile("jdbc:postgresql://[^/?@\\s]+/[^/?\\s]*(\\?\\S*)?");
  private static final Pattern PASSWORD = Pattern.compile("(?i)password=|^[^?]*@");

  // At a stricter level, losing a race would be an error. Both settings end with the transaction.
  private static final String BEGIN =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
      SELECT set_config('synchronous_commit', 'on', true)
      WHERE current_setting('synchronous_commit') = 'off'
      """;

  private final Database connections;
  private volatile boolean hasSchema;

  PostgresDatabase(Database connections) {
    this.connections = connections;
  }

  /** Returns the database at a URL, which no refusal quotes: it may hold a password. */
  static Database at(String typedUrl, Properties given) {
    String url = typedUrl.strip();
    Require.that(url.length() <= MAX_URL, "the journal's URL is longer than 4,000 characters");
    Require.that(
        !PASSWORD.matcher(url).find(),
        "the journal's URL must hold no password, and name its user as ?user=NAME; give the"
            + " password apart (SUCCESSOR_JOURNAL_PASSWORD)");
    Require.that(
        URL.matcher(url).matches(),
        "the journal's URL must be like jdbc:postgresql://HOST:PORT/DATABASE?user=NAME");
    var properties = new Properties();
    properties.setProperty("ApplicationName", "successor");
    properties.setProperty("socketTimeout", String.valueOf(SILENCE_SECONDS));
    given.stringPropertyNames().forEach(name -> properties.put(name, given.getProperty(name)));
    return new PostgresDatabase(
        new OneConnection(
            url.replaceFirst("\\?.*", ""), () -> DriverManager.getConnection(url, properties)));
  }

  @Override
  public <T> T use(Work<T> work) throws SQLException {
    return connections.use(
        connection -> {
          if (!hasSchema) {
            requirePostgres(connection);
            hasSchema = inTransaction(connection, PostgresDatabase::ensureSchema);
          }
          return work.on(connection);
        });
  }

  @Override
  public <T> T change(Work<T> work) throws SQLException {
    return use(connection -> inTransaction(connection, work));
  }

  @Override
  public String name() {
    return connections.name();
  }

  @Override
  public void close() throws SQLException {
    connections.close();
  }

  private static void requirePostgres(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    if (!product.equals("PostgreSQL")) {
      throw new SQLException("it is " + product + ", not PostgreSQL");
    }
  }

  private static <T> T inTransaction(Connection connection, Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    try (Undo unused =
            () -> {
              connection.rollback();
              connection.setAutoCommit(true);
            };
        Statement sql = connection.createStatement()) {
      sql.execute(BEGIN);
      T result = work.on(connection);
      connection.commit();
      return result;
    }
  }

  // Tables that exist are only read, so a host's role needs no more than SELECT and INSERT.
  private static boolean ensureSchema(Connection connection) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      if (isTrue(sql, "SELECT to_regclass('successor_schema') IS NULL")) {
        if (isTrue(sql, "SELECT current_schema() IS NULL")) {
          throw new SQLException("the connection's schema does not exist, or its user lacks USAGE");
        }
        sql.execute("SELECT pg_advisory_xact_lock(hashtext('successor_schema'))");
        Schema.create(sql, "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", "BYTEA");
      }
      Schema.requireKnownVersion(sql);
      return true;
    }
  }

  private static boolean isTrue(Statement sql, String question) throws SQLException {
    try (ResultSet row = sql.executeQuery(question)) {
      return row.next() && row.getBoolean(1);
    }
  }
}
