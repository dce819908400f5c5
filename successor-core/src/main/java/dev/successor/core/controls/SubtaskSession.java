package dev.successor.core.controls;

import dev.successor.api.Controls;
import dev.successor.api.Expectation;
import dev.successor.api.Observation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import java.util.function.BooleanSupplier;

/** What a subtask does its work through. An exception means that the run has ended. */
public interface SubtaskSession {
  /** Lets the page settle and observes it, as one turn. */
  void look();

  /** Tells whether an expectation holds for the latest observation and reading. */
  boolean holds(Expectation expectation, Controls seen);

  /** Returns the latest observation, which is the same object until there is a new view. */
  Observation latest();

  /** Reads the controls. */
  Controls read();

  /** Takes a step, unless it is cancelled first. */
  StepResult act(Controls seen, Step step, BooleanSupplier isCancelled);

  /** Tells whether there is a decider to ask. */
  boolean canDecide();

  /** Asks the decider once, and gives up on the answer as soon as a test says so. */
  Proposal decide(Subtask subtask, Controls seen, Inputs inputs, BooleanSupplier givenUp);

  /** Counts the calls to the decider that the run has reserved. */
  int decisionRequests();

  /** Throws if the run must end. */
  void check();
}
