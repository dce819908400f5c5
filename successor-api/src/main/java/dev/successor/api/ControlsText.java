package dev.successor.api;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.successor.internal.Text;
import java.util.Map;
import java.util.Set;

/**
 * Writes controls for a model. Square brackets are ours alone, so a page's words cannot pass for a
 * control or for a remark on the screen.
 */
final class ControlsText {
  static final int OPTIONS_SHOWN = 16;

  private static final int MAX_QUOTED = 80;
  private static final int MAX_URL = 300;
  private static final Set<String> SAID_BY_VALUE = Set.of("checked");

  private ControlsText() {}

  static String of(Controls screen, Outline part) {
    var text = new StringBuilder("[page " + quote(screen.title(), MAX_QUOTED));
    text.append(" ").append(quote(screen.url(), MAX_URL)).append("]\n");
    if (screen.part() > 0 || screen.scrollUp().isPresent()) {
      text.append("[more above: scroll_up]\n");
    }
    Map<String, Long> namesakes =
        screen.all().stream().collect(groupingBy(Control::name, counting()));
    text.append(
        part.render(
            ControlsText::defuse,
            (control, line) -> of(control, line, namesakes.getOrDefault(control.name(), 0L) > 1)));
    for (Controls.Signal signal : screen.signals()) {
      text.append(
          "\n[" + word(signal.role()) + " " + quote(signal.text(), Integer.MAX_VALUE) + "]");
    }
    if (screen.part() + 1 < screen.parts()) {
      text.append("\n[cut after part " + (screen.part() + 1) + " of " + screen.parts());
      text.append(": scroll_down]");
    } else {
      text.append(screen.isCut() ? "\n[cut: not all could be read]" : "");
      text.append(screen.scrollDown().isPresent() ? "\n[more below: scroll_down]" : "");
    }
    return text.toString();
  }

  private static String of(Control control, String line, boolean hasNamesakes) {
    var text = new StringBuilder("[" + control.id() + " " + word(control.role()));
    if (!control.name().isEmpty()) {
      text.append(" ").append(quote(control.name(), MAX_QUOTED));
    }
    if (hasNamesakes && !control.context().isEmpty()) {
      String group = control.context().get(control.context().size() - 1);
      text.append(line.contains(group) ? "" : " in " + quote(group, MAX_QUOTED));
    }
    text.append(value(control));
    control
        .states()
        .forEach(
            (state, value) -> {
              if (!SAID_BY_VALUE.contains(state)) {
                text.append(" ")
                    .append(state)
                    .append(value.equals("true") ? "" : "=" + word(value));
              }
            });
    if (!control.description().isEmpty()) {
      text.append(" hint ").append(quote(control.description(), 2 * MAX_QUOTED));
    }
    text.append(options(control)).append(control.coveredBy().isPresent() ? " covered" : "");
    return text.append("]").toString();
  }

  private static String value(Control control) {
    if (control.states().containsKey("checked")) {
      return " " + word(control.value());
    }
    String value =
        control.option(control.value()).map(Control.Option::label).orElse(control.value());
    return value.isEmpty() ? "" : " =" + quote(value, MAX_QUOTED);
  }

  private static String options(Control control) {
    int more = control.options().size() - OPTIONS_SHOWN;
    return control.options().isEmpty()
        ? ""
        : control.options().stream()
            .limit(OPTIONS_SHOWN)
            .map(option -> quote(option.label(), MAX_QUOTED))
            .collect(joining(",", " of ", more > 0 ? " and " + more + " more" : ""));
  }

  private static String quote(String text, int most) {
    String kept = Text.oneLine(defuse(Text.bounded(text, most)));
    return '"'
        + kept.replace("\\", "\\\\").replace("\"", "\\\"")
        + (Text.length(text) > most ? "\"..." : "\"");
  }

  private static String word(String text) {
    return text.replaceAll("[^A-Za-z0-9-]", "_");
  }

  private static String defuse(String text) {
    return text.replace('[', '(').replace(']', ')');
  }
}
