package dev.successor.browser.chromium;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.LentFile;
import dev.successor.api.Note;
import dev.successor.api.Point;
import java.util.List;
import java.util.Optional;

/** Uploads as a person would: clicks and answers the chooser or, if none opens, drops the files. */
record Uploader(
    Tabs tabs,
    Mouse mouse,
    FileChooser chooser,
    Settler settler,
    Deadline deadline,
    Notes notes,
    List<LentFile> lent) {
  // The browser reports a chooser a moment after the page has asked for it.
  private static final int CHOOSER_MILLIS = 300;

  void perform(Action action) throws InterruptedException {
    Tab tab = tabs.shown();
    Point point = action.points().get(0);
    List<LentFile> files =
        action.files().stream()
            .flatMap(name -> lent.stream().filter(file -> file.name().equals(name)))
            .toList();
    Optional<Element> target = new Locator(tab).at(point);
    if (target.isEmpty() || files.size() < action.files().size()) {
      notes.add(
          Note.Kind.NOT_SENT,
          target.isEmpty() ? "Nothing is at that point." : "No such file is lent.");
      return;
    }
    StagedFiles staged;
    try {
      staged = StagedFiles.in(tab, target.get().world(), files);
    } catch (StagedFiles.Failure e) {
      notes.add(Note.Kind.NOT_SENT, "Nothing was uploaded: " + e.getMessage() + ".");
      return;
    }
    if (!click(tab, point)) {
      return;
    }
    try {
      String how =
          chooser.opened().isPresent()
              ? choose(staged, files, chooser.opened().get())
              : drop(staged, target.get(), point);
      notes.add(
          Note.Kind.UPLOADED,
          "The page was given "
              + files.stream().map(LentFile::toString).collect(joining(", "))
              + " "
              + how
              + ". It may still have to be told to send or save.");
    } catch (StagedFiles.Failure e) {
      notes.add(
          Note.Kind.CUT_SHORT,
          "The target was clicked, but nothing was uploaded: " + e.getMessage() + ".");
    }
  }

  /** Clicks, gives the page time to ask for a file, and tells whether the target was pressed. */
  private boolean click(Tab tab, Point point) throws InterruptedException {
    chooser.await(tab);
    try {
      if (!mouse.perform(tab, Action.click(point.x(), point.y()))) {
        return false;
      }
      if (chooser.opened().isEmpty()) {
        settler.pause();
        deadline.within(CHOOSER_MILLIS, () -> chooser.opened().isPresent() || tab.isOutOfReach());
      }
      return !notes.has(Note.Kind.NOT_SENT);
    } finally {
      chooser.stopAwaiting(tab);
    }
  }

  private static String choose(StagedFiles staged, List<LentFile> files, FileChooser.Opened opened)
      throws StagedFiles.Failure, InterruptedException {
    Tab tab = staged.tab();
    World world = tab.readerOf(opened.frame()).orElse(staged.world());
    StagedFiles near = world.equals(staged.world()) ? staged : StagedFiles.in(tab, world, files);
    return switch (near.chooseIn(opened.node())) {
      case "chosen" -> "through its chooser";
      case "single" -> throw new StagedFiles.Failure("it takes only one file");
      case "folder" -> throw new StagedFiles.Failure("it asks for a folder, which cannot be lent");
      default -> throw new StagedFiles.Failure("its file input has gone");
    };
  }

  private String drop(StagedFiles staged, Element target, Point point)
      throws StagedFiles.Failure, InterruptedException {
    var refused = new StagedFiles.Failure("it opened no file chooser, and took no drop");
    // What the click has put in the target's place is not what the files were meant for.
    if (!zoneAt(point, target)
        .filter(now -> now.node().path("backendNodeId").equals(target.node().path("backendNodeId")))
        .isPresent()) {
      throw refused;
    }
    staged.enter(target);
    settler.pause();
    // Many pages answer a drag by laying their drop zone over the target.
    Optional<Element> zone = zoneAt(point, target);
    if (zone.isEmpty() || !staged.dropOn(zone.get(), settler)) {
      throw refused;
    }
    return "by a drop";
  }

  /** Returns what is at a point now, if that is still in the target's document. */
  private Optional<Element> zoneAt(Point point, Element target) throws InterruptedException {
    Tab tab = target.tab();
    return tab.isOutOfReach() || !tab.equals(tabs.shown())
        ? Optional.empty()
        : new Locator(tab).at(point).filter(found -> found.world().equals(target.world()));
  }
}
