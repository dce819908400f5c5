package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.api.WholeText;
import dev.successor.internal.Sha256;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The page that {@link FakeActuator} shows: one text field. Not thread-safe. */
final class FakePage {
  private static final Target FIELD = Target.of(Target.Kind.CONTROL, "textbox", "Notes", "field");

  private final Viewport viewport;
  private final StringBuilder text = new StringBuilder();
  private String url;
  private List<Point> pressed = List.of();
  private Point scroll = new Point(0, 0);

  FakePage(Task task) {
    viewport = task.viewport();
    url = task.startUrl().orElse("https://fake.invalid/");
  }

  static Optional<Target> targetOf(Action action) {
    boolean keys = action.type() == Action.Type.TYPE || action.type() == Action.Type.KEYPRESS;
    return keys || !action.points().isEmpty() ? Optional.of(FIELD) : Optional.empty();
  }

  void apply(Action action) {
    switch (action.type()) {
      case CLICK, DOUBLE_CLICK, TRIPLE_CLICK, DRAG -> pressed = action.points();
      case SCROLL ->
          scroll =
              new Point(
                  Math.max(0, scroll.x() + action.scrollX()),
                  Math.max(0, scroll.y() + action.scrollY()));
      case TYPE -> text.append(action.text());
      case FILL -> text.replace(0, text.length(), action.text());
      case KEYPRESS -> press(action.chord().toString());
      case NAVIGATE -> url = action.url();
      default -> {}
    }
  }

  Observation observe() {
    String state = url + '\n' + pressed + scroll + text;
    byte[] png = BarcodePng.draw(HexFormat.of().parseHex(Sha256.of(state)), viewport);
    return Observation.builder(png).url(url).text(text.toString()).build();
  }

  Controls controls() {
    var bounds = new Control.Bounds(0, 0, viewport.width(), viewport.height());
    Control field =
        Control.builder(Control.Kind.TYPE, FIELD.role(), FIELD.name(), bounds)
            .value(text.toString())
            .state("multiline", "true")
            .element(FIELD.element(), "")
            .build();
    return Controls.builder(url, viewport).scroll(scroll).control(field).build();
  }

  static boolean isField(Control control) {
    return control.element().equals(FIELD.element());
  }

  WholeText read() {
    return WholeText.of(text.toString(), false);
  }

  private void press(String chord) {
    if (chord.equals("ENTER")) {
      text.append('\n');
    } else if (chord.equals("BACKSPACE") && !text.isEmpty()) {
      text.setLength(text.offsetByCodePoints(text.length(), -1));
    }
  }
}
