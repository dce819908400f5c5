package dev.successor;

import static dev.successor.Rig.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.JournalContract;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsPostgres
class PostgresJournalTest extends JournalContract {
  private static final StreamId STREAM = new StreamId("test", "stream");
  private static final byte[] ENTRY = {1};

  @RegisterExtension final PostgresSchema schema = new PostgresSchema();

  @Override
  protected Journal journal() {
    return schema.journal();
  }

  @Override
  protected Optional<Journal> reopenedJournal() {
    return Optional.of(journal());
  }

  @Test
  void hostsThatStartTogetherMakeTheTablesOnce() {
    assertThat(Together.run(8, unused -> appendFirst())).containsOnlyOnce(true);
  }

  @Test
  void newerSchemaIsRefusedAndLeftAsItIs() {
    schema.sql("CREATE TABLE successor_schema AS SELECT 2 AS version");

    assertFails(ErrorCode.JOURNAL_FAILED, this::appendFirst)
        .hasMessageContainingAll("version 2", "upgrade Successor");
    assertThat(schema.sql("SELECT to_regclass('successor_entries')")).isNull();
  }

  @Test
  void misspeltSchemaIsNamedAsTheCause() {
    try (Journal journal = Journals.postgres(schema.url() + "x", new Properties())) {
      assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.length(STREAM))
          .hasMessageContaining("schema does not exist");
    }
  }

  @Test
  void roleThatMayOnlySelectAndInsertIsEnough() {
    appendFirst();
    schema.sql(
        """
        CREATE ROLE %s;
        GRANT USAGE ON SCHEMA %<s TO %<s;
        GRANT SELECT ON successor_schema TO %<s;
        GRANT SELECT, INSERT ON successor_entries TO %<s
        """
            .formatted(schema.name));
    var asRole = new Properties();
    asRole.setProperty("options", "-c role=" + schema.name);

    try (Journal journal = Journals.postgres(schema.url(), asRole)) {
      assertThat(journal.append(STREAM, 1, ENTRY)).isTrue();

      schema.sql("REVOKE INSERT ON successor_entries FROM " + schema.name);
      assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.append(STREAM, 2, ENTRY))
          .hasMessageContaining("permission denied");
      assertThat(journal.length(STREAM)).isEqualTo(2);
    }
  }

  @Test
  void lostConnectionFailsOneCallWhichIsNotRetried() {
    try (Journal journal = journal()) {
      journal.append(STREAM, 0, ENTRY);
      schema.cutConnections();

      assertFails(ErrorCode.JOURNAL_FAILED, () -> journal.append(STREAM, 1, ENTRY));
      assertThat(journal.length(STREAM)).isEqualTo(1);
    }
  }

  private boolean appendFirst() {
    try (Journal journal = journal()) {
      return journal.append(STREAM, 0, ENTRY);
    }
  }
}
