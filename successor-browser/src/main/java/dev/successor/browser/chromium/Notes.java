package dev.successor.browser.chromium;

import dev.successor.api.Note;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What has happened since the last observation, each thing once. Thread-safe. */
final class Notes {
  // Few enough that a page which repeats one thing cannot crowd out the others.
  private static final int MAX_OF_A_KIND = 3;

  private final Set<Note> pending = new LinkedHashSet<>();

  synchronized void add(Note.Kind kind, String text) {
    if (pending.stream().filter(note -> note.kind() == kind).count() < MAX_OF_A_KIND) {
      pending.add(Note.of(kind, text));
    }
  }

  synchronized List<Note> take() {
    List<Note> taken = List.copyOf(pending);
    pending.clear();
    return taken;
  }
}
