package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Note;
import dev.successor.browser.devtools.Event;
import dev.successor.internal.Text;

/** Tells the driver of the errors that a page's scripts throw and nothing catches. */
record ScriptErrors(Realms realms, Notes notes) {
  private static final int MAX_MESSAGE = 500;
  private static final String WORLD = "/exceptionDetails/executionContextId";

  void on(Event event) {
    if (event.method().equals("Runtime.exceptionThrown") && isPagesOwn(event)) {
      JsonNode details = event.params().path("exceptionDetails");
      String message = message(details);
      notes.add(
          Note.Kind.SCRIPT_ERROR, message, "A script failed" + place(details) + ": " + message);
    }
  }

  // A worker's error names no world.
  private boolean isPagesOwn(Event event) {
    return event.text(WORLD).isEmpty() || realms.of(event, WORLD).isPresent();
  }

  private static String message(JsonNode details) {
    JsonNode thrown = details.path("exception");
    String described = thrown.path(thrown.has("description") ? "description" : "value").asText("");
    String whole = described.isEmpty() ? details.path("text").asText() : described;
    String start = Text.bounded(whole, MAX_MESSAGE);
    // A secret is hidden only where it is whole, so no word is cut.
    String words = start.equals(whole) ? whole : start.replaceFirst("\\S*+\\z", "…");
    return words.split("\n {4}at ", 2)[0];
  }

  private static String place(JsonNode details) {
    String url = details.path("url").asText().split("[?#]", 2)[0];
    return url.startsWith("http") && url.length() <= MAX_MESSAGE
        ? " at " + url + ":" + (details.path("lineNumber").asInt() + 1)
        : "";
  }
}
