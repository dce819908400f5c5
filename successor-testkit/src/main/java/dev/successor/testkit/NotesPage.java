package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.internal.Sha256;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** A page that is one text field, and reaches nothing. */
final class NotesPage implements FakePage {
  private static final Target FIELD = FormControl.NOTES.target();

  private final Viewport viewport;
  private final StringBuilder text = new StringBuilder();
  private String url;
  private List<Point> pressed = List.of();
  private Point scroll = new Point(0, 0);

  NotesPage(Task task) {
    viewport = task.viewport();
    url = task.startUrl().orElse("https://fake.invalid/");
  }

  @Override
  public Optional<Target> targetOf(Action action) {
    boolean keys = action.type() == Action.Type.TYPE || action.type() == Action.Type.KEYPRESS;
    return keys || !action.points().isEmpty() ? Optional.of(FIELD) : Optional.empty();
  }

  @Override
  public void apply(Action action) {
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

  @Override
  public Observation observe() {
    String state = url + '\n' + pressed + scroll + text;
    byte[] png = BarcodePng.draw(HexFormat.of().parseHex(Sha256.of(state)), viewport);
    return Observation.builder(png).url(url).text(text.toString()).build();
  }

  @Override
  public Controls controls() {
    var bounds = new Control.Bounds(0, 0, viewport.width(), viewport.height());
    Control field =
        Control.builder(Control.Kind.TYPE, FIELD.role(), FIELD.name(), bounds)
            .value(text.toString())
            .state("multiline", "true")
            .element(FIELD.element(), "")
            .build();
    return Controls.builder(url, viewport).scroll(scroll).control(field).build();
  }

  @Override
  public String text() {
    return text.toString();
  }

  @Override
  public Optional<String> textOf(String element) {
    return Optional.of(text()).filter(unused -> element.equals(FIELD.element()));
  }

  private void press(String chord) {
    if (chord.equals("ENTER")) {
      text.append('\n');
    } else if (chord.equals("BACKSPACE") && !text.isEmpty()) {
      text.setLength(text.offsetByCodePoints(text.length(), -1));
    }
  }
}
