package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.WholeText;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;

/** Joins what a script read of a document with the text of the frames and editors in it. */
final class TextReader {
  private static final int MAX_FRAMES = 100;

  private final String function;
  private final int limit;
  private final StringBuilder text = new StringBuilder();
  private int framesLeft;
  private boolean cut;
  private boolean hasHandles;

  /**
   * Starts an empty text.
   *
   * @param function the script's function that reads a document, given a limit
   * @param limit the most UTF-16 units to read
   */
  TextReader(String function, int limit, boolean withFrames) {
    this.function = function;
    this.limit = limit;
    this.framesLeft = withFrames ? MAX_FRAMES : 0;
  }

  /** Returns the text of a script's reading. */
  WholeText finish(ControlsScript script, JsonNode reading) throws InterruptedException {
    try {
      add(script, reading);
    } finally {
      if (hasHandles) {
        ControlsScript.release(script.tab());
      }
    }
    return WholeText.of(text.toString(), cut);
  }

  private void add(ControlsScript script, JsonNode reading) throws InterruptedException {
    cut |= !reading.isObject() || reading.path("cut").asBoolean();
    JsonNode flow = reading.path("flow");
    Map<String, String> handles =
        StreamSupport.stream(flow.spliterator(), false).allMatch(JsonNode::isTextual)
            ? Map.of()
            : script.nodes();
    hasHandles |= !handles.isEmpty();
    for (JsonNode piece : flow) {
      String handle = handles.getOrDefault(piece.path("node").asText(), "");
      if (text.length() >= limit) {
        cut = true;
      } else if (piece.isTextual()) {
        text.append(piece.asText());
      } else if (piece.path("kind").asText().equals("frame")) {
        addFrame(script, handle);
      } else {
        FieldValue value = FieldValue.of(script.tab(), piece, handle, limit - text.length());
        text.append(value.text());
        cut |= value.partial();
      }
    }
  }

  private void addFrame(ControlsScript script, String owner) throws InterruptedException {
    Optional<ControlsScript> inner = framesLeft-- > 0 ? script.inFrame(owner) : Optional.empty();
    if (inner.isEmpty()) {
      cut = true;
    } else {
      add(inner.get(), inner.get().value(function, limit - text.length()));
    }
  }
}
