package dev.successor.browser.chromium;

import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.browser.devtools.Reply;
import java.util.regex.Pattern;

/**
 * What is under a point, which alone the next press there may reach.
 *
 * @param world the isolated world of its document, whose script keeps the press from all else
 */
record Aim(Tab tab, Point point, World world, Target target) {
  private static final Pattern NUMBERS = Pattern.compile("\\d++");

  /**
   * Tells whether what is under the pointer, now that it has moved there, is still the target.
   *
   * @param isGone whether the element that was aimed at has left its document
   */
  boolean isMetBy(Target found, boolean isGone) {
    // A countdown changes its number, and a row's name grows by the buttons that hovering shows.
    String meant = NUMBERS.matcher(target.name()).replaceAll("");
    String now = NUMBERS.matcher(found.name()).replaceAll("");
    boolean saysTheSame = now.contains(meant) || meant.contains(now);
    if (found.element().equals(target.element())) {
      return saysTheSame;
    }
    if (target.kind() == Target.Kind.CONTENT) {
      // Hovering may only now show that it can be clicked.
      return found.kind() == Target.Kind.CONTENT
          ? saysTheSame && (!meant.isEmpty() || now.isEmpty())
          : !meant.isEmpty() && found.role().equals("generic") && now.contains(meant);
    }
    return isGone && found.role().equals(target.role()) && found.name().equals(target.name());
  }

  /** Calls a function of the script that guards the press. */
  Reply ask(String function) {
    return tab.evaluate(world, "press." + function + "()");
  }
}
