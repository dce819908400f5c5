package dev.successor.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Writes what the MCP server promises: each tool, and each rule of its arguments on a line. */
final class ToolListing {
  private static final List<String> CATALOGS =
      List.of("/dev/successor/tools/tools.json", "/dev/successor/cli/mcp/tools.json");

  private ToolListing() {}

  static String ofSuccessor() throws IOException {
    var json = new ObjectMapper();
    ArrayNode tools = json.createArrayNode();
    for (String catalog : CATALOGS) {
      json.readTree(ToolListing.class.getResourceAsStream(catalog)).forEach(tools::add);
    }
    return of(tools);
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
