package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.spi.Journal;
import dev.successor.spi.StreamId;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Damages the rows of a real journal, which here is SQLite's. */
class JournalVerificationTest extends RiggedTest {
  private record Row(long id, String kind, String name, long position, String entry) {
    String stream() {
      return kind + "/" + name;
    }
  }

  private Outcome reconciled;
  private Outcome latest;
  private Connection database;

  @BeforeEach
  void fillJournal() throws SQLException {
    reconciled = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE);
    rig.successor.reconcile(reconciled.runId(), reconciled.digest(), "looked");
    latest = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE);
    rig.successor.pause();
    rig.successor.unpause();
    Logbook notes = rig.successor.logbook("notes");
    assertThat(
            notes
                .start("first", "opened", JsonObject.empty())
                .flatMap(entry -> notes.append(entry, "reviewed", JsonObject.empty()))
                .flatMap(entry -> notes.append(entry, "closed", JsonObject.empty())))
        .isPresent();
    database = connect();
  }

  Journal openJournal() {
    return Journals.sqlite(rig.home().resolve("journal.db"));
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + rig.home().resolve("journal.db"));
  }

  @AfterEach
  void closeDatabase() throws SQLException {
    database.close();
  }

  @Test
  void anIntactJournalIsReadToItsLastRow() throws SQLException {
    JournalVerification verified = verify(reconciled.folder(), latest.folder());

    assertThat(verified.events()).isEqualTo(rows().size());
    assertThat(verified.streams()).isEqualTo(rows().stream().map(Row::stream).distinct().count());
    assertThat(verified.unchecked()).isEmpty();
    assertThat(verified.toJson().strings("cannot_detect")).isNotEmpty();
  }

  @Test
  void anEditOfAnyEventIsFound() throws SQLException {
    var random = new Random(1);
    for (Row row : rows()) {
      byte[] flipped = row.entry().getBytes(UTF_8);
      flipped[random.nextInt(flipped.length)] ^= (byte) 1;
      String backdated = row.entry().replace("\"at\":\"2", "\"at\":\"1");
      for (String edited : List.of(new String(flipped, UTF_8), backdated, row.entry() + " ")) {
        store(row, edited);
        refusal().hasMessageContaining("event " + row.position() + " of " + row.stream());
      }
      store(row, row.entry());
    }
  }

  @Test
  void anySwapOfNeighborsIsFound() throws SQLException {
    List<Row> rows = rows();
    for (int i = 1; i < rows.size(); i++) {
      Row first = rows.get(i - 1);
      Row second = rows.get(i);
      store(first, second.entry());
      store(second, first.entry());
      refusal().hasMessageContainingAll(first.stream(), second.stream(), "moved or removed");
      store(first, first.entry());
      store(second, second.entry());
    }
  }

  @Test
  void theRemovalOfAnEventThatOthersFollowIsFound() throws SQLException {
    List<Row> rows = rows();
    for (Row row : rows) {
      boolean unlistsItsStream = row.kind().startsWith("host-") && row.position() == 0;
      if (!unlistsItsStream
          && rows.stream()
              .anyMatch(next -> next.stream().equals(row.stream()) && next.id() > row.id())) {
        sql("DELETE FROM successor_entries WHERE id = ?", row.id());
        refusal().hasMessageContaining(row.stream());
        store(row, row.entry());
      }
    }
  }

  @Test
  void aTruncatedRunIsFoundOnlyGivenItsReceipt() throws SQLException {
    truncate(latest, 3);

    assertThat(verify().unchecked()).isEmpty();
    refusal(latest.folder().resolve("signed-receipt.json"))
        .hasMessageContaining("run/" + latest.runId() + ": truncated");
    truncate(latest, 0);
    refusal(latest.folder()).hasMessageContaining("run/" + latest.runId() + ": removed");
  }

  @Test
  void aReconciledRunNeedsNoReceipt() throws SQLException {
    truncate(reconciled, 3);

    refusal().hasMessageContaining("the event that its reconciliation quotes");
  }

  @Test
  void aGuardThatWasCutToReopenItsPermitIsFound() throws SQLException {
    sql("DELETE FROM successor_entries WHERE kind = 'guard' AND position = 2");

    refusal().hasMessageContaining("lacks the claim of run " + latest.runId());
  }

  @Test
  void anActionIdThatWasRemovedToRunAgainIsFound() throws SQLException {
    try (Journal journal = openJournal();
        var governed =
            new Rig(folder, host -> host.journal(journal).authority(new RiggedAuthority()));
        Session session = governed.open(Rig.task())) {
      session.act(Rig.CLICK);
      governed.successor.actionGateway(session, Rig.CLICK).execute("order-1");
    }
    assertThat(verify().unchecked()).isEmpty();

    sql("DELETE FROM successor_entries WHERE kind = 'action'");

    refusal().hasMessageContaining("action/order-1: removed");
  }

  @Test
  void aReceiptFromBeforeARecoveryStillFits() throws IOException {
    rig.computer.onRemove =
        () -> {
          throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "still there");
        };
    Outcome quarantined = rig.run(Rig.task().maxTurns(2), Rig.DONE);
    Path earlier =
        Files.copy(quarantined.folder().resolve("signed-receipt.json"), folder.resolve("earlier"));
    rig.computer.onRemove = () -> {};
    rig.successor.recover(quarantined.runId());

    assertThat(verify(earlier, quarantined.folder()).toJson().integer("receipts")).isEqualTo(2);
  }

  @Test
  void aStrangerMayPauseAndNothingElse() {
    var stranger = new EnvelopeSigner(ThrowawaySigner.create());
    try (Journal journal = openJournal()) {
      var ledger = Rig.writer(journal, stranger);
      var pause = new StreamId("control", "pause");
      var paused = ledger.appendStop(ledger.last(pause).orElseThrow().head(), "paused");
      assertThat(verify().unchecked()).singleElement().asString().contains("1 stops");

      ledger.append(paused.orElseThrow().head(), "unpaused", JsonObject.empty());
    }

    refusal().hasMessageContaining(stranger.key() + ", which is not a trusted key");
    Verifier both = Verifier.trusting(rig.successor.publicKey(), stranger.key().hex());
    assertThat(rig.successor.verifyJournal(both, List.of()).unchecked()).isEmpty();
  }

  @Test
  void pruningLeavesEveryRowAndEveryWitness() throws SQLException {
    List<Row> before = rows();
    Path packs = folder.resolve("packs");

    assertThat(rig.successor.pruning(Duration.ZERO).packingInto(packs).run().pruned()).hasSize(2);

    assertThat(rows()).isEqualTo(before);
    Path pack = packs.resolve(latest.runId() + ".zip");
    assertThat(verify(reconciled.folder(), latest.folder(), pack).unchecked()).isEmpty();
    truncate(latest, 3);
    refusal(latest.folder()).hasMessageContaining("truncated");
    refusal(pack).hasMessageContaining("truncated");
  }

  @Test
  void anEmptyJournalDoesNotPass() throws SQLException {
    sql("DELETE FROM successor_entries");

    Rig.assertFails(ErrorCode.NOT_FOUND, this::verify).hasMessageContaining("empty");
  }

  private JournalVerification verify(Path... receipts) {
    return rig.successor.verifyJournal(
        Verifier.trusting(rig.successor.publicKey()), List.of(receipts));
  }

  private AbstractThrowableAssert<?, ?> refusal(Path... receipts) {
    return Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verify(receipts));
  }

  private void truncate(Outcome run, int length) throws SQLException {
    sql("DELETE FROM successor_entries WHERE name = ? AND position >= ?", run.runId(), length);
  }

  private void store(Row row, String entry) throws SQLException {
    sql(
        "INSERT INTO successor_entries (id, kind, name, position, entry) VALUES (?, ?, ?, ?, ?)"
            + " ON CONFLICT (id) DO UPDATE SET entry = excluded.entry",
        row.id(),
        row.kind(),
        row.name(),
        row.position(),
        entry.getBytes(UTF_8));
  }

  private List<Row> rows() throws SQLException {
    List<Row> rows = new ArrayList<>();
    try (PreparedStatement select =
            database.prepareStatement(
                "SELECT id, kind, name, position, entry FROM successor_entries ORDER BY id");
        ResultSet row = select.executeQuery()) {
      while (row.next()) {
        String entry = new String(row.getBytes(5), UTF_8);
        rows.add(
            new Row(row.getLong(1), row.getString(2), row.getString(3), row.getLong(4), entry));
      }
    }
    return rows;
  }

  private void sql(String statement, Object... values) throws SQLException {
    try (PreparedStatement update = database.prepareStatement(statement)) {
      for (int i = 0; i < values.length; i++) {
        update.setObject(i + 1, values[i]);
      }
      assertThat(update.executeUpdate()).isPositive();
    }
  }
}
