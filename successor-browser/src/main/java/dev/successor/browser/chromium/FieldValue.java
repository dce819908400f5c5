package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.WholeText;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a field holds.
 *
 * @param partial whether it may hold more, or something other, than the text
 */
record FieldValue(String text, boolean partial) {
  /**
   * Takes the script's word, unless the field is a code editor that can be asked for all its text.
   *
   * @param seen the script's description of the field
   * @param handle the field's handle in the script's world
   */
  static FieldValue of(Tab tab, JsonNode seen, String handle, int limit)
      throws InterruptedException {
    var shown = new FieldValue(seen.path("value").asText(""), seen.path("partial").asBoolean());
    if (!seen.path("editor").asBoolean()) {
      return shown;
    }
    return askEditor(tab, handle, limit + 1)
        .map(text -> new FieldValue(text, text.length() > limit))
        .orElse(shown);
  }

  /**
   * Tells whether a field is known to hold something other than a text, apart from line endings.
   */
  static boolean isOtherThan(ControlsScript script, String handle, String text)
      throws InterruptedException {
    int limit = WholeText.MAX_LENGTH;
    JsonNode seen = script.valueOn(handle, "fieldValue", limit);
    FieldValue held = of(script.tab(), seen, handle, limit);
    ControlsScript.release(script.tab());
    return seen.isObject()
        && !held.partial()
        && !held.text().replace("\r\n", "\n").equals(text.replace("\r\n", "\n"));
  }

  private static Optional<String> askEditor(Tab tab, String handle, int limit)
      throws InterruptedException {
    Optional<JsonNode> node = tab.ask("DOM.describeNode", Map.of("objectId", handle));
    if (node.isEmpty()) {
      return Optional.empty();
    }
    // With no world named, the handle is in the page's own.
    Map<String, ?> wanted =
        Map.of(
            "backendNodeId",
            node.get().at("/node/backendNodeId").asInt(),
            "objectGroup",
            ControlsScript.HANDLES);
    Optional<String> input =
        tab.ask("DOM.resolveNode", wanted).map(found -> found.at("/object/objectId").textValue());
    if (input.isEmpty()) {
      return Optional.empty();
    }
    Map<String, ?> call =
        Map.of(
            "objectId",
            input.get(),
            "functionDeclaration",
            Scripts.EDITOR,
            "arguments",
            List.of(Map.of("value", limit)),
            "silent",
            true,
            "returnByValue",
            true);
    return tab.ask("Runtime.callFunctionOn", call)
        .filter(result -> !result.has("exceptionDetails"))
        .map(result -> result.at("/result/value").textValue());
  }
}
