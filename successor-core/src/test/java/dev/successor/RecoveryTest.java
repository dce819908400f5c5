package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.record.Runs;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.storage.PrivateFiles;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A journal that breaks down leaves what a crash leaves: an open record and an unlocked file. */
@Timeout(120)
class RecoveryTest {
  private final RiggedJournal journal = new RiggedJournal();
  private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir Path folder;
  private Rig owner;
  private Rig otherHost;
  private Path output;

  @BeforeEach
  void startHosts() {
    owner = host("owner");
    otherHost = host("other");
    output = folder.resolve("output");
  }

  @AfterEach
  void stopHosts() {
    owner.close();
    otherHost.close();
  }

  @Test
  void lostRunEndsInterruptedWithItsUnknownActionAndNoDowntime() {
    String runId = crash();
    now = now.plus(Duration.ofHours(5));
    owner.successor.stop(runId);
    String digest = owner.successor.show(runId).digest();
    assertFails(ErrorCode.CONFLICT, () -> owner.successor.reconcile(runId, digest, "Seen."))
        .hasMessageContaining("recover it");

    assertThat(owner.successor.needsRecovery(runId)).isTrue();
    Outcome outcome = owner.successor.recover(runId);

    assertThat(owner.successor.needsRecovery(runId)).isFalse();
    assertThat(outcome.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(outcome.error()).contains(ErrorCode.OWNER_LOST);
    assertThat(outcome.folder()).isEqualTo(output);
    assertThat(outcome.toJson().integer("elapsed_milliseconds")).isEqualTo(7000);
    assertThat(outcome.toJson().objects("events"))
        .extracting(event -> event.string("status"))
        .containsExactly("observed", "reserved");
    owner.assertSigned(outcome);
    assertFails(ErrorCode.CONFLICT, () -> owner.successor.recover(runId))
        .hasMessageContaining("nothing to recover");
    assertFails(ErrorCode.PERMIT_IN_USE, this::open);
    owner.successor.reconcile(runId, outcome.digest(), "The second click was not saved.");
    assertThat(owner.open(task()).complete("done").state()).isEqualTo(RunState.REVIEW);
  }

  @Test
  void partOfADownloadThatACrashLeftIsRemoved() throws IOException {
    String runId = crash();
    Path downloads = Files.createDirectory(output.resolve("downloads"));
    Path whole = Files.writeString(downloads.resolve("whole.csv"), "1,2");
    // The draft is put back after its write, as if the process had died within that.
    List<Path> drafts = new ArrayList<>();
    PrivateFiles.replace(
        whole,
        out -> {
          try (Stream<Path> files = Files.list(downloads)) {
            files.filter(file -> !file.equals(whole)).forEach(drafts::add);
          }
        });
    Files.writeString(drafts.get(0), "1,");

    owner.successor.recover(runId);

    assertThat(downloads.toFile().list()).containsExactly("whole.csv");
  }

  @Test
  void liveRunIsRefusedAndCarriesOn() {
    Session session = open();

    for (Rig host : new Rig[] {owner, otherHost}) {
      assertThat(host.successor.needsRecovery(session.runId())).isFalse();
      assertFails(ErrorCode.CONFLICT, () -> host.successor.recover(session.runId()))
          .hasMessageContaining("is alive");
    }

    assertThat(session.complete("done").state()).isEqualTo(RunState.REVIEW);
  }

  @Test
  void onlyRecoveryLeadsOutOfQuarantineAndOnlyOnceTheComputerIsGone() {
    owner.computer.onRemove = RecoveryTest::engineIsDown;
    Outcome quarantined = owner.run(task(), DONE);
    String runId = quarantined.runId();

    owner.successor.stop(runId);
    assertFails(
            ErrorCode.CONFLICT, () -> owner.successor.reconcile(runId, quarantined.digest(), "Ok."))
        .hasMessageContaining("quarantined");
    assertFails(ErrorCode.CLEANUP_FAILED, () -> owner.successor.recover(runId));
    assertFails(ErrorCode.PERMIT_IN_USE, () -> owner.run(task(), DONE));
    assertThat(owner.successor.show(runId).state()).isEqualTo(RunState.QUARANTINED);
    owner.assertSigned(quarantined);

    owner.computer.onRemove = () -> {};
    Outcome recovered = owner.successor.recover(runId);

    assertThat(owner.computer.allGone()).isTrue();
    assertThat(recovered.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(recovered.toJson().string("cleanup")).isEqualTo("VERIFIED");
    assertThat(recovered.errorMessage().orElseThrow()).contains("the engine is down");
    owner.assertSigned(recovered);
    owner.successor.reconcile(runId, recovered.digest(), "Nothing was changed.");
  }

  @Test
  void launchThatFailsWithItsEngineDoesNotBlockThePermitForEver() {
    owner.computer.onOpen = RecoveryTest::engineIsDown;
    owner.computer.onRemove = RecoveryTest::engineIsDown;
    Outcome failed = owner.run(task(), DONE);
    assertThat(failed.state()).isEqualTo(RunState.QUARANTINED);
    owner.computer.onOpen = () -> {};
    owner.computer.onRemove = () -> {};

    String digest = owner.successor.recover(failed.runId()).digest();
    owner.successor.reconcile(failed.runId(), digest, "It never started.");

    assertThat(owner.run(task(), DONE).state()).isEqualTo(RunState.REVIEW);
  }

  @Test
  void runThatEndedWithoutItsReceiptKeepsItsEnding() throws IOException {
    Session session = open();
    Path obstacle = Files.createDirectory(output.resolve("signed-receipt.json"));
    assertFails(ErrorCode.STORAGE_FAILED, () -> session.complete("done"))
        .hasMessageContaining("recover the run");
    String digest = owner.successor.show(session.runId()).digest();
    Files.delete(obstacle);
    assertThat(owner.successor.needsRecovery(session.runId())).isTrue();

    Outcome outcome = owner.successor.recover(session.runId());

    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.digest()).isEqualTo(digest);
    owner.assertSigned(outcome);
  }

  @Test
  void absenceFromAnotherKindOfComputerProvesNothing() {
    String runId = crash();
    owner.computer.identity =
        ActuatorIdentity.of("other", ActuatorIdentity.Isolation.NONE, Set.of(Action.Type.CLICK));

    assertFails(ErrorCode.CONFLICT, () -> owner.successor.recover(runId))
        .hasMessageContaining("fake-computer");
  }

  @Test
  void hostThatCannotSeeTheOwnerWaitsOutTheDeadlineAndTheOwnerCanStillCompleteItsFolder()
      throws IOException {
    String runId = crash();
    Path homeAway = Files.move(owner.home(), folder.resolve("home-away"));
    Path outputAway = Files.move(output, folder.resolve("output-away"));
    assertFails(ErrorCode.CONFLICT, () -> otherHost.successor.recover(runId))
        .hasMessageContainingAll("another host", "after 2030-01-01T00:05:00.000Z");
    assertThat(otherHost.successor.needsRecovery(runId)).isFalse();
    now = Instant.parse("2030-01-01T00:05:00Z");
    assertThat(otherHost.successor.needsRecovery(runId)).isTrue();

    Outcome remote = otherHost.successor.recover(runId);

    assertThat(remote.folder()).isEqualTo(otherHost.home().resolve("recovered").resolve(runId));
    otherHost.assertSigned(remote);
    Files.move(homeAway, owner.home());
    Files.move(outputAway, output);
    Outcome local = owner.successor.recover(runId);
    assertThat(local.folder()).isEqualTo(output);
    Verifier.trusting(owner.successor.publicKey(), otherHost.successor.publicKey()).verify(output);
  }

  @Test
  void abandonedComputerSparesAnotherHostTheWait() throws IOException {
    String runId = crash();
    Files.move(owner.home(), folder.resolve("home-away"));
    otherHost.computer.abandoned = true;

    assertThat(otherHost.successor.recover(runId).error()).contains(ErrorCode.OWNER_LOST);
  }

  @Test
  void folderWhoseNameWasReusedIsNotOverwritten() throws IOException {
    Session lost = open();
    int completed = journal.appends.get();
    journal.fails = number -> number > completed;
    assertFails(ErrorCode.JOURNAL_FAILED, () -> lost.complete("done"));
    journal.mend();
    Files.move(output, folder.resolve("trash"));
    Prepared again =
        owner.successor.prepare(task().build(), RunOptions.builder().attempt("again").build());
    Outcome second = owner.successor.openUnattended(again, output).complete("done");

    Outcome first = owner.successor.recover(lost.runId());

    assertThat(first.claim()).contains("done");
    assertThat(first.visibleText()).isEmpty();
    owner.assertSigned(first);
    owner.assertSigned(second);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"y\":21", "\"computer_location\":\"memory"})
  void editedEventOrClaimGetsNoNewSignature(String text) {
    String runId = crash();
    journal.edit = entry -> new String(entry, UTF_8).replace(text, text + "0").getBytes(UTF_8);

    assertFails(ErrorCode.VERIFICATION_FAILED, () -> owner.successor.recover(runId));
    assertThat(output.resolve("signed-receipt.json")).doesNotExist();
  }

  @Test
  void eventThatAnotherKeyAddedGetsNoNewSignature() {
    String runId = crash();
    appendWithAnotherKey(runId, "completed", JsonObject.builder().put("completion_claim", "Yes."));

    assertFails(ErrorCode.VERIFICATION_FAILED, () -> owner.successor.recover(runId));
  }

  @Test
  void endingThatAnotherKeyAddedIsNotTakenOnTrust() {
    String runId = crash();
    appendWithAnotherKey(
        runId, "ended", JsonObject.builder().put("state", "review").put("elapsed_milliseconds", 1));

    assertThat(owner.successor.recover(runId).state()).isEqualTo(RunState.INTERRUPTED);
  }

  @Test
  void folderThatWasOutOfReachGetsItsReceiptFromASecondRecovery() throws IOException {
    String runId = crash();
    Path away = Files.move(output, folder.resolve("away"));
    assertThat(owner.successor.recover(runId).folder()).isNotEqualTo(output);
    Files.move(away, output);

    assertThat(owner.successor.recover(runId).folder()).isEqualTo(output);

    Verifier.trusting(owner.successor.publicKey()).verify(output);
    assertFails(ErrorCode.CONFLICT, () -> owner.successor.recover(runId));
  }

  private Rig host(String name) {
    return new Rig(folder.resolve(name), builder -> builder.journal(journal).clock(() -> now));
  }

  private Session open() {
    return owner.successor.openUnattended(owner.successor.prepare(task().build()), output);
  }

  /** Leaves a run that lived seven seconds, and whose second click was sent and never observed. */
  private String crash() {
    Session session = open();
    session.act(CLICK);
    now = now.plusSeconds(7);
    owner.computer.afterAction =
        (action, seen, traffic) -> {
          journal.breakDown();
          return seen;
        };
    assertFails(ErrorCode.JOURNAL_FAILED, () -> session.act(Action.click(11, 21)));
    journal.mend();
    return session.runId();
  }

  private void appendWithAnotherKey(String runId, String type, JsonObject.Builder data) {
    var ledger = Rig.writer(journal, new EnvelopeSigner(ThrowawaySigner.create()));
    ledger.append(ledger.last(Runs.stream(runId)).orElseThrow().head(), type, data.build());
  }

  private static void engineIsDown() {
    throw new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, "the engine is down");
  }
}
