package dev.successor.browser.chromium;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where scripts run in one document.
 *
 * @param frame the ID of the document's frame
 * @param id the ID within its process, which a later process may use again
 * @param uniqueId the ID that no other world ever has
 * @param reader whether it is the isolated world, and not the page's own
 */
record World(String frame, int id, String uniqueId, boolean reader) {
  /** Returns what tells one of its document's nodes from every other in the run. */
  String elementOf(int node) {
    return uniqueId + "/" + node;
  }

  /** Returns the number by which DevTools knows an element, if that is one of this document's. */
  Optional<Integer> nodeOf(String element) {
    return Optional.of(element)
        .filter(it -> it.startsWith(uniqueId + "/"))
        .map(it -> it.substring(uniqueId.length() + 1))
        .filter(number -> number.matches("\\d{1,9}"))
        .map(Integer::valueOf);
  }

  /** Returns the parameters of a {@code Runtime.callFunctionOn} here, which answers by value. */
  Map<String, ?> calling(String function, List<? extends Map<String, ?>> arguments) {
    return Map.of(
        "uniqueContextId", uniqueId,
        "functionDeclaration", function,
        "arguments", arguments,
        "returnByValue", true);
  }

  /** Returns the parameters of a {@code DOM.resolveNode} here, whose handle joins a group. */
  Map<String, ?> resolving(int node, String group) {
    return Map.of("backendNodeId", node, "executionContextId", id, "objectGroup", group);
  }
}
