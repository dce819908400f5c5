package dev.successor.testkit;

import dev.successor.spi.Journal;
import java.util.Optional;

class InMemoryJournalTest extends JournalContract {
  // Its store is the object itself, which is why it says that it is a double.
  private final Journal journal = InMemoryJournal.create();

  @Override
  protected Journal journal() {
    return journal;
  }

  @Override
  protected Optional<Journal> reopenedJournal() {
    return Optional.of(journal());
  }
}
