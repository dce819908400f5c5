package dev.successor.cli.mcp;

import static java.util.Objects.requireNonNullElse;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The clients whose habits the server allows for. The protocol has no capability for any of them,
 * so they are known by the name that each gives.
 */
enum ClientKind {
  CLAUDE_CODE("claude(-code)?"),
  CODEX("codex([-_ ].*)?"),
  VS_CODE("(visual studio code|code - oss|vscodium).*"),
  OTHER(".*");

  private final Pattern names;

  ClientKind(String names) {
    this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  static ClientKind of(McpSchema.@Nullable Implementation client) {
    String name = client == null ? "" : requireNonNullElse(client.name(), "");
    return Stream.of(values())
        .filter(kind -> kind.names.matcher(name).matches())
        .findFirst()
        .orElseThrow();
  }

  /** Tells whether it would give its model a structured result in place of the text. */
  boolean hidesTextBehindJson() {
    return this != OTHER;
  }

  /** Tells whether it may give a call up, on a timeout or an interrupt, and not say so. */
  boolean givesUpSilently() {
    return this == CODEX;
  }
}
