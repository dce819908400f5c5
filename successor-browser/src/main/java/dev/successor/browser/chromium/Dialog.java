package dev.successor.browser.chromium;

import dev.successor.api.Control;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import java.util.Base64;
import java.util.Optional;

/**
 * An open alert, confirmation, prompt or question on leaving. A headless browser draws none, so
 * this says how one looks and where its buttons are.
 *
 * @param number tells it from the run's other dialogs
 * @param answer what a prompt's field holds
 * @param typed whether typing adds to the answer, which is otherwise selected
 */
record Dialog(
    int number, String session, String type, String message, String answer, boolean typed) {
  private static final int WIDTH = 320;
  private static final int HEIGHT = 200;
  private static final int BUTTON_TOP = 152;
  private static final int BUTTON_WIDTH = 80;
  private static final int BUTTON_HEIGHT = 32;

  /** A way to answer. */
  enum Button {
    CANCEL("Cancel", 132),
    OK("OK", 224);

    final String label;
    private final int left;

    Button(String label, int left) {
      this.label = label;
      this.left = left;
    }
  }

  boolean isPrompt() {
    return type.equals("prompt");
  }

  boolean isAboutLeaving() {
    return type.equals("beforeunload");
  }

  /** Returns the dialog after typing, which replaces a suggestion as it would a selection. */
  Dialog withTyped(String text) {
    return withAnswer(typed ? answer + text : text);
  }

  Dialog selected() {
    return new Dialog(number, session, type, message, answer, false);
  }

  Dialog backspaced() {
    return withAnswer(typed ? answer.replaceFirst("(?s).\\z", "") : "");
  }

  private Dialog withAnswer(String text) {
    return new Dialog(number, session, type, message, text, true);
  }

  String describe() {
    String help =
        isPrompt()
            ? "Typed text fills it, ENTER accepts and ESC dismisses."
            : "ENTER accepts and ESC dismisses.";
    return "A dialog (" + type + ") is open. " + help + " It says: " + message;
  }

  Optional<Button> buttonAt(Point point, Viewport viewport) {
    int x = point.x() - left(viewport);
    int y = point.y() - BUTTON_TOP;
    for (Button button : Button.values()) {
      boolean inside =
          x >= button.left && x < button.left + BUTTON_WIDTH && y >= 0 && y < BUTTON_HEIGHT;
      if (inside && has(button)) {
        return Optional.of(button);
      }
    }
    return Optional.empty();
  }

  /** Returns a page that shows the dialog over the last screenshot. */
  String html(byte[] behind, Viewport viewport) {
    var controls = new StringBuilder(isPrompt() ? "<input value=\"" + escape(answer) + "\">" : "");
    for (Button button : Button.values()) {
      if (has(button)) {
        controls.append("<button style='left:" + button.left + "px'>" + button.label + "</button>");
      }
    }
    return """
        <!doctype html>
        <style>
          html { overflow: hidden }
          body * { position: absolute; box-sizing: border-box; margin: 0; font: 14px sans-serif }
          img { left: 0; top: 0; filter: brightness(.6) }
          main { left: %dpx; top: 0; width: %dpx; height: %dpx; background: white; outline: 1px solid }
          p { inset: 16px 16px %dpx; overflow: hidden; white-space: pre-wrap; overflow-wrap: anywhere }
          input { left: 16px; top: 114px; width: 288px; height: 28px }
          button { top: %dpx; width: %dpx; height: %dpx }
        </style>
        <img alt="" src="data:image/png;base64,%s"><main><p dir="auto">%s</p>%s</main>
        """
        .formatted(
            left(viewport),
            WIDTH,
            HEIGHT,
            isPrompt() ? 92 : 56,
            BUTTON_TOP,
            BUTTON_WIDTH,
            BUTTON_HEIGHT,
            Base64.getEncoder().encodeToString(behind),
            escape(message),
            controls);
  }

  static Control.Bounds bounds(Button button, Viewport viewport) {
    return new Control.Bounds(
        left(viewport) + button.left, BUTTON_TOP, BUTTON_WIDTH, BUTTON_HEIGHT);
  }

  /** Returns where a prompt's field is drawn. */
  static Control.Bounds field(Viewport viewport) {
    return new Control.Bounds(left(viewport) + 16, 114, 288, 28);
  }

  boolean has(Button button) {
    return button == Button.OK || !type.equals("alert");
  }

  private static int left(Viewport viewport) {
    return (viewport.width() - WIDTH) / 2;
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}
