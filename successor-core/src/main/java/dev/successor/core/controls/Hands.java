package dev.successor.core.controls;

import dev.successor.api.Controls;
import dev.successor.api.Observation;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask;
import java.util.function.BooleanSupplier;

/** What a subtask does its work through. An exception means that the run has ended. */
public interface Hands {
  /** Lets the page settle and observes it, as one turn. */
  void look();

  /** Returns the latest observation. */
  Observation latest();

  /** Reads the controls. */
  Controls read();

  /** Takes a step. */
  StepResult act(Controls seen, Step step);

  /** Tells whether there is a decider to ask. */
  boolean canDecide();

  /** Asks the decider once, and gives up on the answer as soon as a test says so. */
  Proposal decide(Subtask subtask, Controls seen, Inputs inputs, BooleanSupplier givenUp);

  /** Counts the calls to the decider that the run has reserved. */
  int decisionRequests();

  /** Throws if the run must end. */
  void check();
}
