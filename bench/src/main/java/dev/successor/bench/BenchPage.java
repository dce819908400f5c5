package dev.successor.bench;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import java.nio.file.Path;
import java.util.Locale;

/** The pages. Each has a button in the same place, and shows how often it was pressed. */
enum BenchPage {
  FORM("a 25-row form"),
  TABLE("a 5,000-row table"),
  DELAYED("a page that updates after 300 ms"),
  SPINNER("a page with an endless spinner");

  static final Path FOLDER = Path.of("bench", "pages").toAbsolutePath();
  static final Viewport VIEWPORT = new Viewport(1280, 800);
  static final int BUTTON_X = 60;
  static final int BUTTON_Y = 30;
  static final Action PRESS = Action.click(BUTTON_X, BUTTON_Y);

  final String description;

  BenchPage(String description) {
    this.description = description;
  }

  Path file() {
    return FOLDER.resolve(this + ".html");
  }

  static String status(int presses) {
    return "Saved " + presses + " times";
  }

  static void checkShows(int presses, Observation view) {
    Rig.check(view.text().contains(status(presses)), "the page lacks: " + status(presses));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
