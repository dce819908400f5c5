package dev.successor.browser.chromium;

import dev.successor.api.Action;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Target;
import dev.successor.api.Viewport;
import dev.successor.browser.chromium.Dialog.Button;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The open dialogs, at most one to a tab. Tabs may share a process, so a dialog in any of them
 * stops all input until an action answers it. Thread-safe.
 */
final class Dialogs {
  private static final int MAX_MESSAGE = 2_000;
  private static final int MAX_ANSWER = 10_000;
  private static final String LEAVING = "Leave this page? Changes may not be saved.";

  private final Connection connection;
  private final Deadline deadline;
  private final Notes notes;
  private final Viewport viewport;
  private final Map<String, Dialog> bySession = new LinkedHashMap<>();
  private int opened;

  Dialogs(Connection connection, Deadline deadline, Notes notes, Viewport viewport) {
    this.connection = connection;
    this.deadline = deadline;
    this.notes = notes;
    this.viewport = viewport;
  }

  synchronized boolean isOpen() {
    return !bySession.isEmpty();
  }

  synchronized Optional<Dialog> current() {
    return bySession.values().stream().findFirst();
  }

  synchronized void on(Event event) {
    switch (event.method()) {
      case "Page.javascriptDialogOpening" -> {
        if (bySession.size() > Tabs.MAX_TABS) {
          throw Deadline.failure("it reported more dialogs than tabs");
        }
        String type = event.id("/type");
        String message =
            type.equals("beforeunload")
                ? LEAVING
                : Text.bounded(event.text("/message"), MAX_MESSAGE);
        String suggestion = Text.bounded(event.text("/defaultPrompt"), MAX_ANSWER);
        bySession.put(
            event.session(),
            new Dialog(++opened, event.session(), type, message, suggestion, false));
      }
      case "Page.javascriptDialogClosed" -> bySession.remove(event.session());
      case "Target.detachedFromTarget" -> bySession.remove(event.text("/sessionId"));
      default -> {}
    }
  }

  /** Returns the button that an action would press, named with the question that it answers. */
  Target target(Dialog dialog, Action action) {
    String element = "dialog-" + dialog.number();
    return button(dialog, action)
        .map(
            b ->
                Target.of(
                    Target.Kind.CONTROL, "button", b.label + ": " + dialog.message(), element))
        .orElseGet(() -> Target.of(Target.Kind.CONTENT, "dialog", dialog.message(), element));
  }

  /** Carries out an action while a dialog is open. */
  void perform(Dialog dialog, Action action) throws InterruptedException {
    Optional<Button> button = button(dialog, action);
    Optional<Dialog> edited = edit(dialog, action);
    if (button.isPresent()) {
      answer(edited.orElse(dialog), button.get() == Button.OK);
    } else if (edited.isPresent()) {
      replace(dialog, edited.get());
    } else {
      notes.add(Note.Kind.NOT_SENT, "The action did not reach the page: a dialog is open.");
    }
  }

  private Optional<Button> button(Dialog dialog, Action action) {
    return switch (action.type()) {
      case CLICK ->
          dialog
              .buttonAt(action.points().get(0), viewport)
              .filter(unused -> action.button() == MouseButton.LEFT);
      case KEYPRESS ->
          switch (action.chord().toString()) {
            case "ENTER" -> Optional.of(Button.OK);
            case "ESC" -> Optional.of(Button.CANCEL);
            default -> Optional.empty();
          };
      case TYPE ->
          Optional.of(Button.OK).filter(ok -> dialog.isPrompt() && action.text().endsWith("\n"));
      default -> Optional.empty();
    };
  }

  private static Optional<Dialog> edit(Dialog dialog, Action action) {
    if (dialog.isPrompt() && action.type() == Action.Type.FILL) {
      return Optional.of(dialog.selected().withTyped(action.text()));
    }
    if (dialog.isPrompt() && action.type() == Action.Type.TYPE) {
      String line = action.text().replaceFirst("\r?\n\\z", "");
      return Optional.of(line.isEmpty() ? dialog : dialog.withTyped(line));
    }
    if (!dialog.isPrompt() || action.type() != Action.Type.KEYPRESS) {
      return Optional.empty();
    }
    return switch (action.chord().toString()) {
      case "CTRL+A" -> Optional.of(dialog.selected());
      case "BACKSPACE" -> Optional.of(dialog.backspaced());
      default -> Optional.empty();
    };
  }

  private synchronized void replace(Dialog old, Dialog edited) {
    bySession.replace(old.session(), old, edited);
  }

  /** Accepts or dismisses a dialog, and tells whether it was still open. */
  boolean close(Dialog dialog, boolean accept) throws InterruptedException {
    Reply reply =
        connection.send(
            dialog.session(),
            "Page.handleJavaScriptDialog",
            Map.of("accept", accept, "promptText", dialog.answer()));
    deadline.until(reply::isDone);
    deadline.until(() -> current().filter(open -> open.number() == dialog.number()).isEmpty());
    return reply.result().isPresent();
  }

  private void answer(Dialog dialog, boolean accept) throws InterruptedException {
    if (close(dialog, accept)) {
      String verb = accept ? "accepted" : "dismissed";
      notes.add(Note.Kind.DIALOG_CLOSED, "The dialog was " + verb + ": " + dialog.message());
    } else {
      notes.add(Note.Kind.NOT_SENT, "The dialog had closed before it could be answered.");
    }
  }
}
