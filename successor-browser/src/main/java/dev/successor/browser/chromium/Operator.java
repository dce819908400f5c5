package dev.successor.browser.chromium;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Target;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Decides where each action goes: to an open dialog, the page, or the browser around it. */
record Operator(
    Tabs tabs,
    Dialogs dialogs,
    Mouse mouse,
    PressGuard guard,
    Typist typist,
    Uploader uploader,
    Navigator navigator,
    Settler settler,
    OpenRequests requests,
    Observer observer,
    Notes notes) {
  private static final Set<Action.Type> KEYS = EnumSet.of(Action.Type.TYPE, Action.Type.KEYPRESS);
  private static final Set<Action.Type> TEXTS = EnumSet.of(Action.Type.TYPE, Action.Type.FILL);
  private static final Set<Action.Type> LEAVING =
      EnumSet.of(Action.Type.NAVIGATE, Action.Type.BACK, Action.Type.FORWARD);
  private static final Set<Action.Type> ONLY_LOOKING =
      EnumSet.of(
          Action.Type.SCREENSHOT,
          Action.Type.READ_TEXT,
          Action.Type.READ_DOWNLOAD,
          Action.Type.WAIT);

  Optional<Target> locate(Action action) throws InterruptedException {
    if (action.points().isEmpty() && !KEYS.contains(action.type())) {
      return Optional.empty();
    }
    Optional<Target> inPage = dialogs.isOpen() ? Optional.empty() : locateInPage(action);
    return dialogs.current().map(dialog -> dialogs.target(dialog, action)).or(() -> inPage);
  }

  Observation perform(Action action) throws InterruptedException {
    Optional<Dialog> dialog = dialogs.current();
    if (!ONLY_LOOKING.contains(action.type())) {
      requests.noticeInput();
    }
    if (ONLY_LOOKING.contains(action.type())) {
      if (action.type() == Action.Type.WAIT) {
        settler.pass();
      }
    } else if (!observer.isCurrent()) {
      // It was meant for what was last shown: an ENTER must not accept a question nobody saw.
      notes.add(Note.Kind.NOT_SENT, "The action was not sent: a dialog or tab came or went first.");
    } else if (dialog.isEmpty()
        && tabs.shown().isNavigating()
        && !LEAVING.contains(action.type())) {
      // Pressing its button again would send a slow form twice.
      notes.add(
          Note.Kind.NOT_SENT, "The action was not sent: the tab is waiting for its next page.");
    } else if (dialog.isEmpty()) {
      performInPage(action);
    } else if (!TEXTS.contains(action.type()) || !typist.refusesSecrets(action.text(), "")) {
      dialogs.perform(dialog.get(), action);
    }
    guard.disarm();
    Observation view = observer.observe();
    // What locating found is let go here too, where it delays nothing.
    new Locator(tabs.shown()).release();
    return view;
  }

  private Optional<Target> locateInPage(Action action) throws InterruptedException {
    Tab tab = tabs.shown();
    if (!KEYS.contains(action.type())) {
      return guard.aim(tab, action.points().get(0)).map(Aim::target);
    }
    Optional<Element> found = new Locator(tab).focused();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String text = action.type() == Action.Type.TYPE ? action.text() : "";
    return Optional.of(found.get().asTarget(typist.mayReachPassword(text, found.get())));
  }

  private void performInPage(Action action) throws InterruptedException {
    switch (action.type()) {
      case TYPE -> typist.type(action.text());
      case KEYPRESS -> typist.press(action.chord());
      case FILL, SELECT -> new FormFiller(tabs, mouse, typist, settler, notes).perform(action);
      case UPLOAD -> uploader.perform(action);
      case NAVIGATE -> navigator.open(action.url());
      case BACK -> navigator.go(-1);
      case FORWARD -> navigator.go(1);
      default -> mouse.perform(tabs.shown(), action);
    }
  }
}
