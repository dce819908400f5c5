package dev.successor.core.record;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Ledger;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One run's stream, with its fold kept current. Thread-safe.
 *
 * <p>A stop is an event in this same stream, and every append is a compare-and-set. So a
 * reservation and a stop are always in one order, in whichever processes they were made.
 */
public final class RunLog {
  private final Ledger ledger;
  private final RunFold fold;

  RunLog(Ledger ledger, Event started) {
    this.ledger = ledger;
    this.fold = new RunFold(started);
  }

  /** Returns the run's ID. */
  public String runId() {
    return read(folded -> folded.head().stream().name());
  }

  /** Asks the fold something. The fold must not outlive the call. */
  public synchronized <T> T read(Function<RunFold, T> question) {
    return question.apply(fold);
  }

  /** Folds in what other writers have appended. */
  public synchronized void catchUp() {
    ledger.follow(fold.head(), fold::accept);
  }

  /** Fails if the run was stopped or has ended, as far as the stream has been read. */
  public synchronized void requireLive() {
    requireNotEnded();
    if (fold.isStopRequested()) {
      throw Ending.stopped();
    }
  }

  /** Records an intent, unless a stop was recorded first. */
  public synchronized void reserve(EventType type, JsonObject data) {
    appendWhenCurrent(
        () -> {
          requireLive();
          return next(type, data);
        });
  }

  /** Records a fact about a run that has not ended. */
  public synchronized void append(EventType type, JsonObject data) {
    appendWhenCurrent(
        () -> {
          requireNotEnded();
          return next(type, data);
        });
  }

  /** Records the end of the run. */
  public synchronized void end(Ending ending) {
    appendWhenCurrent(
        () -> {
          requireNotEnded();
          return next(EventType.ENDED, ending.toJson(fold.isStopRequested()));
        });
  }

  /** Records a fact as recovery does, even after the end. */
  public synchronized void amend(EventType type, JsonObject data) {
    appendWhenCurrent(() -> next(type, data));
  }

  /** Records the end of the run as recovery does, in place of any earlier end. */
  public synchronized void amendEnd(Ending ending) {
    appendWhenCurrent(() -> next(EventType.ENDED, ending.toJson(fold.isStopRequested())));
  }

  /** Records a stop, unless one is there or the run has ended. It needs no working signer. */
  public synchronized void requestStop() {
    while (!fold.hasEnded() && !fold.isStopRequested()) {
      ledger
          .appendStop(fold.head(), EventType.STOP_REQUESTED.toString())
          .ifPresentOrElse(fold::accept, this::catchUp);
    }
  }

  private void appendWhenCurrent(Supplier<Optional<Event>> attempt) {
    Optional<Event> event = attempt.get();
    while (event.isEmpty()) {
      catchUp();
      event = attempt.get();
    }
    fold.accept(event.get());
  }

  private Optional<Event> next(EventType type, JsonObject data) {
    return ledger.append(fold.head(), type.toString(), data);
  }

  private void requireNotEnded() {
    if (fold.hasEnded()) {
      throw new SuccessorException(ErrorCode.CONFLICT, "run " + runId() + " has already ended");
    }
  }
}
