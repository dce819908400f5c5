package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.control.Pause;
import dev.successor.core.journal.Ledger;
import dev.successor.core.permit.Claim;
import dev.successor.core.permit.Guards;
import dev.successor.core.permit.Plan;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunLog;
import dev.successor.internal.Require;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerSupplier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Admits runs and knows which are alive in this process. All that can be refused is refused before
 * the permit is spent. Thread-safe.
 */
public final class Launcher implements AutoCloseable {
  private final Path home;
  private final Ledger ledger;
  private final Guards guards;
  private final Pause pause;
  private final Map<String, Run> alive = new ConcurrentHashMap<>();

  // Admissions share this lock and closing takes it alone, so no run starts behind a close.
  private final ReadWriteLock door = new ReentrantReadWriteLock();
  private boolean closed;

  /** Makes a launcher that touches nothing until it is used. */
  public Launcher(Path home, Ledger ledger, Guards guards, Pause pause) {
    this.home = home;
    this.ledger = ledger;
    this.guards = guards;
    this.pause = pause;
  }

  /** Starts a run for a model to drive. */
  public StartedRun start(Launch launch, ComputerSupplier supplier) {
    var driver =
        new SupplierDriver(ForeignCall.SUPPLIER.now(() -> supplier.open(launch.plan().briefing())));
    try {
      return new StartedRun(start(launch, driver));
    } catch (RuntimeException e) {
      driver.close();
      throw e;
    }
  }

  /** Starts a run for the host to drive. */
  public HostedRun open(Launch launch) {
    var driver =
        new HostDriver(
            launch.plan().terms().decider().map(decider -> ForeignCall.DECIDER.now(decider::open)));
    return new HostedRun(ledger, start(launch, driver), driver);
  }

  /** Halts a run if it is alive here, which needs neither journal nor signer. */
  public void halt(String runId, SuccessorException cause) {
    Optional.ofNullable(alive.get(runId)).ifPresent(run -> run.halt(cause));
  }

  /** Halts every run that is alive here. */
  public void haltAll(SuccessorException cause) {
    alive.values().forEach(run -> run.halt(cause));
  }

  /** Stops every run that is alive here, waits for them, and admits no more. */
  @Override
  public void close() {
    door.writeLock().lock();
    try {
      closed = true;
    } finally {
      door.writeLock().unlock();
    }
    haltAll(new SuccessorException(ErrorCode.STOPPED, "the host shut down"));
    alive.values().forEach(Run::awaitEnd);
  }

  private Run start(Launch launch, Driver driver) {
    door.readLock().lock();
    try {
      if (closed) {
        throw new SuccessorException(ErrorCode.CONFLICT, "this Successor is closed");
      }
      Run run = admit(launch, driver);
      alive.put(run.id(), run);
      run.start(() -> alive.remove(run.id()));
      return run;
    } finally {
      door.readLock().unlock();
    }
  }

  private Run admit(Launch launch, Driver driver) {
    Plan plan = launch.plan();
    plan.terms().sites().forEach(Launcher::requireFolder);
    Runnable requireUnpaused = pause.watchFromNow();
    guards.requireOpen(plan);
    ComputerHandle handle = ForeignCall.COMPUTER.now(plan.terms().actuator()::allocate);

    String runId = UUID.randomUUID().toString();
    JsonObject started = StartedEvent.of(launch, ledger, runId, handle);
    OutputFolder folder = OutputFolder.create(launch.output());
    OwnerLock lock = null;
    RunLog log;
    try {
      lock = OwnerLock.tryTake(OwnerLock.fileFor(home, runId)).orElseThrow();
      folder.add(OutputFolder.TASK, plan.task().toJson());
      folder.add(OutputFolder.MANIFEST, plan.manifest());
      plan.terms()
          .handoff()
          .ifPresent(handoff -> folder.add(OutputFolder.HANDOFF, handoff.toJson()));
      log =
          guards.claim(
              plan, new Claim(runId, folder.path(), lock.file(), handle.location()), started);
    } catch (SuccessorException e) {
      throw backOut(runId, folder, Optional.ofNullable(lock), e);
    }

    var watch = new Watch(log, requireUnpaused, ledger.clock(), plan.task().maxTime());
    var redactor = new Redactor(plan.terms().secrets());
    var scene =
        new Scene(
            plan,
            log,
            folder,
            watch,
            new EffectGate(log, watch, plan.permit(), plan.terms().authority(), redactor),
            redactor,
            new Announcer(runId, launch.listener()));
    return new Run(ledger, scene, handle, lock, driver);
  }

  private SuccessorException backOut(
      String runId, OutputFolder folder, Optional<OwnerLock> lock, SuccessorException refusal) {
    try {
      // A journal that failed may have stored the start all the same, and then recovery needs both.
      if (refusal.code() == ErrorCode.JOURNAL_FAILED && !guards.provesUnstarted(runId)) {
        return new SuccessorException(
            refusal.code(),
            refusal.getMessage() + "; nothing ran, but if run " + runId + " is listed, recover it",
            refusal);
      }
      folder.discard(refusal);
      lock.ifPresent(OwnerLock::finish);
      return refusal;
    } finally {
      lock.ifPresent(OwnerLock::close);
    }
  }

  private static void requireFolder(Site site) {
    site.folder()
        .ifPresent(
            folder ->
                Require.that(
                    Files.isDirectory(folder),
                    "site " + site.origin() + ": " + folder + " is not a folder"));
  }
}
