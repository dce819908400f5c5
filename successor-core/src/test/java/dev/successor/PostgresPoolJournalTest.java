package dev.successor;

import static dev.successor.Rig.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.JournalContract;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

/** The contract, on connections whose every default is the wrong one for a journal. */
@NeedsPostgres
class PostgresPoolJournalTest extends JournalContract {
  private static final StreamId STREAM = new StreamId("test", "stream");

  @RegisterExtension final PostgresSchema schema = new PostgresSchema();

  @Override
  protected Journal journal() {
    return Journals.postgres(lending(this::awkwardConnection));
  }

  @Override
  protected Optional<Journal> reopenedJournal() {
    return Optional.of(journal());
  }

  @Test
  void appendWaitsForTheDiskEvenWhereTheServerWouldNot() {
    Journal journal = journal();
    journal.length(STREAM);
    schema.sql(
        "ALTER TABLE successor_entries ADD mode TEXT DEFAULT current_setting('synchronous_commit')");

    journal.append(STREAM, 0, new byte[] {1});

    assertThat(schema.sql("SELECT mode FROM successor_entries")).isEqualTo("on");
  }

  @Test
  void connectionGoesBackAsItCame() throws SQLException {
    try (Connection real = awkwardConnection()) {
      var kept =
          (Connection)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Connection.class},
                  (proxy, method, arguments) ->
                      method.getName().equals("close") ? null : method.invoke(real, arguments));

      Journals.postgres(lending(() -> kept)).append(STREAM, 0, new byte[] {1});

      assertThat(real.getAutoCommit()).isFalse();
      assertThat(real.getNetworkTimeout()).isZero();
      assertThat(real.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    }
  }

  @Test
  void poolsOwnMessageIsNeverQuoted() {
    Journal journal =
        Journals.postgres(
            lending(
                () -> {
                  throw new SQLException("cannot reach jdbc:postgresql:?password=marker", "08001");
                }));

    assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.length(STREAM))
        .hasMessageContaining("08001")
        .hasMessageNotContaining("marker");
  }

  @Test
  void anotherKindOfDatabaseIsNamed() {
    Journal journal = Journals.postgres(new SQLiteDataSource());

    assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.length(STREAM))
        .hasMessageContaining("it is SQLite, not PostgreSQL");
  }

  private Connection awkwardConnection() throws SQLException {
    PGSimpleDataSource source = schema.dataSource();
    source.setOptions("-c default_transaction_isolation=serializable -c synchronous_commit=off");
    Connection connection = source.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }

  private DataSource lending(Callable<Connection> connections) {
    return (DataSource)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> connections.call());
  }
}
