package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Chord;
import dev.successor.api.Modifier;
import dev.successor.api.Note;
import dev.successor.api.Point;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills a field or chooses an option as a person would, with the pointer and the keys. */
record FormFiller(Tabs tabs, Mouse mouse, Typist typist, Settler settler, Notes notes) {
  private static final Chord CLOSE = Chord.of(List.of("ESC"));

  void perform(Action action) throws InterruptedException {
    Point point = action.points().get(0);
    Optional<Element> target = new Locator(tabs.shown()).at(point);
    if (target.isEmpty()) {
      decline("Nothing is at that point.");
    } else if (action.type() == Action.Type.FILL) {
      fill(target.get(), point, action.text());
    } else {
      select(target.get(), point, action);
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
      if (!typist.pick(field, text)) {
        decline("The field cannot hold that value; give it in standard form, such as 2031-12-24.");
      }
      return;
    }
    Optional<Element> before = new Locator(tab).focused();
    if (!click(tab, point, List.of())) {
      return;
    }
    Optional<Element> focused = isShown(tab) ? new Locator(tab).focused() : Optional.empty();
    if (focused.filter(now -> standsFor(now, field, before)).isEmpty()) {
      giveUp("The field was clicked but did not take the focus, so nothing was typed.");
      return;
    }
    typist.replace(focused.get(), text);
  }

  /** Tells whether the focus is on a field, or on one that the page has opened in its place. */
  private static boolean standsFor(Element focused, Element field, Optional<Element> before) {
    return isSame(focused, field)
        || (focused.isEditable()
            && focused.isPassword() == field.isPassword()
            && focused.world().equals(field.world())
            && before.filter(old -> isSame(old, focused)).isEmpty());
  }

  /** Chooses options, in a list of several either as its only ones or beside those that it has. */
  private void select(Element list, Point point, Action action) throws InterruptedException {
    var script = new ControlsScript(list.tab(), list.world());
    Optional<List<String>> only = action.onlyOptions();
    List<String> wanted = only.orElseGet(() -> List.of(action.option()));
    var asked = Map.of("wanted", wanted, "only", only.isPresent(), "byLabel", action.isByLabel());
    JsonNode plan = script.valueOn(list.object(), "plan", asked);
    if (!plan.has("clicks")) {
      decline("No list at that point has exactly one such option.");
      return;
    }
    var choice = ReadBack.ofChoosing(list, plan.path("outcome"));
    if (plan.path("dropsDown").asBoolean() && !click(list.tab(), point, List.of())) {
      return;
    }
    List<Modifier> held = plan.path("multiple").asBoolean() ? List.of(Modifier.CTRL) : List.of();
    for (JsonNode index : plan.path("clicks")) {
      Optional<Point> place = reveal(script, list, index.asInt());
      if (place.isEmpty() || !click(list.tab(), place.get(), held)) {
        if (isShown(list.tab()) && script.valueOn(list.object(), "isOpen", "").asBoolean()) {
          typist.press(CLOSE);
        }
        giveUp("The list did not show that option, so it was not chosen.");
        return;
      }
    }
    choice.check(notes);
  }

  /** Scrolls an option into view, and returns where it is if a click would reach it. */
  private Optional<Point> reveal(ControlsScript script, Element list, int index)
      throws InterruptedException {
    Tab tab = list.tab();
    Optional<String> option =
        isShown(tab) ? script.nodeOn(list.object(), "optionAt", index) : Optional.empty();
    if (option.isEmpty() || !script.valueOn(option.get(), "reveal", "").asBoolean()) {
      return Optional.empty();
    }
    settler.pause();
    return tab.ask("DOM.getContentQuads", Map.of("objectId", option.get()))
        .flatMap(FormFiller::center);
  }

  private boolean click(Tab tab, Point point, List<Modifier> held) throws InterruptedException {
    boolean pressed = mouse.perform(tab, Action.click(point.x(), point.y()).holding(held));
    settler.pause();
    return pressed;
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
