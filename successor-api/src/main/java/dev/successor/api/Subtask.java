package dev.successor.api;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A few steps that a session takes by itself, asking its decider only what code cannot settle. */
public final class Subtask {
  private static final int MAX_OF_A_KIND = 8;

  /** A value for the one control that has a name. The decider is never told the value. */
  public static final class Input {
    private final Control.Kind kind;
    private final String name;
    private final Optional<String> group;
    private final String value;
    private final boolean isByLabel;

    private Input(
        Control.Kind kind, String name, Optional<String> group, String value, boolean isByLabel) {
      this.kind = kind;
      this.name = Require.nonBlank("an input's name", name, 200);
      this.group = group;
      this.value = value;
      this.isByLabel = isByLabel;
    }

    /** Returns a field's text, of up to 4,000 characters. It may hold a secret's placeholder. */
    public static Input field(String name, String text) {
      return new Input(
          Control.Kind.TYPE, name, Optional.empty(), Require.text("text", text, 0, 4000), false);
    }

    /** Returns a list's option, by a value, or else a label, of up to 500 characters. */
    public static Input selection(String name, String option) {
      return new Input(
          Control.Kind.SELECT,
          name,
          Optional.empty(),
          Require.text("option", option, 0, 500),
          false);
    }

    /** Returns this input for the control within a group or a row. */
    public Input in(String group) {
      return new Input(
          kind, name, Optional.of(Require.nonBlank("the group", group, 200)), value, isByLabel);
    }

    /** Returns this selection going {@linkplain Action#byLabel by label}. */
    public Input byLabel() {
      Require.that(kind == Control.Kind.SELECT, "only a selection can go by label");
      return new Input(kind, name, group, value, true);
    }

    /** Tells whether it goes {@linkplain #byLabel by label}. */
    public boolean isByLabel() {
      return isByLabel;
    }

    /** Returns the kind of control that it is for. */
    public Control.Kind kind() {
      return kind;
    }

    /** Returns the control's name. */
    public String name() {
      return name;
    }

    /** Returns the control's group, if one was given. */
    public Optional<String> group() {
      return group;
    }

    /** Returns the text or the option. */
    public String value() {
      return value;
    }

    /** Names the input, and leaves out its value. */
    @Override
    public String toString() {
      return name + group.map(within -> " in " + within).orElse("");
    }
  }

  private final String goal;
  private final Set<Step.Operation> operations;
  private final int maxSteps;
  private final double minimumProbability;
  private final Duration maxTime;
  private final List<Input> inputs;
  private final List<String> clickable;
  private final List<Expectation> expectations;
  private final BooleanSupplier cancelled;

  private Subtask(Builder builder) {
    goal = builder.goal;
    operations = Collections.unmodifiableSet(EnumSet.copyOf(builder.operations));
    maxSteps = builder.maxSteps;
    minimumProbability = builder.minimumProbability;
    maxTime = builder.maxTime;
    inputs = List.copyOf(builder.inputs);
    clickable = builder.clickable;
    expectations = List.copyOf(builder.expectations);
    cancelled = builder.cancelled;
  }

  /**
   * Starts a subtask from a goal of up to 1,500 characters and all that it may do. It never
   * uploads, even if that is listed.
   */
  public static Builder builder(String goal, Collection<Step.Operation> operations) {
    return new Builder(goal, operations);
  }

  /** Returns the goal. */
  public String goal() {
    return goal;
  }

  /** Returns what it may do. */
  public Set<Step.Operation> operations() {
    return operations;
  }

  /** Returns the most decisions that it may ask for. */
  public int maxSteps() {
    return maxSteps;
  }

  /** Returns the probability below which a decision is not followed. */
  public double minimumProbability() {
    return minimumProbability;
  }

  /** Returns the time after which it starts nothing more. */
  public Duration maxTime() {
    return maxTime;
  }

  /** Returns the values to enter. */
  public List<Input> inputs() {
    return inputs;
  }

  /** Returns the names of the only controls that it may click, or none if it may click any. */
  public List<String> clickable() {
    return clickable;
  }

  /** Returns all that must hold for it to count as verified. */
  public List<Expectation> expectations() {
    return expectations;
  }

  /** Tells whether its caller has given up on it. */
  public boolean isCancelled() {
    return cancelled.getAsBoolean();
  }

  /** Collects a subtask. Not thread-safe. */
  public static final class Builder {
    private final String goal;
    private final List<Step.Operation> operations;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Expectation> expectations = new ArrayList<>();
    private int maxSteps = 6;
    private double minimumProbability = 0.8;
    private Duration maxTime = Duration.ofSeconds(90);
    private List<String> clickable = List.of();
    private BooleanSupplier cancelled = () -> false;

    private Builder(String goal, Collection<Step.Operation> operations) {
      this.operations = operations.stream().filter(each -> each != Step.Operation.UPLOAD).toList();
      Require.that(
          !this.operations.isEmpty(),
          "a subtask must be allowed at least one operation besides upload");

      this.goal = Require.nonBlank("goal", goal, 1500);
    }

    /** Allows 1 to 12 decisions; by default 6. Values that code enters do not count. */
    public Builder maxSteps(int maxSteps) {
      this.maxSteps = Require.inRange("maxSteps", maxSteps, 1, 12);
      return this;
    }

    /** Follows only decisions of at least this probability, from 0.5 to 1; by default 0.8. */
    public Builder minimumProbability(double probability) {
      Require.that(
          probability >= 0.5 && probability <= 1,
          "minimumProbability must be from 0.5 to 1, but is " + probability);
      this.minimumProbability = probability;
      return this;
    }

    /** Allows up to an hour; by default 90 seconds. An action under way is never cut short. */
    public Builder maxTime(Duration time) {
      Require.that(
          time.compareTo(Duration.ZERO) > 0 && time.compareTo(Duration.ofHours(1)) <= 0,
          "a subtask's time must be more than nothing and at most an hour, but is " + time);
      this.maxTime = time;
      return this;
    }

    /** Supplies a field's text. */
    public Builder field(String name, String text) {
      return input(Input.field(name, text));
    }

    /** Supplies a list's option, by its value, or else its label. */
    public Builder selection(String name, String option) {
      return input(Input.selection(name, option));
    }

    /** Supplies one of up to eight fields and eight selections. */
    public Builder input(Input input) {
      List<Input> alike = inputs.stream().filter(other -> other.kind == input.kind).toList();
      Require.that(
          alike.size() < MAX_OF_A_KIND, "a subtask takes at most 8 fields and 8 selections");
      Require.that(
          alike.stream()
              .noneMatch(other -> other.name.equals(input.name) && other.group.equals(input.group)),
          "two values are supplied for " + input);
      inputs.add(input);
      return this;
    }

    /** Lets it click only the controls that have one of these 1 to 20 names. */
    public Builder clickOnly(Collection<String> names) {
      Require.inRange("the number of clickable names", names.size(), 1, 20);
      clickable =
          names.stream().map(name -> Require.nonBlank("a clickable name", name, 200)).toList();
      return this;
    }

    /** Adds one of up to eight expectations. The subtask stops as soon as all have come true. */
    public Builder expect(Expectation expectation) {
      Require.that(expectations.size() < MAX_OF_A_KIND, "a subtask takes at most 8 expectations");
      expectations.add(requireNonNull(expectation));
      return this;
    }

    /** Gives a quick test, made often on the run's thread, that ends the subtask alone. */
    public Builder cancelledWhen(BooleanSupplier cancelled) {
      this.cancelled = requireNonNull(cancelled);
      return this;
    }

    /** Returns the subtask. */
    public Subtask build() {
      return new Subtask(this);
    }
  }
}
