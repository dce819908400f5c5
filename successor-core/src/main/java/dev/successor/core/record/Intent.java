package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonRecords.NullIfEmpty;
import java.util.Optional;

/** What an effect is to be, as it is recorded. Like a {@link RunEvent}, it is stored format. */
public sealed interface Intent {
  /** A call to a model, or the launch of a harness. The bound is the most tokens it may use. */
  record Call(int turn, @NullIfEmpty Optional<Long> tokenBound) implements Intent {}

  /** An action on the computer. */
  record Act(int turn, JsonObject action, @NullIfEmpty Optional<Aimed> target) implements Intent {}

  /** A request that may change a site. */
  record Write(String method, String url, long bytes) implements Intent {}

  /** The opening of a WebSocket. */
  record Socket(String url) implements Intent {}

  /** What an action would reach. */
  record Aimed(String role, String name) {}
}
