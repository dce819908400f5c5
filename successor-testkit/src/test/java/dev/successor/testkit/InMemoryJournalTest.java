package dev.successor.testkit;

import dev.successor.spi.Journal;

class InMemoryJournalTest extends JournalContract {
  @Override
  protected Journal journal() {
    return InMemoryJournal.create();
  }
}
