package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.Control;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Joins what the script saw of one document's controls with what Chromium computed for them.
 *
 * @param accessible the accessibility tree's node for each of the script's numbers
 */
record Sightings(World world, Map<String, JsonNode> accessible) {
  private static final Set<String> OPERABLE_ROLES =
      Set.of(
          "button",
          "link",
          "checkbox",
          "radio",
          "switch",
          "tab",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio",
          "option",
          "treeitem",
          "combobox");
  private static final Set<String> GROUP_ROLES =
      Set.of(
          "dialog",
          "alertdialog",
          "form",
          "group",
          "radiogroup",
          "region",
          "navigation",
          "menu",
          "toolbar",
          "tablist",
          "tabpanel",
          "listbox",
          "search");
  private static final Set<String> EITHER_WAY =
      Set.of("checked", "pressed", "expanded", "selected");
  private static final Set<String> WHEN_SET =
      Set.of("focused", "required", "invalid", "busy", "hasPopup");

  /** Describes a control, unless the browser knows it to be disabled or no control at all. */
  Optional<Control.Builder> describe(JsonNode seen, Control.Bounds bounds) {
    JsonNode node = node(seen.path("node"));
    Control.Kind kind = kind(seen);
    boolean computed = node.has("role") && !node.path("ignored").asBoolean();
    String role = computed && kind != Control.Kind.SCROLL ? role(node) : seen.path("role").asText();
    if (property(node, "disabled").equals("true")
        || (seen.path("guess").asBoolean() && !(computed && OPERABLE_ROLES.contains(role)))) {
      return Optional.empty();
    }
    String name = kind == Control.Kind.SCROLL ? "" : words(node, "name");
    boolean hiddenToggle = !computed && seen.has("checked");
    Control.Builder control =
        Control.builder(
                kind,
                hiddenToggle ? seen.path("type").asText() : role,
                name.isEmpty() ? seen.path("words").asText() : name,
                bounds)
            .computed(computed || kind == Control.Kind.SCROLL)
            .value(seen.path("value").asText(""))
            .description(words(node, "description"))
            .context(context(seen.path("groups")))
            .element(
                world.uniqueId() + "/" + node.path("backendDOMNodeId").asInt(),
                seen.path("fingerprint").asText(""));
    seen.path("options")
        .forEach(option -> control.option(option.path(0).asText(), option.path(1).asText()));
    if (kind == Control.Kind.CLICK || kind == Control.Kind.TYPE || kind == Control.Kind.SELECT) {
      addStates(control, node, kind);
    }
    Map.of(
            "secret",
            "password",
            "filled",
            "filled",
            "multiline",
            "multiline",
            "up",
            "moreAbove",
            "down",
            "moreBelow")
        .forEach(
            (fact, state) -> {
              if (seen.path(fact).asBoolean()) {
                control.state(state, "true");
              }
            });
    String checked = hiddenToggle ? seen.path("checked").asText() : property(node, "checked");
    if (!checked.isEmpty()) {
      control
          .state("checked", checked)
          .value(Map.of("true", "checked", "false", "unchecked").getOrDefault(checked, "mixed"));
    }
    return Optional.of(control);
  }

  private static void addStates(Control.Builder control, JsonNode node, Control.Kind kind) {
    for (JsonNode property : node.path("properties")) {
      String state = property.path("name").asText();
      String value = property.at("/value/value").asText();
      // Every list has a popup that is closed, which is not worth a model's attention.
      boolean obvious = kind == Control.Kind.SELECT && state.matches("hasPopup|expanded");
      boolean set = WHEN_SET.contains(state) && !value.matches("false|0|");
      if (!obvious && (set || EITHER_WAY.contains(state))) {
        control.state(state, value.equals("1") ? "true" : value);
      }
    }
  }

  private List<String> context(JsonNode groups) {
    List<String> names = new ArrayList<>();
    for (JsonNode group : groups) {
      String name =
          group.isTextual()
              ? group.asText()
              : GROUP_ROLES.contains(role(node(group))) ? words(node(group), "name") : "";
      if (!name.isEmpty()) {
        names.add(0, name);
      }
    }
    return names;
  }

  private JsonNode node(JsonNode number) {
    return accessible.getOrDefault(number.asText(), MissingNode.getInstance());
  }

  private static Control.Kind kind(JsonNode seen) {
    return switch (seen.path("kind").asText()) {
      case "type" -> Control.Kind.TYPE;
      case "select" -> Control.Kind.SELECT;
      case "scroll" -> Control.Kind.SCROLL;
      default -> Control.Kind.CLICK;
    };
  }

  private static String role(JsonNode node) {
    return node.at("/role/value").asText("");
  }

  private static String words(JsonNode node, String field) {
    return node.path(field).path("value").asText("").replaceAll("(?U)\\s++", " ").strip();
  }

  private static String property(JsonNode node, String name) {
    for (JsonNode property : node.path("properties")) {
      if (property.path("name").asText().equals(name)) {
        return property.at("/value/value").asText();
      }
    }
    return "";
  }
}
