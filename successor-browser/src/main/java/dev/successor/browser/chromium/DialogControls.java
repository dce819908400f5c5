package dev.successor.browser.chromium;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Viewport;
import java.util.List;

/** The controls of an open dialog, which hides those of the page. */
final class DialogControls {
  private DialogControls() {}

  static Controls of(Dialog dialog, String url, Viewport viewport) {
    Controls.Builder screen = Controls.builder(url, viewport).text(dialog.message() + "\n");
    screen.signal("alertdialog", dialog.message());
    if (dialog.isPrompt()) {
      screen.control(
          control(dialog, Control.Kind.TYPE, "textbox", dialog.message(), Dialog.field(viewport))
              .value(dialog.answer())
              .build());
    }
    for (Dialog.Button button : Dialog.Button.values()) {
      if (dialog.has(button)) {
        Control.Bounds bounds = Dialog.bounds(button, viewport);
        screen.control(control(dialog, Control.Kind.CLICK, "button", button.label, bounds).build());
      }
    }
    return screen.build();
  }

  private static Control.Builder control(
      Dialog dialog, Control.Kind kind, String role, String name, Control.Bounds bounds) {
    return Control.builder(kind, role, name, bounds)
        .context(List.of(dialog.message()))
        .element("dialog-" + dialog.number() + "/" + role + "/" + bounds.x(), "");
  }
}
