package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.Note;
import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Text;
import java.util.Optional;
import java.util.Set;

/**
 * Sees to it that a press reaches the target that was last located, which is the one that the
 * authority judged and the record names, and notes a press that did not take.
 */
final class PressGuard {
  private static final Set<String> TOGGLES = Set.of("checkbox", "radio", "switch");

  private final Notes notes;
  private Optional<Aim> armed = Optional.empty();

  PressGuard(Notes notes) {
    this.notes = notes;
  }

  /** Finds what is under a point, and keeps a press from anything else. */
  Optional<Aim> aim(Tab tab, Point point) throws InterruptedException {
    disarm();
    armed = new Locator(tab).aimAt(point);
    return armed;
  }

  /** Returns what an action at a point was meant for. */
  Optional<Aim> meant(Tab tab, Point point) throws InterruptedException {
    boolean wasLocated =
        armed.filter(a -> a.tab().equals(tab) && a.point().equals(point)).isPresent();
    return wasLocated ? armed : aim(tab, point);
  }

  /** Tells whether the pointer has arrived on its target, and notes what is in the way if not. */
  boolean hasArrived(Aim meant) throws InterruptedException {
    Reply gone = meant.ask("isGone");
    Optional<Target> found = aim(meant.tab(), meant.point()).map(Aim::target);
    boolean isGone = value(meant.tab().await(gone)).asBoolean();
    if (found.filter(target -> meant.isMetBy(target, isGone)).isPresent()) {
      return true;
    }
    noteCovered(meant, found.map(Target::toString).orElse("something else"));
    return false;
  }

  /**
   * Ends the guard after a press. The script answers before the page is next asked anything, so the
   * notes are in time without a wait here.
   *
   * @param expectsClick whether the button went up where it went down
   */
  void finish(boolean expectsClick) {
    armed.ifPresent(
        aim -> {
          Reply outcome = aim.ask("finish");
          outcome.whenDone(() -> note(aim, value(outcome.result()), expectsClick));
        });
    armed = Optional.empty();
  }

  /** Forgets the target, since the page may change before the next action. */
  void disarm() {
    armed.ifPresent(aim -> aim.ask("finish"));
    armed = Optional.empty();
  }

  static boolean isToggle(Aim aim) {
    return TOGGLES.contains(aim.target().role());
  }

  /** Notes a checkbox that is as it was before it was clicked. */
  void checkToggled(Aim aim) throws InterruptedException {
    String state = value(aim.tab().await(aim.ask("unchangedState"))).asText("");
    if (state.equals("true") || state.equals("false")) {
      String still = state.equals("true") ? "checked" : "unchecked";
      notes.add(
          Note.Kind.VALUE_DIFFERS, aim.target() + " was clicked, but is still " + still + ".");
    }
  }

  private void note(Aim aim, JsonNode outcome, boolean expectsClick) {
    if (outcome.has("blockedBy")) {
      String other = named(outcome.path("blockedBy"));
      if (outcome.path("wasPressed").asBoolean()) {
        notes.add(
            Note.Kind.CUT_SHORT,
            aim.target() + " got only the first click, after which " + other + " took its place.");
      } else {
        noteCovered(aim, other);
      }
    } else if (outcome.has("releasedOn") && expectsClick) {
      notes.add(
          Note.Kind.CLICK_MISSED,
          "The button went down on "
              + aim.target()
              + ", but the page changed and it came up on "
              + named(outcome.path("releasedOn"))
              + ". No click reached it: see whether the press alone had its effect.");
    }
  }

  private void noteCovered(Aim meant, String other) {
    notes.add(
        Note.Kind.NOT_SENT,
        "Nothing was pressed: with the pointer there, "
            + other
            + " is in the place of "
            + meant.target()
            + ". The pointer has stayed; look again, and aim at what is wanted.");
  }

  private static String named(JsonNode name) {
    return name.asText().isEmpty() ? "something else" : Text.quote(name.asText());
  }

  private static JsonNode value(Optional<JsonNode> result) {
    return result.map(found -> found.at("/result/value")).orElseGet(MissingNode::getInstance);
  }
}
