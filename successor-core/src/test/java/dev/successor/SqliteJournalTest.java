package dev.successor;

import static dev.successor.Rig.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.JournalContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteJournalTest extends JournalContract {
  private static final StreamId STREAM = new StreamId("test", "stream");

  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("my home?mode=ro#100%").resolve("journal.db");
  }

  @Override
  protected Journal journal() {
    return Journals.sqlite(file);
  }

  @Override
  protected Optional<Journal> reopenedJournal() {
    return Optional.of(journal());
  }

  @Test
  void journalsThatStartTogetherShareOneOwnerOnlyFile() throws IOException {
    List<Boolean> won = Together.run(8, unused -> appendFirst());

    assertThat(won).containsOnlyOnce(true);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void newerSchemaIsRefused() throws SQLException {
    appendFirst();
    try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement sql = other.createStatement()) {
      sql.execute("UPDATE successor_schema SET version = 2");
    }

    assertFails(ErrorCode.JOURNAL_FAILED, this::appendFirst)
        .hasMessageContainingAll("version 2", "upgrade Successor");
  }

  @Test
  void fileThatIsNoJournalIsNamedAndLeftAsItIs() throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "someone's notes");

    assertFails(ErrorCode.JOURNAL_FAILED, this::appendFirst)
        .hasMessageContainingAll(file.toString(), "not a database");
    assertThat(file).hasContent("someone's notes");
  }

  @Test
  void closedJournalStaysClosed() {
    Journal journal = journal();
    journal.length(STREAM);
    journal.close();

    assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.length(STREAM))
        .hasMessageContaining("closed");
  }

  private boolean appendFirst() {
    try (Journal journal = journal()) {
      return journal.append(STREAM, 0, new byte[] {1});
    }
  }
}
