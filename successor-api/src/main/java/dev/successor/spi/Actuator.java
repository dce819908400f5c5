package dev.successor.spi;

/**
 * A source of disposable computers. An implementation is a thread-safe factory, and every method
 * bounds its own time. Failures are {@link dev.successor.api.SuccessorException}s.
 */
public interface Actuator {
  /** Returns what a permit binds. It starts nothing and is the same on every call. */
  ActuatorIdentity identity();

  /**
   * Checks that a computer could be started, and names a new one without starting it. The session
   * journals the handle before {@link #open}, so that no crash leaves a computer that nothing
   * names. An exception refuses the run and leaves its permit open.
   */
  ComputerHandle allocate();

  /**
   * Starts the named computer, which should not outlive this process. Whether or not this returns,
   * the session later calls {@link #ensureGone}.
   */
  Computer open(ComputerHandle handle, ComputerRequest request) throws InterruptedException;

  /**
   * Removes the named computer if it exists, and returns only once it has seen that it does not. It
   * may be called more than once, for a computer that never started, and from a later process. An
   * exception means that the computer may still be there, and quarantines the run.
   */
  void ensureGone(ComputerHandle handle);

  /**
   * Tells whether the named computer shows that the process which opened it has died or is cut off.
   * Another host may then recover its run at once, and not only after the run's deadline. It must
   * be false while the computer can still be used, and in any doubt. It changes nothing, may take
   * some seconds, and an exception refuses the recovery.
   */
  default boolean isAbandoned(ComputerHandle handle) {
    return false;
  }
}
