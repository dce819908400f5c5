package dev.successor.junit;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.internal.Labels;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The control that a step or an assertion looks for. */
record Wanted(String what, String name, Predicate<Control> among, State state) {
  enum State {
    ENABLED,
    DISABLED,
    /** The enabled controls, which a step would act on, or the disabled if there are none. */
    EITHER
  }

  static Wanted enabled(String what, String name, Predicate<Control> among) {
    return new Wanted(what, name, among, State.ENABLED);
  }

  static Wanted withRole(String role, String name) {
    return enabled(role, name, control -> control.role().equals(role));
  }

  Wanted disabled() {
    return new Wanted(what, name, among, State.DISABLED);
  }

  Wanted orDisabled() {
    return new Wanted(what, name, among, State.EITHER);
  }

  List<Control> on(Controls screen, Optional<String> group) {
    List<Control> found = in(state == State.DISABLED ? screen.disabled() : screen.all(), group);
    return found.isEmpty() && state == State.EITHER ? in(screen.disabled(), group) : found;
  }

  /** Tells whether it is there in the other state, and so is to be waited for where it is. */
  boolean isInOtherState(Controls screen, Optional<String> group) {
    return !in(state == State.DISABLED ? screen.all() : screen.disabled(), group).isEmpty();
  }

  private List<Control> in(List<Control> controls, Optional<String> group) {
    List<Control> candidates =
        controls.stream()
            .filter(among.and(control -> group.map(control::isIn).orElse(true)))
            .toList();
    return Labels.matching(name, candidates, Control::name);
  }

  @Override
  public String toString() {
    String adjective =
        switch (state) {
          case ENABLED -> "enabled ";
          case DISABLED -> "disabled ";
          case EITHER -> "";
        };
    return adjective + what + " " + Text.quote(name);
  }
}
