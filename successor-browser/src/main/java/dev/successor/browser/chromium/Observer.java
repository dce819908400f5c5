package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes observations: of the settled page, or of a dialog over the page as it was last seen. */
final class Observer {
  private final Settler settler;
  private final Tabs tabs;
  private final Dialogs dialogs;
  private final Camera camera;
  private final Deadline deadline;
  private final Notes notes;
  private final Viewport viewport;
  private @Nullable Observation lastOfPage;
  private Optional<Integer> shownDialog = Optional.empty();

  Observer(
      Settler settler,
      Tabs tabs,
      Dialogs dialogs,
      Camera camera,
      Deadline deadline,
      Notes notes,
      Viewport viewport) {
    this.settler = settler;
    this.tabs = tabs;
    this.dialogs = dialogs;
    this.camera = camera;
    this.deadline = deadline;
    this.notes = notes;
    this.viewport = viewport;
  }

  /** Tells whether input would go to the tab or dialog that the last observation showed. */
  boolean isCurrent() {
    return dialogs.current().map(Dialog::number).equals(shownDialog)
        && (shownDialog.isPresent() || tabs.isAnnounced());
  }

  Observation observe() throws InterruptedException {
    while (true) {
      Optional<Observation.Builder> page = settler.observe();
      Optional<Dialog> dialog = page.isPresent() ? Optional.empty() : dialogs.current();
      shownDialog = dialog.map(Dialog::number);
      if (page.isPresent()) {
        lastOfPage = page.get().notes(notes.take()).build();
        return lastOfPage;
      }
      if (dialog.isPresent()) {
        return show(dialog.get());
      }
    }
  }

  private Observation show(Dialog dialog) throws InterruptedException {
    List<Note> all = new ArrayList<>(notes.take());
    all.add(0, Note.of(Note.Kind.DIALOG_OPEN, dialog.describe()));
    return Observation.builder(draw(dialog))
        .url(tabs.shown().url())
        .text(lastOfPage == null ? "" : lastOfPage.text())
        .notes(all)
        .build();
  }

  /** Draws in another tab, since the page's own process stands still until it has its answer. */
  private byte[] draw(Dialog dialog) throws InterruptedException {
    String html = dialog.html(lastOfPage == null ? new byte[0] : lastOfPage.png(), viewport);
    Tab easel = tabs.openApart(camera);
    deadline.require(
        easel.send("Page.setDocumentContent", Map.of("frameId", easel.id(), "html", html)));
    deadline.require(
        easel.send(
            "Runtime.evaluate",
            Map.of(
                "expression",
                "new Promise(loaded => document.readyState == 'complete'"
                    + " ? loaded() : onload = () => loaded())",
                "awaitPromise",
                true)));
    Optional<byte[]> png = camera.shoot(easel).await();
    while (png.isEmpty()) {
      png = camera.shoot(easel).await();
    }
    tabs.closeApart();
    return png.get();
  }
}
