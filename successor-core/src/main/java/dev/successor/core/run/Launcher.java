package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.control.Pause;
import dev.successor.core.control.Stopwatch;
import dev.successor.core.host.CallRunner;
import dev.successor.core.host.HostPart;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.permit.Claim;
import dev.successor.core.permit.PermitGuards;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.HarnessLaunch;
import dev.successor.spi.RunListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Admits runs of every kind, and halts those that are alive in this process. All that can be
 * refused is refused before the permit is spent. Thread-safe.
 */
public final class Launcher implements AutoCloseable {
  private final Path home;
  private final SignedJournal journal;
  private final Function<String, CallRunner> callsOfRun;
  private final PermitGuards guards;
  private final Pause pause;
  private final LiveRuns alive;
  // Admissions share this lock and closing takes it alone, so no run starts behind a close.
  private final ReadWriteLock admissions = new ReentrantReadWriteLock();
  private boolean closed;

  /** Makes a launcher that touches nothing until it is used. */
  public Launcher(Path home, SignedJournal journal, Function<String, CallRunner> callsOfRun) {
    this.home = home;
    this.journal = journal;
    this.callsOfRun = callsOfRun;
    guards = new PermitGuards(journal, new Runs(journal));
    pause = new Pause(journal);
    alive = new LiveRuns(pause);
  }

  /** Starts a run for a model to drive. */
  public StartedRun start(Launch launch, ComputerSupplier supplier) {
    return new StartedRun(
        start(launch, new SupplierDriver(launch.plan(), supplier, Optional.empty())));
  }

  /** Starts a run for a model that works through tools. */
  public StartedRun start(Launch launch, ComputerSupplier supplier, ToolWork work) {
    var tools = new ToolTurns(journal, launch.plan(), work);
    Run run = start(launch, new SupplierDriver(launch.plan(), supplier, Optional.of(tools)));
    tools.attach(run);
    return new StartedRun(run);
  }

  /** Starts a run for the host to drive. */
  public HostedRun open(Launch launch) {
    var driver = new HostDriver(launch.plan());
    return new HostedRun(journal, start(launch, driver), driver);
  }

  /** Starts the run of a harness. */
  public StartedRun launch(
      HarnessLaunch launch,
      Path output,
      Optional<Authority> authority,
      List<RunListener> listeners) {
    RunSpec spec = RunSpec.of(launch, authority);
    return new StartedRun(start(spec, new HarnessWork(launch), output, unused -> {}, listeners));
  }

  /** Halts a run if it is alive here, which needs neither journal nor signer. */
  public void halt(String runId, SuccessorException cause) {
    alive.find(runId).ifPresent(run -> run.halt(cause));
  }

  /** Halts every run that is alive here. */
  public void haltAll(SuccessorException cause) {
    alive.all().forEach(run -> run.halt(cause));
  }

  /** Stops every run that is alive here, waits for them, and admits no more. */
  @Override
  public void close() {
    admissions.writeLock().lock();
    try {
      closed = true;
    } finally {
      admissions.writeLock().unlock();
    }
    haltAll(new SuccessorException(ErrorCode.STOPPED, "the host shut down"));
    alive.all().forEach(Run::awaitEnd);
  }

  private Run start(Launch launch, Driver driver) {
    RunSpec spec = RunSpec.of(launch.plan(), launch.unattended());
    var work = new BrowserWork(launch.plan(), driver);
    return start(spec, work, launch.output(), launch.progress(), launch.listeners());
  }

  // Even admission is on the run's own thread, where no interrupt of the host's can cut it short.
  private Run start(
      RunSpec spec,
      Workload work,
      Path output,
      Consumer<Progress> progress,
      List<RunListener> listeners) {
    admissions.readLock().lock();
    try {
      if (closed) {
        throw new SuccessorException(ErrorCode.CONFLICT, "this Successor is closed");
      }
      if (Thread.currentThread().isInterrupted()) {
        throw Run.interrupted();
      }
      CallRunner calls = callsOfRun.apply(spec.runId());
      var admitted = new CompletableFuture<Run>();
      Function<RunLog, Listeners> audience = log -> new Listeners(log, calls, progress, listeners);
      calls.start(
          () -> {
            HostPart.SUCCESSOR
                .attempt(() -> admitted.complete(admit(spec, work, output, audience)))
                .ifPresentOrElse(
                    admitted::completeExceptionally, () -> admitted.join().live(alive::remove));
          });
      if (admitted.handle((run, refusal) -> refusal).join() instanceof SuccessorException e) {
        throw e;
      }
      return admitted.join();
    } catch (SuccessorException refusal) {
      work.release();
      throw refusal;
    } finally {
      admissions.readLock().unlock();
    }
  }

  private Run admit(
      RunSpec spec, Workload work, Path output, Function<RunLog, Listeners> audience) {
    long pauses = pause.requireOff();
    guards.requireOpen(spec.commitment(), spec.remedy());
    ComputerHandle handle = work.allocate();
    RunEvent.Started started = spec.started(journal, handle);
    OutputFolder folder = OutputFolder.create(output);
    OwnerLock lock = null;
    RunLog log;
    try {
      lock = OwnerLock.tryTake(OwnerLock.fileFor(home, spec.runId())).orElseThrow();
      folder.add(OutputFolder.TASK, spec.commitment().task());
      folder.add(OutputFolder.MANIFEST, spec.manifest());
      spec.handoff().ifPresent(handoff -> folder.add(OutputFolder.HANDOFF, handoff.toJson()));
      var claim = new Claim(spec.runId(), folder.path(), lock.file(), handle.location());
      log = guards.claim(spec.commitment(), spec.remedy(), claim, started);
    } catch (SuccessorException e) {
      throw backOut(spec.runId(), folder, Optional.ofNullable(lock), e);
    }
    var stop = new StopWatcher(log, pause, pauses, new Stopwatch(journal.clock()), spec.maxTime());
    var run = new Run(journal, spec, work, handle, lock, folder, stop, audience.apply(log));
    alive.add(run);
    return run;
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
}
