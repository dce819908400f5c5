package dev.successor.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** Writes what the MCP server promises: each tool, and each rule of its arguments on a line. */
final class ToolListing {
  private static final String CATALOG = "/dev/successor/cli/mcp/tools.json";

  private ToolListing() {}

  static String ofSuccessor() throws IOException {
    return of(new ObjectMapper().readTree(ToolListing.class.getResourceAsStream(CATALOG)));
  }

  static String of(JsonNode tools) {
    Set<String> lines = new TreeSet<>();
    for (JsonNode tool : tools) {
      collect(tool.required("name").asText(), tool.required("inputSchema"), lines);
    }
    return String.join("\n", lines) + "\n";
  }

  private static void collect(String path, JsonNode node, Set<String> lines) {
    if (node.isValueNode()) {
      lines.add(path + " " + node);
    } else if (node.isArray()) {
      node.forEach(element -> collect(path, element, lines));
    } else {
      for (var field : node.properties()) {
        // Wording may improve. An argument that is named description is an object.
        if (!(field.getKey().equals("description") && field.getValue().isTextual())) {
          collect(path + " " + field.getKey(), field.getValue(), lines);
        }
      }
    }
  }
}
