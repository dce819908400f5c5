package dev.successor.core.run;

/** Whoever chooses a run's actions. It is called once, on the run's own thread. */
interface Driver extends AutoCloseable {
  /**
   * Acts until the goal is claimed to be met, and returns the claim.
   *
   * @throws dev.successor.api.SuccessorException with the reason, if the run ends before that
   */
  String drive(Scene scene, Screen screen, Batches batches);

  @Override
  default void close() {}
}
