package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.browser.devtools.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The alerts, statuses and toasts that pages show, of which some no screenshot has. Thread-safe.
 */
final class Messages {
  private static final int MAX_KEPT = 400;

  private final Map<Key, Message> shown = new LinkedHashMap<>();
  private final Set<Key> pictured = new HashSet<>();
  private final Deque<Message> missed = new ArrayDeque<>();

  private record Key(String session, int world, String id) {}

  private record Message(String text, boolean isAlert) {}

  private void on(Signal signal) {
    String[] parts = signal.details().split(" ", 2);
    var key = new Key(signal.session(), signal.world(), parts[0]);
    switch (signal.kind()) {
      case "alert", "status" -> {
        if (parts.length > 1 && (shown.size() < MAX_KEPT || shown.containsKey(key))) {
          shown.put(key, new Message(parts[1], signal.kind().equals("alert")));
        }
      }
      case "gone" -> remove(key);
      default -> {}
    }
  }

  synchronized void on(Event event) {
    String session = event.session();
    // A document takes its messages with it.
    switch (event.method()) {
      case "Runtime.executionContextsCleared" -> removeAll(key -> key.session().equals(session));
      case "Runtime.executionContextDestroyed" -> {
        int world = event.params().path("executionContextId").asInt();
        removeAll(key -> key.session().equals(session) && key.world() == world);
      }
      case "Target.detachedFromTarget" ->
          removeAll(key -> key.session().equals(event.text("/sessionId")));
      default -> Signal.of(event).ifPresent(this::on);
    }
  }

  /** Returns what notes the missed messages, should the picture that is about to be taken count. */
  synchronized Consumer<Notes> beforePicture() {
    Set<Key> inPicture = Set.copyOf(shown.keySet());
    return notes -> report(inPicture, notes);
  }

  private synchronized void report(Set<Key> inPicture, Notes notes) {
    inPicture.stream().filter(shown::containsKey).forEach(pictured::add);
    List<Message> all = new ArrayList<>(missed);
    missed.clear();
    List<String> said = new ArrayList<>(shown.values().stream().map(Message::text).toList());
    // There is room for few. A toast says all that its parts do, and alerts matter most.
    List<Message> chosen = new ArrayList<>();
    for (Message message : all) {
      boolean isPart =
          all.stream()
              .anyMatch(o -> !o.text().equals(message.text()) && isWithin(message, o.text()));
      if (!isPart && said.stream().noneMatch(text -> isWithin(message, text))) {
        said.add(message.text());
        chosen.add(message);
      }
    }
    chosen.sort(Comparator.comparing(message -> !message.isAlert()));
    for (Message message : chosen) {
      notes.add(
          Note.Kind.MESSAGE_SHOWN, "The page showed a message that has gone: " + message.text());
    }
  }

  private static boolean isWithin(Message message, String text) {
    return (" " + text + " ").contains(" " + message.text() + " ");
  }

  private void removeAll(Predicate<Key> gone) {
    shown.keySet().stream().filter(gone).toList().forEach(this::remove);
  }

  private void remove(Key key) {
    Message message = shown.remove(key);
    if (message != null && !pictured.remove(key)) {
      if (missed.size() == MAX_KEPT) {
        missed.removeFirst();
      }
      missed.add(message);
    }
  }
}
