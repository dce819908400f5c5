package dev.successor.macos.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a read printed.
 *
 * @param text the accessibility tree, or its difference from the last one
 * @param screenshots the URLs of its pictures
 */
record ReadOutput(String text, List<String> screenshots) {
  private static final Pattern URL_LINE =
      Pattern.compile("^(?:file://|data:image/).+", Pattern.MULTILINE);

  static ReadOutput of(ReplCall call) {
    var text = new StringBuilder();
    List<String> screenshots = new ArrayList<>();
    for (String block : call.texts()) {
      for (JsonNode value : values(block)) {
        if (value.isTextual()) {
          text.append(value.asText());
          URL_LINE.matcher(value.asText()).results().forEach(url -> screenshots.add(url.group()));
        } else {
          text.append(value.path(value.has("state") ? "state" : "text").asText());
          screenshots.addAll(value.findValuesAsText("url"));
        }
        text.append('\n');
      }
    }
    return new ReadOutput(text.toString(), screenshots);
  }

  /** Returns the JSON values that were printed one after another, or else the text as it is. */
  private static List<JsonNode> values(String block) {
    String start = block.stripLeading();
    if (!start.startsWith("{") && !start.startsWith("\"")) {
      return List.of(TextNode.valueOf(block));
    }
    try (MappingIterator<JsonNode> values =
        ForeignJson.MAPPER.readerFor(JsonNode.class).readValues(block)) {
      return values.readAll();
    } catch (IOException notJson) {
      return List.of(TextNode.valueOf(block));
    }
  }
}
