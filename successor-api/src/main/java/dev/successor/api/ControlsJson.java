package dev.successor.api;

import dev.successor.internal.Text;
import java.util.List;

/** Writes controls for a program. */
final class ControlsJson {
  private static final int MAX_VALUE = 80;

  private ControlsJson() {}

  static JsonObject of(Controls screen, Outline part) {
    List<Control> shown = part.controls();
    long computed = shown.stream().filter(Control::isComputed).count();
    return JsonObject.builder()
        .put("url", screen.url())
        .put("title", screen.title())
        .put("text", part.text())
        .put("controls", shown.stream().map(ControlsJson::of).toList())
        .put("disabledControls", part.disabled().stream().map(ControlsJson::of).toList())
        .put("truncated", screen.isTruncated() || shown.stream().anyMatch(ControlsJson::isCut))
        .put("part", screen.part() + 1)
        .put("parts", screen.parts())
        .put("signals", screen.signals().stream().map(ControlsJson::of).toList())
        .put("viewport", screen.viewport().toJson())
        .put(
            "scroll",
            JsonObject.builder()
                .put("x", screen.scroll().x())
                .put("y", screen.scroll().y())
                .put("atTop", screen.part() == 0 && screen.scrollUp().isEmpty())
                .put(
                    "atBottom",
                    screen.part() + 1 == screen.parts() && screen.scrollDown().isEmpty())
                .put("atLeft", screen.scrollLeft().isEmpty())
                .put("atRight", screen.scrollRight().isEmpty())
                .build())
        .put(
            "accessibility",
            JsonObject.builder()
                .put(
                    "status",
                    computed == shown.size()
                        ? "available"
                        : computed == 0 ? "unavailable" : "partial")
                .put("mappedControls", computed)
                .put("omittedControls", screen.all().size() - shown.size())
                .build())
        .build();
  }

  private static JsonObject of(Controls.Signal signal) {
    return JsonObject.builder().put("role", signal.role()).put("text", signal.text()).build();
  }

  static JsonObject of(Control control) {
    Control.Bounds bounds = control.bounds();
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", control.id())
            .put("kind", control.kind())
            .put("role", control.role())
            .put("name", control.name())
            .put("value", Text.bounded(control.value(), MAX_VALUE))
            .put("source", control.isComputed() ? "chrome-accessibility" : "dom-fallback")
            .put(
                "bounds",
                JsonObject.builder()
                    .put("x", bounds.x())
                    .put("y", bounds.y())
                    .put("width", bounds.width())
                    .put("height", bounds.height())
                    .build());
    if (isValueCut(control)) {
      json.put("valueTruncated", true);
    }
    if (control.kind() == Control.Kind.SELECT) {
      json.put("options", options(control.options())).put("optionCount", control.options().size());
      json.put("chosen", options(control.chosen()));
    }
    if (!control.description().isEmpty()) {
      json.put("description", control.description());
    }
    if (!control.context().isEmpty()) {
      json.put("context", control.context());
    }
    if (!control.states().isEmpty()) {
      json.put("states", states(control));
    }
    control.coveredBy().ifPresent(cover -> json.put("coveredBy", cover));
    return json.build();
  }

  private static boolean isCut(Control control) {
    return isValueCut(control) || control.options().size() > ControlsText.OPTIONS_SHOWN;
  }

  private static boolean isValueCut(Control control) {
    return Text.length(control.value()) > MAX_VALUE
        || (control.isTruncated() && control.kind() != Control.Kind.SELECT);
  }

  private static List<JsonObject> options(List<Control.Option> options) {
    return options.stream()
        .limit(ControlsText.OPTIONS_SHOWN)
        .map(o -> JsonObject.builder().put("value", o.value()).put("label", o.label()).build())
        .toList();
  }

  private static JsonObject states(Control control) {
    JsonObject.Builder json = JsonObject.builder();
    control
        .states()
        .forEach(
            (state, value) ->
                json.put(state, value.matches("true|false") ? value.equals("true") : value));
    return json.build();
  }
}
