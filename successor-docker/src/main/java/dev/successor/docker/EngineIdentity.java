package dev.successor.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import java.io.IOException;

/**
 * What tells one engine from another, so that absence from the wrong one is never taken for
 * removal. No part is enough alone: before Docker 23 all the engines of a machine shared an ID, and
 * Podman makes one up for each answer.
 *
 * @param root the folder of the engine's data
 * @param machine a digest of its machine's name, which a record has no need to reveal
 */
record EngineIdentity(String id, String root, String machine) {
  private static final String ON = " on ";

  static EngineIdentity of(JsonNode info) throws IOException {
    String id = info.path("ID").asText("");
    if (id.isEmpty()) {
      throw new IOException("the answer names no engine");
    }
    return new EngineIdentity(
        Text.oneLine(Text.bounded(id, 200)),
        Text.oneLine(Text.bounded(info.path("DockerRootDir").asText(""), 750)),
        Sha256.of(info.path("Name").asText("")).substring(0, 16));
  }

  /** Returns the text that a handle stores. Older records end after the root. */
  String location() {
    return id + " " + root + ON + machine;
  }

  /** Tells whether a location has this ID and root. The machine may have been renamed since. */
  boolean matchesById(String location) {
    return location.equals(id + " " + root) || location.startsWith(id + " " + root + ON);
  }

  /** Tells whether a location has this root and machine, for an engine whose ID means nothing. */
  boolean matchesByPlace(String location) {
    String place = location.substring(location.indexOf(' ') + 1);
    return place.equals(root) || place.equals(root + ON + machine);
  }
}
