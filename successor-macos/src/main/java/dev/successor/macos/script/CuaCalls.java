package dev.successor.macos.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Map;

/** Translates the {@code cua} form, whose app handles take positional arguments, into Sky's. */
final class CuaCalls {
  private record Signature(SkyMethod method, List<String> positions) {
    static Signature of(SkyMethod method, String... positions) {
      return new Signature(method, List.of(positions));
    }
  }

  private static final Map<String, Signature> SIGNATURES =
      Map.ofEntries(
          Map.entry("getAXState", Signature.of(SkyMethod.GET_APP_STATE, "options")),
          Map.entry("getAXStateAndScreenshot", Signature.of(SkyMethod.GET_APP_STATE, "options")),
          Map.entry("getScreenshot", Signature.of(SkyMethod.GET_SCREENSHOT, "options")),
          Map.entry("click", Signature.of(SkyMethod.CLICK, "target", "options")),
          Map.entry("drag", Signature.of(SkyMethod.DRAG, "from_", "to_")),
          Map.entry("scroll", Signature.of(SkyMethod.SCROLL, "target", "direction", "pages")),
          Map.entry("typeText", Signature.of(SkyMethod.TYPE_TEXT, "text")),
          Map.entry("paste", Signature.of(SkyMethod.PASTE, "text", "options")),
          Map.entry("pressKey", Signature.of(SkyMethod.PRESS_KEY, "key")),
          Map.entry("setValue", Signature.of(SkyMethod.SET_VALUE, "element_index", "value")),
          Map.entry(
              "selectText",
              Signature.of(SkyMethod.SELECT_TEXT, "element_index", "text", "options")),
          Map.entry(
              "performSecondaryAction",
              Signature.of(SkyMethod.PERFORM_SECONDARY_ACTION, "element_index", "action")));
  private static final Map<String, String> OPTIONS =
      Map.of(
          "mouseButton", "mouse_button",
          "clickCount", "click_count",
          "selectionType", "selection_type");

  private CuaCalls() {}

  static SkyCall call(String app, String name, List<JsonNode> values)
      throws UnreadableCodeException {
    Signature signature = SIGNATURES.get(name);
    if (signature == null || values.size() > signature.positions().size()) {
      throw new UnreadableCodeException(
          "it calls " + Text.quote(name) + " in a way that no app handle knows");
    }
    ObjectNode arguments = JsonNodeFactory.instance.objectNode().put("app", app);
    for (int i = 0; i < values.size(); i++) {
      String position = signature.positions().get(i);
      JsonNode value = values.get(i);
      if (position.equals("options") && value.isObject()) {
        addOptions(arguments, value);
      } else if (value.isArray() && value.size() == 2) {
        String prefix = position.equals("target") ? "" : position;
        arguments.set(prefix + "x", value.get(0));
        arguments.set(prefix + "y", value.get(1));
      } else {
        arguments.set(position.equals("target") ? "element_index" : position, value);
      }
    }
    return SkyCall.of(signature.method(), arguments);
  }

  private static void addOptions(ObjectNode arguments, JsonNode options)
      throws UnreadableCodeException {
    for (Map.Entry<String, JsonNode> option : options.properties()) {
      String name = OPTIONS.getOrDefault(option.getKey(), option.getKey());
      if (name.equals("element_index") || arguments.replace(name, option.getValue()) != null) {
        throw new UnreadableCodeException("an option overrides " + Text.quote(name));
      }
    }
  }
}
