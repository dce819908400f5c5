package dev.successor.browser.chromium;

import static java.util.stream.Collectors.joining;

import dev.successor.api.LentFile;
import dev.successor.api.Note;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The page's requests for a file. Each is refused, unless an upload awaits it. Thread-safe. */
final class FileChooser {
  /** A chooser that is open for an input, which DevTools knows by a number. */
  record Opened(String frame, int node) {}

  private final Notes notes;
  private final List<LentFile> files;
  private volatile String awaitedSession = "";
  private volatile Optional<Opened> opened = Optional.empty();

  FileChooser(Notes notes, List<LentFile> files) {
    this.notes = notes;
    this.files = files;
  }

  /** Keeps a tab's next chooser open, until {@link #stopAwaiting}. */
  void await(Tab tab) throws InterruptedException {
    opened = Optional.empty();
    awaitedSession = tab.session();
    tab.await(intercept(tab, /* cancels= */ false));
  }

  Optional<Opened> opened() {
    return opened;
  }

  void stopAwaiting(Tab tab) {
    awaitedSession = "";
    intercept(tab, /* cancels= */ true);
  }

  void on(Event event) {
    if (!event.method().equals("Page.fileChooserOpened")) {
      return;
    }
    if (event.session().equals(awaitedSession)) {
      opened =
          Optional.of(
              new Opened(event.id("/frameId"), event.params().path("backendNodeId").asInt()));
    } else if (files.isEmpty()) {
      notes.add(Note.Kind.FILE_CHOOSER_REFUSED, "The page asked for a file; none can be given.");
    } else {
      notes.add(
          Note.Kind.FILE_CHOOSER_REFUSED,
          "The page asked for a file. To give one, use upload in place of that click, with one of: "
              + files.stream().map(LentFile::name).collect(joining(", ")));
    }
  }

  private static Reply intercept(Tab tab, boolean cancels) {
    return tab.send(
        "Page.setInterceptFileChooserDialog", Map.of("enabled", true, "cancel", cancels));
  }
}
