package dev.successor;

import static java.util.Objects.requireNonNull;

import dev.successor.core.jdbc.JdbcJournal;
import dev.successor.spi.Journal;
import java.nio.file.Path;
import java.util.Properties;
import javax.sql.DataSource;

/**
 * The journals that come with Successor. Each connects on first use, makes its two tables if they
 * are missing, and refuses tables from a later release. Its maker closes it.
 */
public final class Journals {
  private Journals() {}

  /** Returns the journal in an owner-only SQLite file, which one machine's processes may share. */
  public static Journal sqlite(Path file) {
    return JdbcJournal.sqlite(file);
  }

  /**
   * Returns the journal in a PostgreSQL schema, which many hosts may share.
   *
   * @param pool lends a connection for each call, two a second for an idle run, and bounds its own
   *     wait for one. Each append is committed at once, so the connections must not be part of the
   *     host's transactions. Closing the journal leaves the pool open.
   */
  public static Journal postgres(DataSource pool) {
    return JdbcJournal.postgres(requireNonNull(pool));
  }

  /**
   * Returns the journal in a PostgreSQL schema, over one connection of its own, for a host that has
   * no pool. The host brings the driver. If the connection is lost, that call fails and the next
   * connects again.
   *
   * @param url such as {@code jdbc:postgresql://HOST/DATABASE?user=NAME}. One with a password is
   *     refused, since drivers quote URLs in their messages.
   * @param properties the driver's, such as {@code password}
   */
  public static Journal postgres(String url, Properties properties) {
    return JdbcJournal.postgres(url, properties);
  }
}
