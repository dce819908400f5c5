package dev.successor.core.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SqliteLockTest {
  private static final StreamId STREAM = new StreamId("test", "stream");

  /** Holds a journal's write lock until it is killed. */
  static final class Holder {
    public static void main(String[] arguments) throws Exception {
      try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + arguments[0]);
          Statement sql = connection.createStatement()) {
        sql.execute("BEGIN IMMEDIATE");
        System.out.println("locked");
        System.in.readAllBytes();
      }
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's list of locks")
  void suspendedHolderIsNamedAndTheJournalWorksOnceItHasGone(@TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("journal.db");
    try (Journal journal = new JdbcJournal(new SqliteFile(file, 1), 1)) {
      assertThat(journal.length(STREAM)).isZero();
      Process holder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Djava.io.tmpdir=" + folder,
                  "--class-path=" + System.getProperty("java.class.path"),
                  Holder.class.getName(),
                  file.toString())
              .start();
      try {
        assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("locked");
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + holder.pid()).start().waitFor())
            .isZero();

        assertThatThrownBy(() -> journal.append(STREAM, 0, new byte[] {1}))
            .hasFieldOrPropertyWithValue("code", ErrorCode.JOURNAL_FAILED)
            .hasMessageContainingAll(
                file.toString(),
                "locked by process " + holder.pid() + " (java), which is suspended");
      } finally {
        holder.destroyForcibly().waitFor();
      }
      assertThat(journal.append(STREAM, 0, new byte[] {1})).isTrue();
    }
  }
}
