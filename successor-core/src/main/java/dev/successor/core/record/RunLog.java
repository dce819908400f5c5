package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One run's stream, with its fold kept current. Thread-safe, and reading the fold never waits for
 * the journal.
 *
 * <p>A stop is an event in this same stream, and every append is a compare-and-set. So a
 * reservation and a stop are always in one order, in whichever processes they were made.
 */
public final class RunLog {
  private final SignedJournal journal;
  private final Consumer<SignedEvent> requireBelievable;
  private final RunFold fold;
  private final ReentrantLock journalAccess = new ReentrantLock();

  /** Takes a check of each event that another writer has appended. */
  RunLog(SignedJournal journal, SignedEvent first, Consumer<SignedEvent> requireBelievable) {
    this.journal = journal;
    this.requireBelievable = requireBelievable;
    this.fold = new RunFold(first);
  }

  /** Returns the run's ID. */
  public String runId() {
    return read(RunFold::runId);
  }

  /** Asks the fold something. The fold must not outlive the call. */
  public synchronized <T> T read(Function<RunFold, T> question) {
    return question.apply(fold);
  }

  /** Folds in what other writers have appended. */
  public void catchUp() {
    exclusively(
        () ->
            journal.follow(
                head(),
                event -> {
                  requireBelievable.accept(event);
                  accept(event);
                }));
  }

  /** Catches up, unless an append is under way, which will do so itself. */
  public void catchUpIfIdle() {
    if (!journalAccess.isLocked()) {
      catchUp();
    }
  }

  /** Fails if the run was stopped or has ended, as far as the stream has been read. */
  public void requireLive() {
    requireNotEnded();
    if (read(RunFold::isStopRequested)) {
      throw Ending.stopped();
    }
  }

  /** Records what a run that has not ended has seen. */
  public void append(RunEvent.Fact fact) {
    append(this::requireNotEnded, () -> fact);
  }

  /** Records a step of an effect. One towards doing it is refused if a stop was recorded first. */
  public void appendStep(RunEvent step) {
    boolean towards = step instanceof RunEvent.Asked || step instanceof RunEvent.Reserved;
    append(towards ? this::requireLive : this::requireNotEnded, () -> step);
  }

  /** Records a settlement, as recovery does even after the end. */
  public void amend(RunEvent.Settled settled) {
    append(() -> {}, () -> settled);
  }

  /** Records the end of the run. */
  public void end(Ending ending) {
    append(this::requireNotEnded, () -> read(ending::toEvent));
  }

  /** Records the end of the run as recovery does, in place of any earlier end. */
  public void amendEnd(Ending ending) {
    append(() -> {}, () -> read(ending::toEvent));
  }

  /** Records a stop, unless one is there or the run has ended. It needs no working signer. */
  void requestStop() {
    while (!read(run -> run.hasEnded() || run.isStopRequested())) {
      journal
          .appendStop(head(), EventCodec.typeOf(new RunEvent.StopRequested()))
          .ifPresentOrElse(this::accept, this::catchUp);
    }
  }

  private void append(Runnable precondition, Supplier<RunEvent> event) {
    exclusively(
        () -> {
          Optional<SignedEvent> stored;
          do {
            precondition.run();
            stored = Runs.append(journal, head(), event.get());
            stored.ifPresentOrElse(this::accept, this::catchUp);
          } while (stored.isEmpty());
        });
  }

  private void exclusively(Runnable access) {
    journalAccess.lock();
    try {
      access.run();
    } finally {
      journalAccess.unlock();
    }
  }

  private synchronized void accept(SignedEvent event) {
    fold.accept(event);
  }

  private Head head() {
    return read(run -> run.last().head());
  }

  private void requireNotEnded() {
    if (read(RunFold::hasEnded)) {
      throw new SuccessorException(ErrorCode.CONFLICT, "run " + runId() + " has already ended");
    }
  }
}
