package dev.successor.core.run;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.host.CallRunner;
import dev.successor.core.host.HostPart;
import dev.successor.core.journal.Head;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.journal.SignedJournal;
import dev.successor.core.permit.Claim;
import dev.successor.core.permit.PermitGuards;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Ending;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.RunEvent;
import dev.successor.core.record.RunFold;
import dev.successor.core.record.RunLog;
import dev.successor.core.record.Runs;
import dev.successor.core.storage.FileErrors;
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
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** Finishes the record of a run that its own process could not finish. It never resumes one. */
public final class Recovery {
  // Time for a run on another host to clean up after its deadline, and for clocks to differ.
  private static final Duration MARGIN = Duration.ofMinutes(2);
  private static final int MAX_RUN_FILE = 1000;

  private final SignedJournal journal;
  private final RunLog log;
  private final Claim claim;
  private final SignedEvent first;
  private final RunEvent.Started started;
  private final Optional<AuthorityClient> authority;

  /** Takes up a run. The authority is used only if it is the one that the run had. */
  public Recovery(
      SignedJournal journal, RunLog log, Optional<Authority> authority, CallRunner calls) {
    this.journal = journal;
    this.log = log;
    this.claim = new PermitGuards(journal, new Runs(journal)).claimOf(log);
    this.first = log.read(RunFold::first);
    this.started = log.read(RunFold::started);
    this.authority =
        authority
            .filter(host -> started.authority().equals(Optional.of(host.identity())))
            .map(host -> new AuthorityClient(host, calls));
  }

  /** Verifies that the computer, of some image, is gone, ends the run, and writes its receipt. */
  public Outcome recover(
      Path home,
      String image,
      Predicate<ComputerHandle> isAbandoned,
      Consumer<ComputerHandle> ensureGone) {
    Path lockFile = lockFile(home);
    if (!Files.exists(lockFile)) {
      requireRecoverableWithoutLock(image, isAbandoned);
    }
    try (OwnerLock lock =
        OwnerLock.tryTake(lockFile)
            .orElseThrow(
                () -> conflict("is alive, or is being recovered; to end a live run, stop it"))) {
      log.catchUp();
      journal.follow(Head.start(first.head().stream()), this::requireSigned);
      SignedEvent last = log.read(RunFold::last);
      if (!isOver() || !isOursOrTheOwners(last)) {
        verifyGone(computer(image), ensureGone);
        end(Optional.of(ownerLost()));
      } else if (canSettle() || !(EventCodec.decode(last) instanceof RunEvent.Ended)) {
        end(firstCause());
      }
      OutputFolder output = OutputFolder.reopen(folder(home));
      output.removeDrafts();
      Outcome outcome = Run.sign(journal, log, output, lock, Optional.empty());
      LoggerFactory.getLogger(Recovery.class)
          .info("Run {} was recovered into {}", log.runId(), outcome.folder());
      return outcome;
    }
  }

  /** Tells whether the run's process left work undone and is known to be past doing it. */
  public boolean isDue(Path home) {
    Path lockFile = lockFile(home);
    if (Files.exists(lockFile)) {
      return OwnerLock.isAbandoned(lockFile);
    }
    log.catchUp();
    return log.read(RunFold::hasEnded) ? canSettle() : !mayLiveElsewhere();
  }

  // The claim's path comes from the journal, and what it names will be deleted.
  private Path lockFile(Path home) {
    Path ours = OwnerLock.fileFor(home, log.runId());
    Path owners = claim.ownerLock();
    return owners.endsWith(ours.getFileName()) && Files.exists(owners) ? owners : ours;
  }

  private void requireRecoverableWithoutLock(String image, Predicate<ComputerHandle> isAbandoned) {
    log.catchUp();
    if (isOver() && !canSettle() && !lacksReceipt(claim.output())) {
      throw conflict(
          isSettled()
              ? "has ended; there is nothing to recover here"
              : "has ended, but has effects to settle; recover it with the authority that it had");
    }
    if (mayLiveElsewhere() && !HostPart.COMPUTER.call(() -> isAbandoned.test(computer(image)))) {
      throw conflict(
          "belongs to another host and may be alive; recover it there, or here after "
              + SignedEvent.timestamp(surelyOver()));
    }
  }

  private boolean mayLiveElsewhere() {
    return !log.read(RunFold::hasEnded) && journal.clock().instant().isBefore(surelyOver());
  }

  private Instant surelyOver() {
    return first.time().plusSeconds(started.maxSeconds()).plus(MARGIN);
  }

  private boolean isOver() {
    RunRecord record = log.read(RunFold::record);
    if (record.damage().isPresent()) {
      throw conflict("cannot be recovered here: " + record.damage().get());
    }
    return record.hasEnded() && record.state() != RunState.QUARANTINED;
  }

  private boolean canSettle() {
    return authority.isPresent() && !isSettled();
  }

  private boolean isSettled() {
    return log.read(run -> run.activity().unsettled()).isEmpty();
  }

  // The folder may have been out of reach when the run was first recovered.
  private boolean lacksReceipt(Path folder) {
    return isStillTheRuns(folder) && !Files.exists(folder.resolve(OutputFolder.SIGNED_RECEIPT));
  }

  // The receipt vouches for these events, so an edited or added one must not get a new signature.
  private void requireSigned(SignedEvent event) {
    RunEvent said = EventCodec.decode(event);
    boolean anyHostMay =
        said instanceof RunEvent.StopRequested
            || said instanceof RunEvent.Settled
            || said instanceof RunEvent.Ended;
    if (!anyHostMay && !isTheOwners(event)) {
      throw event.damaged("the run's own key did not sign it");
    }
  }

  private boolean isTheOwners(SignedEvent event) {
    return event.envelope().principal().equals(first.envelope().principal());
  }

  // Any host may recover a run, but this one vouches for no other's word on how it ended.
  private boolean isOursOrTheOwners(SignedEvent event) {
    return event.envelope().signer().isPresent()
        && (isTheOwners(event)
            || event.envelope().principal().equals(journal.signer().key().principal()));
  }

  private ComputerHandle computer(String image) {
    if (!started.image().equals(image)) {
      throw conflict("used " + started.image() + "; recover it with that actuator");
    }
    String name = started.record().object("environment").string("container");
    return new ComputerHandle(name, claim.computerLocation());
  }

  private void verifyGone(ComputerHandle handle, Consumer<ComputerHandle> ensureGone) {
    Optional<SuccessorException> failure =
        HostPart.CLEANUP.attempt(() -> ensureGone.accept(handle));
    if (failure.isPresent()) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          "run " + log.runId() + " is not recovered: " + failure.get().getMessage(),
          failure.get());
    }
  }

  private void end(Optional<SuccessorException> cause) {
    authority.ifPresent(host -> host.settleAll(log));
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
