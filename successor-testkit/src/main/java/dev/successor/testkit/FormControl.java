package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Target;
import dev.successor.api.Viewport;
import java.util.List;

/**
 * The controls of the form that {@link FakeActuator} imitates and {@link ContractSite} serves. They
 * fill the screen in rows of equal height, in this order.
 */
enum FormControl {
  NOTES("textbox", "Notes", "field"),
  PASSWORD("textbox", "Password", "password"),
  /** A field in a frame of another origin. */
  COMMENT("textbox", "Comment", "comment"),
  SEND("button", "Send", "send"),
  DELETE("button", "Delete", "delete"),
  SEND_AND_ABORT("button", "Send and abort", "abort"),
  SEND_ELSEWHERE("button", "Send elsewhere", "elsewhere");

  static final List<FormControl> ALL = List.of(values());

  final String role;
  final String label;
  final String element;

  FormControl(String role, String label, String element) {
    this.role = role;
    this.label = label;
    this.element = element;
  }

  boolean isField() {
    return role.equals("textbox");
  }

  Target target() {
    return Target.of(
        this == PASSWORD ? Target.Kind.PASSWORD : Target.Kind.CONTROL, role, label, element);
  }

  /** Returns its row on a page that has these controls. */
  Control.Bounds bounds(List<FormControl> shown, Viewport viewport) {
    int height = viewport.height() / shown.size();
    return new Control.Bounds(0, shown.indexOf(this) * height, viewport.width(), height);
  }

  Action click(Viewport viewport) {
    Control.Bounds row = bounds(ALL, viewport);
    return Action.click(row.width() / 2, row.y() + row.height() / 2);
  }
}
