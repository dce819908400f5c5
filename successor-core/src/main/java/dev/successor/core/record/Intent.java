package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.core.json.JsonRecords.NullIfEmpty;
import java.util.Optional;

/** What an effect is to be, as it is recorded. Like a {@link RunEvent}, it is stored format. */
public sealed interface Intent {
  /**
   * A call to a model, or the launch of a harness.
   *
   * @param tokenBound the most tokens that it may use
   * @param costBound the most dollars that it may cost, in a run that has a price
   * @param retry how many attempts came before it in its turn, in a run that allows retries
   */
  record Call(
      int turn,
      @NullIfEmpty Optional<Long> tokenBound,
      Optional<String> costBound,
      Optional<Integer> retry)
      implements Intent {
    /** Makes a call that has no price and no retries. */
    public Call(int turn, Optional<Long> tokenBound) {
      this(turn, tokenBound, Optional.empty(), Optional.empty());
    }
  }

  /** Going on with so many actions that the provider held back, for the concern that it gave. */
  record Check(int turn, String concern, int actions) implements Intent {}

  /** An action on the computer. */
  record Act(int turn, JsonObject action, @NullIfEmpty Optional<Aimed> target) implements Intent {}

  /** A request that may change a site. */
  record Write(String method, String url, long bytes) implements Intent {}

  /** The opening of a WebSocket. */
  record Socket(String url) implements Intent {}

  /** A download, with the name that the page suggests and its path in the run's folder. */
  record Download(String url, String name, String file, long bytes) implements Intent {}

  /** What an action would reach. It is said to be a password field only if all of it goes there. */
  record Aimed(String role, String name, Optional<Boolean> password) {}
}
