package dev.successor.macos.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.macos.host.Machine;
import dev.successor.macos.host.ProcessTree;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;

/**
 * The right to drive this person's desktop, which one caller holds at a time among all processes
 * and homes. Each launch leaves a list of its processes here until they are known to be gone, so
 * that a harness which outlives its runner still keeps the next one out.
 */
public final class DesktopLock implements AutoCloseable {
  static final Duration GRACE = Duration.ofSeconds(5);

  private final OwnerLock lock;

  private DesktopLock(OwnerLock lock) {
    this.lock = lock;
  }

  /** Takes the lock, or throws who has it. */
  public static DesktopLock take(Machine machine) {
    var lock =
        new DesktopLock(
            OwnerLock.tryTake(machine.state().resolve("driver.lock"))
                .orElseThrow(
                    () ->
                        taken(
                            "another run or hire is driving this desktop; wait for it, or stop it")));
    try {
      requireNoSurvivor(processLists(machine));
      return lock;
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Returns the folder of process lists, each named for its run. */
  static RunFolder processLists(Machine machine) {
    return new RunFolder(machine.state().resolve("processes"));
  }

  /** Ends whatever is left of a launch, or throws. */
  static void clear(Machine machine, String runId) {
    RunFolder processLists = processLists(machine);
    if (!processLists.has(runId)) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          "its processes are not on record here; recover it on the Mac, and as the user, that ran it");
    }
    if (!ProcessTree.parse(processLists.text(runId)).end(GRACE)) {
      throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "some of its processes would not end");
    }
  }

  static void forget(Machine machine, String runId) {
    try {
      Files.deleteIfExists(processLists(machine).file(runId));
    } catch (IOException expected) {
      // A list that names only dead processes keeps nobody out.
    }
  }

  private static void requireNoSurvivor(RunFolder processLists) {
    String[] runIds = processLists.path().toFile().list();
    for (String runId : runIds == null ? new String[0] : runIds) {
      if (ProcessTree.parse(processLists.text(runId)).isAlive()) {
        throw taken("the harness of run " + runId + " has outlived its runner; recover that run");
      }
    }
  }

  private static SuccessorException taken(String why) {
    return new SuccessorException(ErrorCode.CONFLICT, why);
  }

  @Override
  public void close() {
    lock.close();
  }
}
