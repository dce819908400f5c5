package dev.successor.browser.chromium;

import dev.successor.api.Note;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What has happened since the last observation, each thing once. Thread-safe. */
final class Notes {
  // Few enough that a page which repeats one thing cannot crowd out the others.
  private static final int MAX_OF_A_KIND = 5;

  private final Map<Topic, Note> pending = new LinkedHashMap<>();

  private record Topic(Note.Kind kind, String name) {}

  void add(Note.Kind kind, String text) {
    add(kind, text, text);
  }

  /** Adds a note unless there is one on its topic. */
  synchronized void add(Note.Kind kind, String topic, String text) {
    if (pending.keySet().stream().filter(each -> each.kind() == kind).count() < MAX_OF_A_KIND) {
      pending.putIfAbsent(new Topic(kind, topic), Note.of(kind, text));
    }
  }

  synchronized boolean has(Note.Kind kind) {
    return pending.keySet().stream().anyMatch(each -> each.kind() == kind);
  }

  synchronized List<Note> take() {
    List<Note> taken = List.copyOf(pending.values());
    pending.clear();
    return taken;
  }
}
