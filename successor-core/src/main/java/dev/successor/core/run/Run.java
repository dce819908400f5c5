package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Progress;
import dev.successor.api.SuccessorException;
import dev.successor.core.control.OwnerLock;
import dev.successor.core.journal.Ledger;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.ReceiptWriter;
import dev.successor.core.record.Ending;
import dev.successor.core.record.EventType;
import dev.successor.core.record.RunFold;
import dev.successor.core.report.Report;
import dev.successor.internal.Sha256;
import dev.successor.spi.ComputerHandle;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * The life of one admitted run: launch, drive, clean up, sign. It has a thread of its own, so that
 * nothing done to a host's thread can leave it half ended.
 */
final class Run {
  private static final int MAX_TEXT = 4000;

  private final Ledger ledger;
  private final Scene scene;
  private final ComputerHandle handle;
  private final OwnerLock lock;
  private final Driver driver;
  private final Screen screen;
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  Run(Ledger ledger, Scene scene, ComputerHandle handle, OwnerLock lock, Driver driver) {
    this.ledger = ledger;
    this.scene = scene;
    this.handle = handle;
    this.lock = lock;
    this.driver = driver;
    this.screen = new Screen(scene);
  }

  /** Starts the run's thread, which calls back just before the outcome is known. */
  void start(Runnable onEnd) {
    var thread = new Thread(() -> live(onEnd), "successor-run-" + id());
    thread.setDaemon(true);
    thread.start();
  }

  String id() {
    return scene.log().runId();
  }

  /** Ends the run before its next effect. It returns at once. */
  void halt(SuccessorException cause) {
    scene.watch().halt(cause);
  }

  boolean isHalted() {
    return scene.watch().cause().isPresent();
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
      halt(new SuccessorException(ErrorCode.STOPPED, "the calling thread was interrupted"));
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
    Throwable thrown = outcome.handle((result, failure) -> failure).join();
    if (thrown instanceof SuccessorException e) {
      throw new SuccessorException(
          e.code(),
          "run "
              + id()
              + " has no receipt yet: "
              + e.getMessage()
              + "; mend that, then recover the run",
          e);
    }
    return outcome.join();
  }

  private void live(Runnable onEnd) {
    Outcome result;
    try {
      try (lock) {
        result = end(attempt(this::work));
      } finally {
        onEnd.run();
      }
    } catch (RuntimeException | Error e) {
      outcome.completeExceptionally(ForeignCall.OURSELVES.failure(e));
      return;
    }
    outcome.complete(result);
  }

  private void work() {
    scene.folder().announce(scene.log().read(RunFold::payload));
    scene.announcer().tell(Progress.Kind.STARTED, "started run " + id());
    screen.open(handle);
    String claim = driver.drive(scene, screen, new Batches(scene, screen));

    byte[] text = screen.latest().text().getBytes(UTF_8);
    scene.folder().add(OutputFolder.VISIBLE_TEXT, text);
    scene
        .log()
        .append(
            EventType.COMPLETED,
            JsonObject.builder()
                .put("completion_claim", scene.redactor().scrub(claim, MAX_TEXT))
                .put("observed_text_sha256", Sha256.of(text))
                .put("observed_text_bytes", text.length)
                .build());
  }

  private Outcome end(Optional<SuccessorException> workFailure) {
    workFailure.ifPresent(this::halt);
    Optional<SuccessorException> failure = scene.watch().cause();
    // From here on the gate lets nothing through, whatever the page still asks for.
    halt(new SuccessorException(ErrorCode.CONFLICT, "the run has ended"));
    attempt(driver::close);
    attempt(screen::close);
    Optional<SuccessorException> cleanupFailure =
        ForeignCall.CLEANUP.attempt(() -> scene.plan().terms().actuator().ensureGone(handle));
    Optional<SuccessorException> loose = attempt(this::tieUp);

    scene
        .log()
        .end(
            new Ending(
                failure.or(() -> loose).map(this::scrub),
                cleanupFailure.map(this::scrub),
                scene.watch().elapsed()));
    Outcome result = ReceiptWriter.write(ledger, scene.log(), scene.folder());
    Report.addTo(result.folder());
    lock.finish();
    scene.announcer().tell(Progress.Kind.ENDED, "ended " + result);
    return result;
  }

  private void tieUp() {
    screen.flushTraffic();
    scene.plan().terms().authority().ifPresent(host -> Settlements.tellAll(host, scene.log()));
  }

  private SuccessorException scrub(SuccessorException e) {
    return new SuccessorException(e.code(), scene.redactor().scrub(e.getMessage(), MAX_TEXT));
  }

  private static Optional<SuccessorException> attempt(Runnable step) {
    return ForeignCall.OURSELVES.attempt(step);
  }
}
