package dev.successor;

import dev.successor.core.jdbc.JdbcJournal;
import dev.successor.spi.Journal;
import java.nio.file.Path;

/** The journals that come with Successor. Each connects on first use; its maker closes it. */
public final class Journals {
  private Journals() {}

  /** Returns the journal in an owner-only SQLite file, which one machine's processes may share. */
  public static Journal sqlite(Path file) {
    return JdbcJournal.sqlite(file);
  }
}
