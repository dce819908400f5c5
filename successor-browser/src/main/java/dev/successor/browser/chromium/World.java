package dev.successor.browser.chromium;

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
}
