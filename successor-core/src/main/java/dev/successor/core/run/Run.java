package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.host.HostPart;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.ReceiptWriter;
import dev.successor.core.record.Ending;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.report.Report;
import dev.successor.spi.ComputerHandle;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/**
 * The life of one admitted run, of whatever kind: work, close, clean up, settle, end and sign. It
 * has a thread of its own, so that nothing done to a host's thread can leave it half ended.
 */
final class Run {

  private static final int MAX_MESSAGE = 4000;

  private final SignedJournal journal;
  private final Workload work;
  private final ComputerHandle handle;
  private final OwnerLock lock;
  private final Optional<AuthorityClient> authority;
  private final RunParts parts;
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  Run(
      SignedJournal journal,
      RunSpec spec,
      Workload work,
      ComputerHandle handle,
      OwnerLock lock,
      OutputFolder folder,
      StopWatcher stop,
      Listeners listeners) {
    this.journal = journal;
    this.work = work;
    this.handle = handle;
    this.lock = lock;
    RunLog log = listeners.log();
    authority = spec.authority().map(host -> new AuthorityClient(host, listeners.calls()));
    var budget = new Budget(spec.limits(), log);
    Redactor redactor = spec.redactor().get();
    var gate =
        new EffectGate(
            spec.commitment().permit(), log, stop, budget, authority, redactor, listeners);
    parts = new RunParts(log, folder, stop, budget, gate, redactor, listeners.calls(), listeners);
  }

  static SuccessorException interrupted() {
    return new SuccessorException(ErrorCode.STOPPED, "the calling thread was interrupted");
  }

  /** Writes the receipt and the report of a run that has ended, and says that nothing is left. */
  static Outcome sign(
      SignedJournal journal,
      RunLog log,
      OutputFolder folder,
      OwnerLock lock,
      Optional<Throwable> cause) {
    Outcome outcome = ReceiptWriter.write(journal, log, folder, cause);
    Report.addTo(outcome.folder(), journal.signer());
    lock.finish();
    return outcome;
  }

  String id() {
    return parts.log().runId();
  }

  RunParts parts() {
    return parts;
  }

  /** Ends the run before its next effect. It returns at once. */
  void halt(SuccessorException cause) {
    parts.stop().halt(cause);
  }

  boolean hasEnded() {
    return outcome.isDone();
  }

  /** Returns a future that completes, and never fails, when {@link #outcome} need not wait. */
  CompletableFuture<Boolean> ended() {
    return outcome.handle((result, failure) -> true);
  }

  /** Waits until something is done or the run has ended. Interrupting the wait stops the run. */
  void awaitEndOr(CompletableFuture<?> something) {
    try {
      CompletableFuture.anyOf(something, outcome).get();
    } catch (ExecutionException expected) {
      // Whoever asks for the outcome is told.
    } catch (InterruptedException e) {
      halt(interrupted());
      ended().join();
      Thread.currentThread().interrupt();
    }
  }

  void awaitEnd() {
    awaitEndOr(outcome);
  }

  /** Waits for the receipt, or throws why there is none. */
  Outcome outcome() {
    awaitEnd();
    if (outcome.handle((result, failure) -> failure).join() instanceof SuccessorException e) {
      throw new SuccessorException(
          e.code(),
          "run %s has no receipt yet: %s; mend that, then recover the run"
              .formatted(id(), e.getMessage()),
          e);
    }
    return outcome.join();
  }

  /** Lives the run on this thread, and calls back just before the outcome is known. */
  void live(Consumer<Run> onEnd) {
    Outcome result;
    try {
      try (lock) {
        HostPart.SUCCESSOR.attempt(this::work).ifPresent(this::halt);
        result = end();
      } finally {
        onEnd.accept(this);
      }
    } catch (RuntimeException | Error e) {
      SuccessorException failure = HostPart.SUCCESSOR.failure(e);
      parts.listeners().lost(failure);
      outcome.completeExceptionally(failure);
      return;
    }
    outcome.complete(result);
  }

  private void work() {
    RunRecord record = parts.log().read(RunFold::record);
    parts.folder().announce(record.toJson());
    parts.listeners().started(record);
    work.perform(parts, handle);
  }

  private Outcome end() {
    Optional<SuccessorException> halted = parts.stop().cause();
    parts.gate().close();
    // An executor that is shut down interrupts this thread, which has yet to write the receipt.
    boolean unused = Thread.interrupted();
    HostPart.COMPUTER.attempt(work::release);
    Optional<SuccessorException> leftOver = HostPart.CLEANUP.attempt(() -> work.ensureGone(handle));
    Optional<SuccessorException> loose = HostPart.SUCCESSOR.attempt(this::tieUp);
    Optional<SuccessorException> failure = halted.or(() -> loose);
    parts
        .log()
        .end(
            new Ending(
                failure.map(this::redact), leftOver.map(this::redact), parts.stop().elapsed()));
    Optional<Throwable> cause = failure.or(() -> leftOver).map(Throwable::getCause);
    Outcome result = sign(journal, parts.log(), parts.folder(), lock, cause);
    parts.listeners().ended(result);
    return result;
  }

  private void tieUp() {
    work.flush();
    authority.ifPresent(host -> host.settleAll(parts.log()));
  }

  private SuccessorException redact(SuccessorException e) {
    return new SuccessorException(e.code(), parts.redactor().message(e.getMessage(), MAX_MESSAGE));
  }
}
