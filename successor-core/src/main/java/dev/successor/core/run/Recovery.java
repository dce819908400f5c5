package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.Ledger;
import dev.successor.core.permit.Claim;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.ReceiptWriter;
import dev.successor.core.record.Ending;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Finishes the record of a run that its own process could not finish. It never resumes one. */
public final class Recovery {
  // Time for a run on another host to clean up after its deadline, and for clocks to differ.
  private static final Duration MARGIN = Duration.ofMinutes(2);

  private final Ledger ledger;
  private final RunLog log;
  private final Claim claim;
  private final Event started;
  private final Optional<Authority> authority;

  /** Takes up a run. The authority is used only if it is the one that the run had. */
  public Recovery(Ledger ledger, RunLog log, Claim claim, Optional<Authority> authority) {
    this.ledger = ledger;
    this.log = log;
    this.claim = claim;
    this.started = log.read(RunFold::started);
    this.authority =
        authority.filter(host -> host.identity().equals(started.data().value("authority")));
  }

  /** Verifies that the computer is gone, ends the run, and writes its receipt. */
  public Outcome recover(Path home, Actuator actuator) {
    boolean leftUnfinished = Files.exists(claim.ownerLock());
    if (!leftUnfinished) {
      requireRecoverableWithoutLock();
    }
    Path lockFile = leftUnfinished ? claim.ownerLock() : OwnerLock.fileFor(home, log.runId());
    try (OwnerLock lock =
        OwnerLock.tryTake(lockFile)
            .orElseThrow(() -> conflict("is alive in its own process; stop it instead"))) {
      log.catchUp();
      requireSigned();
      if (needsNewEnd()) {
        ledger.notary().key();
        verifyGone(actuator);
        authority.ifPresent(host -> Settlements.tellAll(host, log));
        log.amendEnd(
            new Ending(Optional.of(cause()), Optional.empty(), log.read(RunFold::lifetime)));
      }
      Outcome outcome = ReceiptWriter.write(ledger, log, OutputFolder.reopen(claim.output()));
      lock.finish();
      return outcome;
    }
  }

  private void requireRecoverableWithoutLock() {
    log.catchUp();
    if (!needsNewEnd()) {
      throw conflict("has ended and has its receipt; there is nothing to recover");
    }
    Instant safe = started.time().plusSeconds(started.data().integer("max_seconds")).plus(MARGIN);
    if (!log.read(RunFold::hasEnded) && ledger.clock().instant().isBefore(safe)) {
      throw conflict(
          "belongs to another host and may be alive; recover it there, or here after "
              + Event.timestamp(safe));
    }
  }

  private boolean needsNewEnd() {
    RunRecord record = log.read(RunFold::record);
    return !record.hasEnded()
        || record.state() == RunState.QUARANTINED
        || (authority.isPresent() && !log.read(RunFold::unsettled).isEmpty());
  }

  // The receipt vouches for these events, so an edited one must not get a new signature.
  private void requireSigned() {
    ledger.follow(
        Head.start(started.head().stream()),
        event -> {
          if (EventType.of(event) != EventType.STOP_REQUESTED
              && event.envelope().signer().isEmpty()) {
            throw Event.damaged(event.head().stream(), event.position(), "its signature is wrong");
          }
        });
  }

  private void verifyGone(Actuator actuator) {
    JsonObject environment = started.data().object("record").object("environment");
    if (!environment.string("image").equals(actuator.identity().image())) {
      throw conflict("used " + environment.string("image") + "; recover it with that actuator");
    }
    var handle = new ComputerHandle(environment.string("container"), claim.computerLocation());
    Optional<SuccessorException> failure =
        ForeignCall.CLEANUP.attempt(() -> actuator.ensureGone(handle));
    if (failure.isPresent()) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          "run " + log.runId() + " is not recovered: " + failure.get().getMessage(),
          failure.get());
    }
  }

  private SuccessorException cause() {
    return new SuccessorException(
        ErrorCode.OWNER_LOST,
        log.read(RunFold::record)
            .errorMessage()
            .map(earlier -> "the run was recovered after this: " + earlier)
            .orElse("the run's process did not live to end it, and it was recovered"));
  }

  private SuccessorException conflict(String problem) {
    return new SuccessorException(ErrorCode.CONFLICT, "run " + log.runId() + " " + problem);
  }
}
