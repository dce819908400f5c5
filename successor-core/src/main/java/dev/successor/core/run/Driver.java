package dev.successor.core.run;

/** Whoever chooses a run's actions. It is called once, on the run's own thread. */
interface Driver {
  /**
   * Acts until the goal is claimed to be met, and returns the claim.
   *
   * @throws dev.successor.api.SuccessorException with the reason, if the run ends before that
   */
  String drive(RunParts run, RecordedComputer computer, ActionRunner actions);

  /** Lets go of its model. */
  void close() throws Exception;
}
