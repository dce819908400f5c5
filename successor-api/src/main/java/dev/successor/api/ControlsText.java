package dev.successor.api;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.successor.internal.Escapes;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes controls for a model. A page's words are never altered: they are {@linkplain Escapes
 * escaped} where they could pass for ours, and whatever is cut says so.
 */
final class ControlsText {
  static final int OPTIONS_SHOWN = 16;

  private static final int MAX_QUOTED = 80;
  private static final int MAX_LINES = 600;
  // One short of what a signal keeps, so that one that was cut is marked.
  private static final int MAX_SIGNAL = 299;
  private static final int MAX_URL = 300;
  // The value says the first, and the second matters only in choosing what to offer a decider.
  private static final Set<String> UNSAID = Set.of("checked", "clickable");

  private ControlsText() {}

  static String of(Controls screen, Outline part) {
    var text = new StringBuilder("[page " + quote(screen.title(), MAX_QUOTED));
    text.append(" ").append(quote(screen.url(), MAX_URL)).append("]\n");
    if (screen.part() > 0 || screen.scrollUp().isPresent()) {
      text.append("[more above: scroll_up]\n");
    }
    Map<String, Long> namesakes =
        screen.all().stream().collect(groupingBy(Control::name, counting()));
    text.append(part.render(Escapes::text, (piece, line) -> of(piece, line, namesakes)));
    for (Controls.Signal signal : screen.signals()) {
      text.append("\n[" + word(signal.role()) + " " + quote(signal.text(), MAX_SIGNAL) + "]");
    }
    text.append(screen.scrollLeft().isPresent() ? "\n[more to the left: scroll_left]" : "");
    text.append(screen.scrollRight().isPresent() ? "\n[more to the right: scroll_right]" : "");
    if (screen.part() + 1 < screen.parts()) {
      text.append("\n[cut after part " + (screen.part() + 1) + " of " + screen.parts());
      text.append(": scroll_down]");
    } else {
      text.append(screen.isCut() ? "\n[cut: not all could be read]" : "");
      text.append(screen.scrollDown().isPresent() ? "\n[more below: scroll_down]" : "");
    }
    return text.toString();
  }

  private static String of(Outline.Piece piece, String line, Map<String, Long> namesakes) {
    if (piece instanceof Outline.Image image) {
      return "[image " + quote(image.text(), 2 * MAX_QUOTED) + "]";
    }
    if (piece instanceof Outline.Disabled disabled) {
      return "[" + name(disabled.control()) + facts(disabled.control()) + " disabled]";
    }
    Control control = ((Outline.Slot) piece).control();
    var text = new StringBuilder("[" + control.id() + " " + name(control));
    if (namesakes.getOrDefault(control.name(), 0L) > 1 && !control.context().isEmpty()) {
      String group = control.context().get(control.context().size() - 1);
      text.append(line.contains(group) ? "" : " in " + quote(group, MAX_QUOTED));
    }
    text.append(facts(control)).append(options(control));
    return text.append(control.coveredBy().isPresent() ? " covered]" : "]").toString();
  }

  private static String name(Control control) {
    return word(control.role())
        + (control.name().isEmpty() ? "" : " " + quote(control.name(), MAX_QUOTED));
  }

  private static String facts(Control control) {
    var text = new StringBuilder(value(control));
    control
        .states()
        .forEach(
            (state, value) -> {
              if (!UNSAID.contains(state)) {
                text.append(" ")
                    .append(state)
                    .append(value.equals("true") ? "" : "=" + word(value));
              }
            });
    if (!control.description().isEmpty()) {
      text.append(" hint ").append(quote(control.description(), 2 * MAX_QUOTED));
    }
    return text.toString();
  }

  private static String value(Control control) {
    if (control.states().containsKey("checked")) {
      return " " + word(control.value());
    }
    if (!control.chosen().isEmpty()) {
      return " =" + labels(control.chosen());
    }
    String value = control.value();
    int most = control.is("multiline") ? MAX_LINES : MAX_QUOTED;
    boolean partial = control.isTruncated() && control.kind() != Control.Kind.SELECT;
    if (partial || Text.length(value) > most) {
      String length = partial ? "" : " from " + Text.length(value) + " characters";
      return " =" + Escapes.quoted(Text.bounded(value, most)) + "... (cut" + length + ")";
    }
    boolean isItsName = control.kind() == Control.Kind.CLICK && value.equals(control.name());
    return value.isEmpty() || isItsName ? "" : " =" + Escapes.quoted(value);
  }

  private static String options(Control control) {
    return control.options().isEmpty() ? "" : " of " + labels(control.options());
  }

  private static String labels(List<Control.Option> options) {
    int more = options.size() - OPTIONS_SHOWN;
    return options.stream()
        .limit(OPTIONS_SHOWN)
        .map(option -> quote(option.label(), MAX_QUOTED))
        .collect(joining(",", "", more > 0 ? " and " + more + " more" : ""));
  }

  private static String quote(String text, int most) {
    return Escapes.quoted(Text.bounded(text, most)) + (Text.length(text) > most ? "..." : "");
  }

  private static String word(String text) {
    return text.replaceAll("[^A-Za-z0-9-]", "_");
  }
}
