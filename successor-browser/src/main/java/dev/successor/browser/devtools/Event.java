package dev.successor.browser.devtools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.internal.Text;

/**
 * Something that the browser announced.
 *
 * @param session the attached target that it came from, or {@link Connection#BROWSER}
 */
public record Event(String session, String method, JsonNode params) {
  private static final int MAX_ID = 200;

  /** Returns a parameter that is short in any honest browser, cut so that it is safe to keep. */
  public String id(String pointer) {
    return Text.bounded(text(pointer), MAX_ID);
  }

  /** Returns the parameter at a JSON pointer as text, which is empty if there is none. */
  public String text(String pointer) {
    return params.at(pointer).asText("");
  }
}
