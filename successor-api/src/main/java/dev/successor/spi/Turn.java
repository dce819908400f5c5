package dev.successor.spi;

import dev.successor.api.ActionResult;
import dev.successor.api.Observation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a model is shown when it is asked what to do next. */
public final class Turn {
  private final Observation observation;
  private final List<ActionResult> results;
  private final @Nullable String refusal;

  private Turn(Observation observation, List<ActionResult> results, @Nullable String refusal) {
    this.observation = observation;
    this.results = List.copyOf(results);
    this.refusal = refusal;
  }

  /** Returns a turn that follows a batch. The first turn has no results. */
  public static Turn of(Observation observation, List<ActionResult> results) {
    return new Turn(observation, results, null);
  }

  /** Returns this turn with the reason why none of the last batch ran. */
  public Turn withRefusal(String reason) {
    return new Turn(observation, results, reason);
  }

  /** Returns the latest observation. */
  public Observation observation() {
    return observation;
  }

  /**
   * Returns one result for each action of the last batch, in order. Once an action has not run,
   * neither have those after it. There are none if the last advice was malformed.
   */
  public List<ActionResult> results() {
    return results;
  }

  /** Returns why the last batch was refused whole, if it was. The model must be told. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }
}
