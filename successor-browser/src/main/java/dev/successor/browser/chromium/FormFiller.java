package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Chord;
import dev.successor.api.Note;
import dev.successor.api.Point;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills a field or chooses an option as a person would, with the pointer and the keys. */
record FormFiller(Tabs tabs, Mouse mouse, Typist typist, Settler settler, Notes notes) {
  private static final Chord SELECT_ALL = Chord.of(List.of("CTRL", "A"));
  private static final Chord ERASE = Chord.of(List.of("BACKSPACE"));
  private static final Chord CLOSE = Chord.of(List.of("ESC"));

  void perform(Action action) throws InterruptedException {
    Tab tab = tabs.shown();
    var locator = new Locator(tab);
    try {
      Point point = action.points().get(0);
      Optional<Element> target = locator.at(point);
      if (target.isEmpty()) {
        decline("Nothing is at that point.");
      } else if (action.type() == Action.Type.FILL) {
        fill(target.get(), point, action.text());
      } else {
        select(target.get(), point, action.option());
      }
    } finally {
      locator.release();
    }
  }

  private void fill(Element field, Point point, String text) throws InterruptedException {
    Tab tab = field.tab();
    if (!field.isEditable()) {
      decline("No field that takes text is at that point.");
      return;
    }
    if (typist.refusesSecrets(text, field.origin())) {
      return;
    }
    if (field.facts().path("wholeValue").asBoolean()) {
      // Such a field's picker is drawn outside the page, and a click would move a slider.
      boolean held =
          text.isEmpty()
              ? new ControlsScript(tab, field.world())
                  .valueOn(field.object(), "clear", "")
                  .asBoolean()
              : field.pick(typist.valueOf(text));
      if (!held) {
        decline("The field cannot hold that value; give it in standard form, such as 2031-12-24.");
      }
      return;
    }
    Optional<Element> before = new Locator(tab).focused();
    click(tab, point);
    Optional<Element> focused = isShown(tab) ? new Locator(tab).focused() : Optional.empty();
    if (focused.filter(now -> standsFor(now, field, before)).isEmpty()) {
      giveUp("The field was clicked but did not take the focus, so nothing was typed.");
      return;
    }
    typist.press(SELECT_ALL);
    if (text.isEmpty()) {
      typist.press(ERASE);
    }
    // As keys, a tab would leave the field and a line break might send the form.
    for (String run : text.replace("\r\n", "\n").split("(?=[\t\r\n])|(?<=[\t\r\n])", -1)) {
      if (run.matches("[\t\r\n]")) {
        tab.ask("Input.insertText", Map.of("text", run));
      } else if (!run.isEmpty() && isShown(tab)) {
        typist.type(run);
      }
    }
  }

  /** Tells whether the focus is on a field, or on one that the page has opened in its place. */
  private static boolean standsFor(Element focused, Element field, Optional<Element> before) {
    return isSame(focused, field)
        || (focused.isEditable()
            && focused.isPassword() == field.isPassword()
            && focused.world().equals(field.world())
            && before.filter(old -> isSame(old, focused)).isEmpty());
  }

  private void select(Element list, Point point, String wanted) throws InterruptedException {
    Tab tab = list.tab();
    var script = new ControlsScript(tab, list.world());
    Optional<String> option = script.nodeOn(list.object(), "option", wanted);
    if (option.isEmpty()) {
      decline("No list at that point has exactly one such option.");
      return;
    }
    boolean dropsDown = script.valueOn(option.get(), "isDropDown", "").asBoolean();
    if (dropsDown) {
      click(tab, point);
    }
    Optional<Point> place = Optional.empty();
    if (isShown(tab) && script.valueOn(option.get(), "reveal", "").asBoolean()) {
      settler.pause();
      place =
          tab.ask("DOM.getContentQuads", Map.of("objectId", option.get()))
              .flatMap(FormFiller::center);
    }
    if (place.isPresent()) {
      click(tab, place.get());
    } else {
      if (dropsDown && isShown(tab) && script.valueOn(option.get(), "isOpen", "").asBoolean()) {
        typist.press(CLOSE);
      }
      giveUp("The list did not show that option, so nothing was chosen.");
    }
  }

  private void click(Tab tab, Point point) throws InterruptedException {
    mouse.perform(tab, Action.click(point.x(), point.y()));
    settler.pause();
  }

  private boolean isShown(Tab tab) {
    return !tab.isOutOfReach() && tab.equals(tabs.shown());
  }

  private void decline(String why) {
    notes.add(Note.Kind.NOT_SENT, why);
  }

  private void giveUp(String why) {
    notes.add(Note.Kind.CUT_SHORT, why);
  }

  private static boolean isSame(Element one, Element other) {
    return one.world().equals(other.world())
        && one.node().path("backendNodeId").equals(other.node().path("backendNodeId"));
  }

  private static Optional<Point> center(JsonNode quads) {
    JsonNode corners = quads.at("/quads/0");
    return Optional.of(corners)
        .filter(JsonNode::isArray)
        .map(
            c ->
                new Point(
                    (c.path(0).asInt() + c.path(4).asInt()) / 2,
                    (c.path(1).asInt() + c.path(5).asInt()) / 2));
  }
}
