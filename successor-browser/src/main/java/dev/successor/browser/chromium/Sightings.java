package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.Control;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

  private static final Set<String> NO_ROLE =
      Set.of(
          "",
          "none",
          "generic",
          "LabelText",
          "graphics-symbol",
          "SvgRoot",
          "LayoutTableRow",
          "LayoutTableCell");
  private static final int MAX_ASIDE = 20;
  private static final Set<String> RANGES = Set.of("slider", "spinbutton", "scrollbar");

  /** Tells whether something is a control, which only the browser knows of a custom element. */
  boolean isControl(JsonNode seen) {
    return !seen.path("guess").asBoolean()
        || (isComputed(seen) && OPERABLE_ROLES.contains(roleOf(seen)));
  }

  boolean isDisabled(JsonNode seen) {
    return kind(seen) != Control.Kind.SCROLL
        && (seen.path("disabled").asBoolean() || property(nodeOf(seen), "disabled").equals("true"));
  }

  Optional<String> elementOf(JsonNode seen) {
    JsonNode number = nodeOf(seen).path("backendDOMNodeId");
    return number.isInt() ? Optional.of(world.elementOf(number.asInt())) : Optional.empty();
  }

  /** Returns the words that a control shows, if neither its name nor its value says them. */
  String unsaid(JsonNode seen) {
    return isSaidByName(seen) || showsItsChoice(seen) ? "" : seen.path("shows").asText("");
  }

  Control.Builder describe(JsonNode seen, Control.Bounds bounds, FieldValue value) {
    JsonNode node = nodeOf(seen);
    Control.Kind kind = kind(seen);
    String description = words(node, "description");
    Control.Builder control =
        Control.builder(kind, roleOf(seen), nameOf(seen), bounds)
            .computed(isComputed(seen) || kind == Control.Kind.SCROLL)
            .value(valueOf(seen, value.text()))
            .description(description.equals(nameOf(seen)) ? "" : description)
            .context(context(seen.path("groups")));
    elementOf(seen).ifPresent(it -> control.element(it, seen.path("fingerprint").asText("")));
    if (value.partial()) {
      control.truncated();
    }
    seen.path("options").forEach(it -> control.option(it.path(0).asText(), it.path(1).asText()));
    seen.path("chosen").forEach(it -> control.chosen(it.path(0).asText(), it.path(1).asText()));
    seen.path("states").forEach(state -> control.state(state.asText(), "true"));
    if (kind != Control.Kind.SCROLL) {
      addStates(control, node, kind);
    }
    String computed = isComputed(seen) ? property(node, "checked") : "";
    String checked = computed.isEmpty() ? seen.path("checked").asText("") : computed;
    if (!checked.isEmpty()) {
      control
          .state("checked", checked)
          .value(Map.of("true", "checked", "false", "unchecked").getOrDefault(checked, "mixed"));
    }
    return control;
  }

  private boolean isComputed(JsonNode seen) {
    return nodeOf(seen).has("role") && !nodeOf(seen).path("ignored").asBoolean();
  }

  private String roleOf(JsonNode seen) {
    String role = role(nodeOf(seen));
    return isComputed(seen) && kind(seen) != Control.Kind.SCROLL && !NO_ROLE.contains(role)
        ? role
        : seen.path("role").asText();
  }

  private String nameOf(JsonNode seen) {
    boolean own = kind(seen) == Control.Kind.SCROLL || seen.path("prefersWords").asBoolean();
    String name = own ? "" : words(nodeOf(seen), "name");
    return name.isEmpty() ? seen.path("words").asText("") : name;
  }

  private String valueOf(JsonNode seen, String held) {
    if (seen.has("value")) {
      return held;
    }
    if (showsItsChoice(seen)) {
      return seen.path("shows").asText("");
    }
    return RANGES.contains(roleOf(seen)) ? words(nodeOf(seen), "value") : "";
  }

  /** Tells whether a control is a page's own dropdown, whose words are its value. */
  private boolean showsItsChoice(JsonNode seen) {
    return !seen.has("value")
        && (roleOf(seen).equals("combobox")
            || (property(nodeOf(seen), "hasPopup").equals("listbox") && !isSaidByName(seen)));
  }

  private boolean isSaidByName(JsonNode seen) {
    String name = letters(nameOf(seen));
    String shown = letters(seen.path("shows").asText(""));
    // A tooltip's sentence may happen to use the word that is shown.
    return name.startsWith(shown)
        || (name.contains(shown) && name.length() <= shown.length() + MAX_ASIDE);
  }

  private static String letters(String text) {
    return text.replaceAll("(?U)\\s++", "").toLowerCase(Locale.ROOT);
  }

  private JsonNode nodeOf(JsonNode seen) {
    return node(seen.path("node"));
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
    // An icon font draws with private characters, which say nothing as letters.
    return Text.squeeze(node.path(field).path("value").asText("").replaceAll("\\p{Co}", ""));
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
