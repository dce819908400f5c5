package dev.successor.cli;

import dev.successor.api.Origin;
import dev.successor.tools.Remedies;

/** Names the flag of {@code successor mcp} that would lift a refusal. */
final class McpRemedies implements Remedies {
  @Override
  public String toRead(Origin origin) {
    return toAllow(origin, ", or only to read it, --read-origin " + origin);
  }

  @Override
  public String toWrite(Origin origin) {
    return toAllow(origin, "");
  }

  @Override
  public String toDecide() {
    return "The operator can add a decider by starting this server with --model or --connection";
  }

  private static String toAllow(Origin origin, String ifPublic) {
    String flags;
    if (origin.isLoopback()) {
      flags = "--allow-origin " + origin;
    } else if (origin.scheme().equals("https") && origin.port() == 443) {
      flags = "--allow-origin " + origin + ifPublic;
    } else {
      flags = "--site " + origin + "=" + origin;
    }
    return "The operator can allow it by starting this server with " + flags;
  }
}
