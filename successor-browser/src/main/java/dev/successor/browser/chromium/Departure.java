package dev.successor.browser.chromium;

import dev.successor.api.Note;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Leaves the pages at the end of a run, so that they can save their work or say that they have not.
 */
final class Departure {
  private static final Set<Note.Kind> WORTH_TELLING =
      EnumSet.of(
          Note.Kind.DOWNLOAD_REFUSED,
          Note.Kind.WORK_UNSAVED,
          Note.Kind.WRITE_FAILED,
          Note.Kind.WRITE_PENDING,
          Note.Kind.WRITE_REFUSED);

  private static final int MAX_MILLIS = 22_000;
  private static final int SAVING_MILLIS = 5_000;
  private static final int ANSWER_MILLIS = 8_000;
  private static final int UNLOAD_MILLIS = 3_000;
  // What a page sends as it goes can come a moment after it has gone.
  private static final int BEACON_MILLIS = 100;

  private final Tabs tabs;
  private final Dialogs dialogs;
  private final Loads loads;
  private final OpenRequests requests;
  private final Settler settler;
  private final Deadline deadline;
  private final Notes notes;
  private final boolean canSave;

  /** Makes the departure of a run that may have no site that takes writes, and so needs no wait. */
  Departure(
      Tabs tabs,
      Dialogs dialogs,
      Loads loads,
      OpenRequests requests,
      Settler settler,
      Deadline deadline,
      Notes notes,
      boolean canSave) {
    this.tabs = tabs;
    this.dialogs = dialogs;
    this.loads = loads;
    this.requests = requests;
    this.settler = settler;
    this.deadline = deadline;
    this.notes = notes;
    this.canSave = canSave;
  }

  List<Note> leave() throws InterruptedException {
    if (canSave && !dialogs.isOpen()) {
      awaitAutosave();
    }
    for (Tab tab : tabs.newestFirst()) {
      leave(tab);
    }
    if (canSave) {
      within(BEACON_MILLIS, () -> false);
      within(UNLOAD_MILLIS, () -> !loads.arePending());
      awaitAnswers();
    }
    requests.notePendingWrites();
    return notes.take().stream().filter(note -> WORTH_TELLING.contains(note.kind())).toList();
  }

  /** Lets the timers fire that the last input set, and the writes end that come of them. */
  private void awaitAutosave() throws InterruptedException {
    int lastLongTimer = Activity.of(tabs.shown(), notes).lastLongTimer();
    if (lastLongTimer > 0) {
      within(Math.min(lastLongTimer, SAVING_MILLIS), dialogs::isOpen);
      settler.pause();
    }
    awaitAnswers();
  }

  private void leave(Tab tab) throws InterruptedException {
    String url = tab.url();
    if (dialogs.isOpen()) {
      noteUnsaved(url + " had no chance to save, because a dialog was open");
      return;
    }
    Optional<Dialog> objection = unload(tab);
    if (objection.isPresent() && canSave) {
      dialogs.close(objection.get(), false);
      within(SAVING_MILLIS, () -> requests.hasPendingWrite() || dialogs.isOpen());
      awaitAnswers();
      settler.pause();
      objection = unload(tab);
    }
    if (objection.isPresent()) {
      noteUnsaved(url + " said that it has changes that were not saved");
      int documents = tab.documents();
      dialogs.close(objection.get(), true);
      within(UNLOAD_MILLIS, () -> tab.documents() != documents);
    }
  }

  /** Takes a tab to a blank page, unless its page objects. */
  private Optional<Dialog> unload(Tab tab) throws InterruptedException {
    int documents = tab.documents();
    tab.send("Page.navigate", Map.of("url", "about:blank"));
    within(UNLOAD_MILLIS, () -> tab.documents() != documents || tab.isStopped());
    Optional<Dialog> objection = dialogs.current().filter(Dialog::isAboutLeaving);
    if (objection.isEmpty() && tab.documents() == documents && !tab.isBlank()) {
      noteUnsaved(tab.url() + " did not close in time");
    }
    return objection;
  }

  private void awaitAnswers() throws InterruptedException {
    within(ANSWER_MILLIS, () -> !requests.hasPendingWrite());
  }

  private void noteUnsaved(String why) {
    notes.add(Note.Kind.WORK_UNSAVED, "Work may be unsaved: " + why + ".");
  }

  private void within(int millis, BooleanSupplier condition) throws InterruptedException {
    deadline.within(Math.min(millis, MAX_MILLIS - deadline.spentMillis()), condition);
  }
}
