package dev.successor.junit;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.internal.Labels;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The control that a step or an assertion looks for. */
record Wanted(String what, String name, Predicate<Control> among, boolean isEnabled) {
  static Wanted enabled(String what, String name, Predicate<Control> among) {
    return new Wanted(what, name, among, true);
  }

  static Wanted withRole(String role, String name) {
    return enabled(role, name, control -> control.role().equals(role));
  }

  /** Returns the same control, disabled if this is enabled and the other way round. */
  Wanted opposite() {
    return new Wanted(what, name, among, !isEnabled);
  }

  List<Control> on(Controls screen, Optional<String> group) {
    List<Control> candidates =
        (isEnabled ? screen.all() : screen.disabled())
            .stream().filter(among.and(control -> group.map(control::isIn).orElse(true))).toList();
    return Labels.matching(name, candidates, Control::name);
  }

  @Override
  public String toString() {
    return (isEnabled ? "enabled " : "disabled ") + what + " " + Text.quote(name);
  }
}
