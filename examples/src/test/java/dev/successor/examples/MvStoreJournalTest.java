package dev.successor.examples;

import dev.successor.spi.Journal;
import dev.successor.testkit.JournalContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;

class MvStoreJournalTest extends JournalContract {
  @TempDir Path folder;

  @Override
  protected Journal journal() {
    return new MvStoreJournal(folder.resolve("journal.mv"));
  }

  @Override
  protected Optional<Journal> reopenedJournal() {
    try {
      Path copy = Files.copy(folder.resolve("journal.mv"), folder.resolve("copy.mv"));
      return Optional.of(new MvStoreJournal(copy));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected boolean allowsManyProcesses() {
    return false;
  }
}
