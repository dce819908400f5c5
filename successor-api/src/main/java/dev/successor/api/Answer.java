package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Map;
import java.util.OptionalDouble;

/** A decider's choice for one question, and how likely it thinks each choice is to be right. */
public final class Answer {
  private final String choice;
  private final Map<String, Double> probabilities;

  private Answer(String choice, Map<String, Double> probabilities) {
    Require.inRange("the number of probabilities", probabilities.size(), 0, 255);
    Require.that(
        probabilities.values().stream().allMatch(p -> p >= 0 && p <= 1),
        "a probability must be from 0 to 1");
    this.choice = Text.bounded(choice, 80);
    this.probabilities = Map.copyOf(probabilities);
  }

  /** Returns a choice with its own probability, from 0 to 1. */
  public static Answer of(String choice, double probability) {
    return new Answer(choice, Map.of(choice, probability));
  }

  /** Returns a choice with the probabilities of any of the choices, or of none. */
  public static Answer of(String choice, Map<String, Double> probabilities) {
    return new Answer(choice, probabilities);
  }

  /** Returns the choice. */
  public String choice() {
    return choice;
  }

  /** Returns the choice's probability, if one was given. It is the model's, and not a guarantee. */
  public OptionalDouble probability() {
    Double probability = probabilities.get(choice);
    return probability == null ? OptionalDouble.empty() : OptionalDouble.of(probability);
  }

  /** Returns every probability that was given. */
  public Map<String, Double> probabilities() {
    return probabilities;
  }

  @Override
  public String toString() {
    return Text.quote(choice)
        + (probability().isEmpty() ? "" : " at " + probability().getAsDouble());
  }
}
