package dev.successor.cli.mcp;

import static java.util.Objects.requireNonNull;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.macos.MacReport;
import dev.successor.macos.MacRunner;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** {@code desktop_observe}, which is this server's own and needs no browser. */
final class DesktopTool {
  record Answer(String text, String json, boolean isError) {}

  private DesktopTool() {}

  static McpSchema.Tool describe() {
    try (InputStream in = requireNonNull(DesktopTool.class.getResourceAsStream("tools.json"))) {
      return Wire.JSON.readValue(in, McpSchema.Tool[].class)[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Answer observe(MacRunner mac, Map<String, Object> arguments) {
    try {
      if (arguments.size() != 1 || !(arguments.get("bundleId") instanceof String bundleId)) {
        throw new SuccessorException(
            ErrorCode.INVALID_INPUT, "give one argument, bundleId, such as com.apple.TextEdit");
      }
      MacReport report = mac.observe(bundleId);
      String json = report.toJson().toString();
      return new Answer(json, json, !report.isOk());
    } catch (SuccessorException e) {
      JsonObject json =
          JsonObject.builder().put("error", e.code()).put("message", e.getMessage()).build();
      return new Answer(
          json.string("error") + ": " + e.getMessage(), json.toString(), /* isError= */ true);
    }
  }
}
