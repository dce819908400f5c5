package dev.successor.core.run;

import static java.util.Objects.requireNonNull;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.control.Pause;
import dev.successor.core.journal.Ledger;
import dev.successor.core.permit.Claim;
import dev.successor.core.permit.Guards;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.spi.Authority;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Admits launches of harnesses as runs of a {@code Successor}, so that they are listed, stopped,
 * paused, vetoed, recovered and verified as any run is. Thread-safe.
 */
public final class HarnessLauncher implements AutoCloseable {
  // The work enforces its own limit. This one is a backstop, which allows for ending the harness.
  private static final Duration SLACK = Duration.ofMinutes(1);

  private static volatile @Nullable Function<Object, HarnessLauncher> access;

  private final Path home;
  private final Ledger ledger;
  private final Optional<Authority> authority;
  private final Runs runs;
  private final Guards guards;
  private final Map<Watch, CompletableFuture<Outcome>> alive = new ConcurrentHashMap<>();
  private boolean closed;

  /** Makes a launcher that touches nothing until it is used. */
  public HarnessLauncher(Path home, Ledger ledger, Optional<Authority> authority) {
    this.home = home;
    this.ledger = ledger;
    this.authority = authority;
    runs = new Runs(ledger);
    guards = new Guards(ledger, runs);
  }

  /** Lets {@code Successor} hand its launcher to a sibling module without making it public. */
  public static void reachBy(Function<Object, HarnessLauncher> getter) {
    access = getter;
  }

  /**
   * Returns the launcher of a {@code Successor}, a type that this package lies below and cannot
   * name.
   */
  public static HarnessLauncher of(Object successor) {
    return requireNonNull(access).apply(successor);
  }

  /** Tells whether anyone will be asked before a launch. */
  public boolean hasAuthority() {
    return authority.isPresent();
  }

  /**
   * Runs a launch and waits for its receipt. Interrupting the wait stops it.
   *
   * @param ensureGone ends whatever the work left running, or throws
   */
  public Outcome launch(HarnessLaunch launch, HarnessLaunch.Work work, Runnable ensureGone) {
    var outcome = new CompletableFuture<Outcome>();
    Watch watch = start(launch, work, ensureGone, outcome);
    try {
      outcome.get();
    } catch (ExecutionException expected) {
      // It is thrown below, where an interrupted wait also ends up.
    } catch (InterruptedException e) {
      watch.halt(new SuccessorException(ErrorCode.STOPPED, "the calling thread was interrupted"));
      Thread.currentThread().interrupt();
    }
    if (outcome.handle((result, failure) -> failure).join() instanceof SuccessorException e) {
      throw new SuccessorException(
          e.code(),
          "run "
              + launch.runId()
              + " has no receipt yet: "
              + e.getMessage()
              + "; mend that, then recover the run",
          e);
    }
    return outcome.join();
  }

  /** Ends a launch whose own process died, and writes its receipt. */
  public Outcome recover(String runId, Runnable ensureGone) {
    RunLog log = runs.open(runId);
    return new Recovery(ledger, log, guards.claimOf(log), authority)
        .recover(home, HarnessLaunch.IMAGE, handle -> ensureGone.run());
  }

  /** Stops the launches that are alive here, waits for their receipts, and admits no more. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    alive.forEach(
        (watch, outcome) -> {
          watch.halt(new SuccessorException(ErrorCode.STOPPED, "the host shut down"));
          outcome.handle((result, failure) -> result).join();
        });
  }

  private synchronized Watch start(
      HarnessLaunch launch,
      HarnessLaunch.Work work,
      Runnable ensureGone,
      CompletableFuture<Outcome> outcome) {
    if (closed) {
      throw new SuccessorException(ErrorCode.CONFLICT, "this Successor is closed");
    }
    Runnable requireUnpaused = new Pause(ledger).watchFromNow();
    // The authority is asked twice, and the time that a person takes to answer is not the
    // harness's.
    Duration asking =
        authority
            .map(host -> ForeignCall.AUTHORITY.now(host::timeout).multipliedBy(2))
            .orElse(Duration.ZERO);
    Duration limit = launch.limit().plus(asking).plus(SLACK);
    JsonObject started = StartedEvent.of(launch, ledger, limit, authority);
    OutputFolder folder = OutputFolder.create(launch.output());
    folder.add(OutputFolder.TASK, launch.task());
    folder.add(OutputFolder.MANIFEST, launch.manifest());
    OwnerLock lock = OwnerLock.tryTake(OwnerLock.fileFor(home, launch.runId())).orElseThrow();
    RunLog log;
    try {
      log =
          guards.claimNew(
              launch.commitment(),
              new Claim(launch.runId(), folder.path(), lock.file(), ""),
              started);
    } catch (SuccessorException e) {
      lock.close();
      throw e;
    }
    var watch = new Watch(log, requireUnpaused, ledger.clock(), limit);
    var run = new HarnessRun(ledger, launch, log, watch, authority);
    alive.put(watch, outcome);
    // On a thread of its own, nothing done to the host's thread can leave it half ended.
    var thread =
        new Thread(
            () -> {
              try {
                outcome.complete(finish(lock, () -> run.live(work, ensureGone, folder)));
              } catch (RuntimeException | Error e) {
                outcome.completeExceptionally(ForeignCall.OURSELVES.failure(e));
              } finally {
                alive.remove(watch);
              }
            },
            "successor-run-" + launch.runId());
    thread.setDaemon(true);
    thread.start();
    return watch;
  }

  private static Outcome finish(OwnerLock lock, Supplier<Outcome> life) {
    try (lock) {
      Outcome outcome = life.get();
      lock.finish();
      return outcome;
    }
  }
}
