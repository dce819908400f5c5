package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Note;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Text or a choice on its way into one field, which is read back afterward. */
final class ReadBack {
  private final Tab tab;
  private final World world;
  private final Optional<JsonNode> options;
  private final StringBuilder typed = new StringBuilder();
  private boolean hasSecret;

  private ReadBack(Element field, Optional<JsonNode> options) {
    this.tab = field.tab();
    this.world = field.world();
    this.options = options;
  }

  /** Begins before text is typed at a field's caret. */
  static ReadBack ofTyping(Element field) throws InterruptedException {
    watch(field, "begin(this, false)");
    return new ReadBack(field, Optional.empty());
  }

  /** Begins before text replaces all that a field holds. */
  static ReadBack ofFilling(Element field) throws InterruptedException {
    watch(field, "begin(this, true)");
    return new ReadBack(field, Optional.empty());
  }

  /** Begins before a list is made to hold the options with some values. */
  static ReadBack ofChoosing(Element list, JsonNode values) throws InterruptedException {
    watch(list, "beginChoice(this)");
    return new ReadBack(list, Optional.of(values));
  }

  private static void watch(Element field, String call) throws InterruptedException {
    String function = "function () { entry." + call + " }";
    field
        .tab()
        .ask(
            "Runtime.callFunctionOn",
            Map.of("objectId", field.object(), "functionDeclaration", function));
  }

  void add(String text) {
    typed.append(text);
  }

  /** Adds a secret that the field's origin may have. No part of the field is then quoted. */
  void addSecret(String value) {
    hasSecret = true;
    add(value);
  }

  /** Notes what the field holds, if that is something else. */
  void check(Notes notes) throws InterruptedException {
    if (tab.isOutOfReach() || tab.isNavigating()) {
      return;
    }
    String function = options.isPresent() ? "checkChoice" : "check";
    Object wanted = options.isPresent() ? options.get() : typed.toString();
    tab.ask(
            "Runtime.callFunctionOn",
            world.calling(
                "(wanted) => entry." + function + "(wanted)", List.of(Map.of("value", wanted))))
        .map(result -> result.at("/result/value"))
        .filter(JsonNode::isObject)
        .ifPresent(held -> notes.add(Note.Kind.VALUE_DIFFERS, describe(held)));
  }

  private String describe(JsonNode held) {
    String value = held.path("value").asText("");
    String start =
        options.isEmpty()
            ? "The field does not hold exactly what was typed"
            : "The list does not hold what was chosen";
    if (held.has("value") && value.isEmpty()) {
      return start + ": it is empty.";
    }
    if (hasSecret || held.isEmpty()) {
      return start + ".";
    }
    return held.has("value")
        ? start + ". It holds: " + value
        : start + ". It holds " + held.path("length").asInt() + " characters.";
  }
}
