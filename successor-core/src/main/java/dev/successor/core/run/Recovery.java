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
import dev.successor.core.report.Report;
import dev.successor.core.storage.FileErrors;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Finishes the record of a run that its own process could not finish. It never resumes one. */
public final class Recovery {
  // Time for a run on another host to clean up after its deadline, and for clocks to differ.
  private static final Duration MARGIN = Duration.ofMinutes(2);
  private static final int MAX_RUN_FILE = 1000;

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
    return recover(home, actuator.identity().image(), actuator::ensureGone);
  }

  Outcome recover(Path home, String image, Consumer<ComputerHandle> ensureGone) {
    Path lockFile = lockFile(home);
    if (!Files.exists(lockFile)) {
      requireRecoverableWithoutLock();
    }
    try (OwnerLock lock =
        OwnerLock.tryTake(lockFile)
            .orElseThrow(
                () -> conflict("is alive, or is being recovered; to end a live run, stop it"))) {
      log.catchUp();
      ledger.follow(Head.start(started.head().stream()), this::requireSigned);
      if (!isOver() || !isOursOrTheOwners(lastEvent())) {
        verifyGone(image, ensureGone);
        end(Optional.of(ownerLost()));
      } else if (canSettle() || EventType.of(lastEvent()) != EventType.ENDED) {
        end(firstCause());
      }
      Outcome outcome = ReceiptWriter.write(ledger, log, OutputFolder.reopen(folder(home)));
      Report.addTo(outcome.folder());
      lock.finish();
      return outcome;
    }
  }

  // The claim's path comes from the journal, and what it names will be deleted.
  private Path lockFile(Path home) {
    Path ours = OwnerLock.fileFor(home, log.runId());
    Path owners = claim.ownerLock();
    return owners.endsWith(ours.getFileName()) && Files.exists(owners) ? owners : ours;
  }

  private void requireRecoverableWithoutLock() {
    log.catchUp();
    if (isOver() && !canSettle()) {
      throw conflict(
          log.read(RunFold::unsettled).isEmpty()
              ? "has ended; there is nothing to recover here"
              : "has ended, but has effects to settle; recover it with the authority that it had");
    }
    Instant safe = started.time().plusSeconds(started.data().integer("max_seconds")).plus(MARGIN);
    if (!log.read(RunFold::hasEnded) && ledger.clock().instant().isBefore(safe)) {
      throw conflict(
          "belongs to another host and may be alive; recover it there, or here after "
              + Event.timestamp(safe));
    }
  }

  private boolean isOver() {
    RunRecord record = log.read(RunFold::record);
    return record.hasEnded() && record.state() != RunState.QUARANTINED;
  }

  private boolean canSettle() {
    return authority.isPresent() && !log.read(RunFold::unsettled).isEmpty();
  }

  private Event lastEvent() {
    return ledger.last(started.head().stream()).orElseThrow();
  }

  // The receipt vouches for these events, so an edited or added one must not get a new signature.
  private void requireSigned(Event event) {
    boolean believed =
        switch (EventType.of(event)) {
          case STOP_REQUESTED -> true;
          case SETTLED, ENDED -> event.envelope().signer().isPresent();
          default -> event.envelope().signer().isPresent() && isTheOwners(event);
        };
    if (!believed) {
      throw Event.damaged(
          event.head().stream(), event.position(), "the run's own key did not sign it");
    }
  }

  private boolean isTheOwners(Event event) {
    return event.envelope().principal().equals(started.envelope().principal());
  }

  // Any host may recover a run, but this one vouches for no other's word on how it ended.
  private boolean isOursOrTheOwners(Event event) {
    return event.envelope().signer().isPresent()
        && (isTheOwners(event)
            || event.envelope().principal().equals(ledger.notary().key().principal()));
  }

  private void verifyGone(String image, Consumer<ComputerHandle> ensureGone) {
    JsonObject environment = started.data().object("record").object("environment");
    if (!environment.string("image").equals(image)) {
      throw conflict("used " + environment.string("image") + "; recover it with that actuator");
    }
    var handle = new ComputerHandle(environment.string("container"), claim.computerLocation());
    Optional<SuccessorException> failure =
        ForeignCall.CLEANUP.attempt(() -> ensureGone.accept(handle));
    if (failure.isPresent()) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          "run " + log.runId() + " is not recovered: " + failure.get().getMessage(),
          failure.get());
    }
  }

  private void end(Optional<SuccessorException> cause) {
    authority.ifPresent(host -> Settlements.tellAll(host, log));
    log.amendEnd(new Ending(cause, Optional.empty(), log.read(RunFold::lifetime)));
  }

  private Optional<SuccessorException> firstCause() {
    RunRecord record = log.read(RunFold::record);
    return record
        .error()
        .map(code -> new SuccessorException(code, record.errorMessage().orElseThrow()));
  }

  private SuccessorException ownerLost() {
    return new SuccessorException(
        ErrorCode.OWNER_LOST,
        firstCause()
            .map(earlier -> "the run was recovered after this: " + earlier.getMessage())
            .orElse("the run's process could not end it, and it was recovered"));
  }

  /** Returns the run's folder or, if that is lost or its name has been reused, a new one. */
  private Path folder(Path home) {
    return isStillTheRuns(claim.output())
        ? claim.output()
        : home.resolve("recovered").resolve(log.runId());
  }

  private boolean isStillTheRuns(Path folder) {
    Path announcement = folder.resolve(OutputFolder.RUN);
    if (!Files.exists(announcement)) {
      // A run can die between its first event and this file.
      return Files.exists(folder.resolve(OutputFolder.MANIFEST));
    }
    try (InputStream in = Files.newInputStream(announcement)) {
      return new String(in.readNBytes(MAX_RUN_FILE), StandardCharsets.UTF_8).contains(log.runId());
    } catch (IOException e) {
      throw FileErrors.cannot("read", announcement, e);
    }
  }

  private SuccessorException conflict(String problem) {
    return new SuccessorException(ErrorCode.CONFLICT, "run " + log.runId() + " " + problem);
  }
}
