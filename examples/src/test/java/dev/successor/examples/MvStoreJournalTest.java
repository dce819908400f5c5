package dev.successor.examples;

import dev.successor.spi.Journal;
import dev.successor.testkit.JournalContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class MvStoreJournalTest extends JournalContract {
  @TempDir Path folder;

  @Override
  protected Journal journal() {
    return new MvStoreJournal(folder.resolve("journal.mv"));
  }
}
