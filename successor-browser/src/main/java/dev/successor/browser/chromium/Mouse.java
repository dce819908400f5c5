package dev.successor.browser.chromium;

import dev.successor.api.Action;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Point;
import dev.successor.browser.devtools.Reply;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Carries out pointer actions. It presses only what is still the target once the pointer is on it.
 */
final class Mouse {
  // Libraries start a drag only after several moves, and track it once a frame.
  private static final int MIN_DRAG_MOVES = 8;
  private static final int FRAME_MILLIS = 16;
  private static final Set<Action.Type> PRESSES =
      EnumSet.of(
          Action.Type.CLICK, Action.Type.DOUBLE_CLICK, Action.Type.TRIPLE_CLICK, Action.Type.DRAG);

  private final Keyboard keyboard;
  private final Camera camera;
  private final PressGuard guard;
  private final Settler settler;
  private final Deadline deadline;
  private final Notes notes;
  private Optional<Place> resting = Optional.empty();

  /** A point over one of a tab's documents. */
  private record Place(Tab tab, int documents, Point point) {}

  Mouse(
      Keyboard keyboard,
      Camera camera,
      PressGuard guard,
      Settler settler,
      Deadline deadline,
      Notes notes) {
    this.keyboard = keyboard;
    this.camera = camera;
    this.guard = guard;
    this.settler = settler;
    this.deadline = deadline;
    this.notes = notes;
  }

  /** Carries out an action, and tells whether its target was still there to be pressed. */
  boolean perform(Tab tab, Action action) throws InterruptedException {
    Optional<Aim> aim = Optional.empty();
    if (PRESSES.contains(action.type())) {
      aim = guard.meant(tab, action.points().get(0));
      if (!arrive(tab, action.points().get(0), aim)) {
        return false;
      }
    }
    Reply last = keyboard.holding(tab, action.modifiers(), held -> send(tab, action, held));
    // A move or a wheel has had its bounded wait, and may be held with a frame that never comes.
    if (PRESSES.contains(action.type()) || !action.modifiers().isEmpty()) {
      camera.deliver(tab, last);
    }
    boolean clicks =
        aim.isPresent() && action.type() != Action.Type.DRAG && action.button() == MouseButton.LEFT;
    guard.finish(clicks);
    if (clicks && action.type() == Action.Type.CLICK && PressGuard.isToggle(aim.get())) {
      settler.pause();
      guard.checkToggled(aim.get());
    }
    return true;
  }

  /**
   * Moves the pointer unless it is there, and tells whether hovering has left the target on top.
   */
  private boolean arrive(Tab tab, Point point, Optional<Aim> aim) throws InterruptedException {
    if (resting.equals(Optional.of(new Place(tab, tab.documents(), point)))) {
      return true;
    }
    camera.deliverMotion(tab, move(new Hand(tab, 0, MouseButton.LEFT), point));
    if (tab.isOutOfReach()) {
      notes.add(Note.Kind.NOT_SENT, "Nothing was pressed: a dialog came or the tab closed first.");
      return false;
    }
    return aim.isEmpty() || guard.hasArrived(aim.get());
  }

  private Reply move(Hand hand, Point point) {
    resting = Optional.of(new Place(hand.tab(), hand.tab().documents(), point));
    return hand.send("mouseMoved", point, false, Map.of("button", "none"));
  }

  private Reply send(Tab tab, Action action, int held) throws InterruptedException {
    var hand = new Hand(tab, held, action.button());
    Point point = action.points().get(0);
    return switch (action.type()) {
      case CLICK -> click(hand, point, 1);
      case DOUBLE_CLICK -> click(hand, point, 2);
      case TRIPLE_CLICK -> click(hand, point, 3);
      case DRAG -> drag(hand, action.points());
      case SCROLL -> scroll(hand, point, action);
      default -> {
        Reply moved = move(hand, point);
        camera.deliverMotion(tab, moved);
        yield moved;
      }
    };
  }

  private Reply click(Hand hand, Point point, int times) throws InterruptedException {
    for (int count = 1; ; count++) {
      hand.send("mousePressed", point, true, Map.of("clickCount", count));
      Reply released = hand.send("mouseReleased", point, false, Map.of("clickCount", count));
      if (count == times) {
        return released;
      }
      camera.deliver(hand.tab(), released);
      if (wasCutShort(hand.tab())) {
        return released;
      }
    }
  }

  private Reply scroll(Hand hand, Point point, Action action) throws InterruptedException {
    move(hand, point);
    Map<String, ?> wheel =
        Map.of("button", "none", "deltaX", action.scrollX(), "deltaY", action.scrollY());
    Reply turned = hand.send("mouseWheel", point, false, wheel);
    camera.deliverMotion(hand.tab(), turned);
    // The scrolling follows the wheel's answer, and has no answer of its own. A move queues behind
    // it.
    follow(hand.tab(), move(hand, point));
    // Something else has come under the pointer, and may not have been hovered yet.
    resting = Optional.empty();
    return turned;
  }

  private Reply drag(Hand hand, List<Point> path) throws InterruptedException {
    Tab tab = hand.tab();
    Point at = path.get(0);
    follow(tab, hand.send("mousePressed", at, true, Map.of("clickCount", 1)));
    int steps = Math.max(1, MIN_DRAG_MOVES / (path.size() - 1));
    // One more move at the end, since a target accepts a drop only once it was moved over.
    int moves = steps * (path.size() - 1) + 1;
    for (int move = 1; move <= moves && !wasCutShort(tab); move++) {
      at = along(path, (double) move / steps);
      long began = deadline.nowMillis();
      follow(tab, hand.send("mouseMoved", at, true, Map.of()));
      deadline.within(began + FRAME_MILLIS - deadline.nowMillis(), tab::isOutOfReach);
    }
    resting = Optional.empty();
    return hand.send("mouseReleased", at, false, Map.of("clickCount", 1));
  }

  /** Returns the point so many segments along a path. */
  private static Point along(List<Point> path, double segments) {
    int index = (int) segments;
    Point from = path.get(Math.min(index, path.size() - 1));
    Point to = path.get(Math.min(index + 1, path.size() - 1));
    double part = segments - index;
    return new Point(
        (int) Math.round(from.x() + part * (to.x() - from.x())),
        (int) Math.round(from.y() + part * (to.y() - from.y())));
  }

  /** Gives the page a frame in which to follow an event. */
  private void follow(Tab tab, Reply input) throws InterruptedException {
    camera.deliverMotion(tab, input);
    if (!tab.isOutOfReach()) {
      camera.draw(tab);
    }
  }

  private boolean wasCutShort(Tab tab) {
    boolean cutShort = tab.isOutOfReach();
    if (cutShort) {
      notes.add(Note.Kind.CUT_SHORT, "A dialog or a closing tab cut the pointer's action short.");
    }
    return cutShort;
  }

  private record Hand(Tab tab, int held, MouseButton button) {
    Reply send(String type, Point point, boolean down, Map<String, ?> details) {
      int bit =
          switch (button) {
            case LEFT -> 1;
            case RIGHT -> 2;
            case MIDDLE -> 4;
          };
      Map<String, Object> event =
          new HashMap<>(
              Map.of(
                  "type",
                  type,
                  "x",
                  point.x(),
                  "y",
                  point.y(),
                  "modifiers",
                  held,
                  "button",
                  button.name().toLowerCase(Locale.ROOT),
                  "buttons",
                  down ? bit : 0,
                  "force",
                  down ? 0.5 : 0));
      event.putAll(details);
      return tab.send("Input.dispatchMouseEvent", event);
    }
  }
}
