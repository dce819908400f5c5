package dev.successor.core.run;

import dev.successor.spi.ComputerHandle;

/** What a run is of: a browser's task or a harness's launch. The run's own thread calls it. */
interface Workload {
  /** Names the computer without starting it. An exception refuses the run. */
  ComputerHandle allocate();

  /** Does the work, every effect of it through the gate, or throws why the run ends early. */
  void perform(RunParts run, ComputerHandle handle);

  /** Lets go of all that it holds. It is called once, even if the run is refused. */
  default void release() {}

  /** Returns once nothing of it is left running, or throws. */
  void ensureGone(ComputerHandle handle);

  /** Records what is left to say, once nothing can add to it. */
  default void flush() {}
}
