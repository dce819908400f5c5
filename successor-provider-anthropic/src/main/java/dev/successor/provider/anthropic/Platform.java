package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.core.provider.CloudNames;
import dev.successor.core.provider.Wire;
import java.util.HashMap;
import java.util.Map;

/** Where Claude is served. Each place takes the same messages at its own path, in its own frame. */
enum Platform {
  ANTHROPIC("2026-10-21"),
  VERTEX("vertex-2023-10-16"),
  BEDROCK("bedrock-2023-05-31"),
  BEDROCK_MANTLE("2023-06-01"),
  FOUNDRY("2023-06-01");

  private final String version;

  Platform(String version) {
    this.version = version;
  }

  String version() {
    return version;
  }

  boolean hasToolset() {
    return this == ANTHROPIC || this == VERTEX;
  }

  /** Tells whether one field can keep the cache's breakpoint after the newest message. */
  boolean movesBreakpoint() {
    return this == ANTHROPIC;
  }

  /** Returns the most bytes of history: Bedrock takes 20 MB in a request, and the others 30. */
  long maxHistoryBytes() {
    return this == BEDROCK || this == BEDROCK_MANTLE ? 18_000_000 : 20_000_000;
  }

  String path(String model) {
    return switch (this) {
      case VERTEX -> "/publishers/anthropic/models/" + CloudNames.segment(model) + ":rawPredict";
      case BEDROCK -> "/model/" + CloudNames.segment(model) + "/invoke";
      case ANTHROPIC, BEDROCK_MANTLE, FOUNDRY -> "/messages";
    };
  }

  Map<String, String> headers(ComputerTool tool) {
    Map<String, String> headers = new HashMap<>();
    if (!namesModelInPath()) {
      headers.put("anthropic-version", version);
    }
    if (this != BEDROCK) {
      tool.beta().ifPresent(beta -> headers.put("anthropic-beta", beta));
    }
    return headers;
  }

  /** Starts a request with the fields that differ from place to place. */
  ObjectNode request(String model, ComputerTool tool) {
    ObjectNode request =
        namesModelInPath()
            ? Wire.object().put("anthropic_version", version)
            : Wire.object().put("model", model);
    if (this == BEDROCK) {
      tool.beta().ifPresent(beta -> request.putArray("anthropic_beta").add(beta));
    }
    if (movesBreakpoint()) {
      request.putObject("cache_control").put("type", "ephemeral");
    }
    return request;
  }

  private boolean namesModelInPath() {
    return this == VERTEX || this == BEDROCK;
  }
}
