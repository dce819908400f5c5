package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Observation;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.KeyFileSigner;
import dev.successor.internal.Sha256;
import dev.successor.spi.Advice;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FolderVerificationTest extends RiggedTest {
  private Outcome outcome;
  private Verifier verifier;

  @BeforeEach
  void run() {
    outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK, Action.type("a\nb")), Rig.DONE);
    verifier = Verifier.trusting(rig.successor.publicKey());
  }

  @Test
  void anUntouchedFolderVerifiesWhole() {
    Verification verified = verifier.verify(outcome.folder());

    assertThat(verified.signer()).isEqualTo(rig.successor.publicKey());
    assertThat(verified.checked()).anyMatch(what -> what.startsWith("the permit"));
    assertThat(verified.unchecked()).isEmpty();
    assertThat(verified.toJson().strings("does_not_prove")).contains("what the run cost");
  }

  @Test
  void soDoThoseOfRunsThatEndedBadlyOrThatTheHostDrove() {
    Outcome refused = rig.run(Rig.task().maxTurns(2), Advice.failed("no"));
    Outcome driven;
    try (Session session = rig.open(Rig.task().maxTurns(3))) {
      session.act(Rig.CLICK);
      driven = session.complete("done");
    }
    rig.computer.afterAction = (action, seen, traffic) -> fail();
    rig.computer.onRemove = FolderVerificationTest::fail;
    Outcome quarantined = rig.run(Rig.task().maxTurns(4), Rig.act(Rig.CLICK));
    assertThat(verifier.verify(quarantined.folder()).receipt().string("state"))
        .isEqualTo("quarantined");
    rig.computer.onRemove = () -> {};
    Outcome recovered = rig.successor.recover(quarantined.runId());
    rig.computer.onOpen = FolderVerificationTest::fail;
    Outcome unlaunched = rig.run(Rig.task().maxTurns(5));

    assertThat(recovered.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(List.of(refused, driven, recovered, unlaunched))
        .allSatisfy(run -> assertThat(verifier.verify(run.folder()).unchecked()).isEmpty());
  }

  @Test
  void onlyAGivenKeyIsTrustedAndSeveralMayBeGiven() {
    String stranger = new EnvelopeSigner(ThrowawaySigner.create()).key().hex();

    Rig.assertFails(
            ErrorCode.VERIFICATION_FAILED,
            () -> Verifier.trusting(stranger).verify(outcome.folder()))
        .hasMessageContaining(rig.successor.publicKey() + ", which is not a trusted key");
    assertThat(
            Verifier.trusting(stranger, rig.successor.publicKey())
                .verify(outcome.folder())
                .signer())
        .isEqualTo(rig.successor.publicKey());
  }

  @Test
  void aChangedBitInAnyFileIsNamedAndNoOtherFileIsBlamed() throws IOException {
    var random = new Random(1);
    for (String name : names()) {
      byte[] original = Files.readAllBytes(file(name));
      for (int i = 0; i < 12; i++) {
        byte[] changed = original.clone();
        changed[random.nextInt(changed.length - 1)] ^= (byte) (1 << random.nextInt(7));
        Files.write(file(name), changed);

        AbstractThrowableAssert<?, ?> refusal = refusal().hasMessageContaining(" " + name + ": ");
        names().stream()
            .filter(other -> !other.equals(name))
            .forEach(other -> refusal.hasMessageNotContaining(" " + other + ": "));
      }
      Files.write(file(name), original);
    }
  }

  @Test
  void anyMissingFileIsNamed() throws IOException {
    for (String name : names()) {
      if (!name.contains("report")) {
        Path aside = Files.move(file(name), folder.resolve("aside"));
        refusal().hasMessageContaining(" " + name + ": missing");
        Files.move(aside, file(name));
      }
    }
  }

  @Test
  void allFaultsAreNamedAtOnceAndASwapAsSuch() throws IOException {
    Path aside = Files.move(file("screen-000.png"), folder.resolve("aside"));
    Files.move(file("screen-002.png"), file("screen-000.png"));
    Files.move(aside, file("screen-002.png"));
    Files.delete(file("task.json"));
    Files.delete(file("manifest.json"));

    refusal()
        .hasMessageContainingAll(
            "task.json, manifest.json: missing",
            "screen-000.png: swapped, and holds what was signed as screen-002.png",
            "screen-002.png: swapped, and holds what was signed as screen-000.png");
  }

  @Test
  void theReceiptOfAnotherRunDoesNotFit() throws IOException {
    Outcome other = rig.run(Rig.task().maxTurns(2), Rig.DONE);
    Files.write(
        file("signed-receipt.json"),
        Files.readAllBytes(other.folder().resolve("signed-receipt.json")));

    refusal().hasMessageContainingAll("task.json", "events.jsonl", "run.json: differs");
  }

  @Test
  void aLinkIsNotFollowedAndAHugeFileIsNotRead() throws IOException {
    Files.createSymbolicLink(
        file("task.json"), Files.move(file("task.json"), folder.resolve("aside")));
    Files.write(file("run.json"), new byte[CanonicalJson.MAX_BYTES + 1]);

    refusal().hasMessageContainingAll("task.json: not a regular file", "run.json: larger than");
  }

  @Test
  void anAddedFileIsNamedAsNotCovered() throws IOException {
    Files.writeString(file("screen-003.png"), "planted");

    assertThat(verifier.verify(outcome.folder()).unchecked())
        .containsExactly("\"screen-003.png\": the receipt does not cover it");
  }

  @Test
  void lineEndingsMatterOnlyWhereBytesAreSignedAndAreThenNamedAsTheCause() throws IOException {
    for (String name : List.of("source-key.txt", "run.json", "signed-receipt.json")) {
      Files.writeString(file(name), "\ufeff" + Files.readString(file(name)).strip() + "\r\n");
    }
    assertThat(verifier.verify(outcome.folder()).unchecked()).isEmpty();

    Files.writeString(
        file("events.jsonl"), Files.readString(file("events.jsonl")).replace("\n", "\r\n"));
    refusal().hasMessageContaining("events.jsonl: changed, and now has CRLF");
  }

  @Test
  void aSignedRecordThatContradictsItselfIsRefused() throws IOException {
    List<JsonObject> screenshots = outcome.toJson().objects("screenshots");
    List<JsonObject> actions = outcome.toJson().objects("events");
    JsonObject reserved = actions.get(0).toBuilder().put("status", "reserved").build();
    JsonObject elsewhere = screenshots.get(2).toBuilder().put("file", "../aside").build();

    signed(record -> record.put("actions_reserved", 1)).hasMessageContaining("actions_reserved");
    signed(record -> record.put("turns_reserved", 0)).hasMessageContaining("an event's turn");
    signed(record -> record.put("turns_reserved", 11)).hasMessageContaining("from 0 to 10");
    signed(record -> record.put("state", "running")).hasMessageContaining("has not ended");
    signed(record -> record.put("verified", true)).hasMessageContaining("its claim verified");
    signed(record -> record.put("cleanup", "FAILED")).hasMessageContaining("no verified cleanup");
    signed(record -> record.put("format_version", 2)).hasMessageContaining("upgrade");
    signed(record -> record.put("observed_text_bytes", 1)).hasMessageContaining("the length of");
    signed(record -> record.put("events", List.of(reserved, actions.get(1))))
        .hasMessageContaining("follows one that is unobserved");
    signed(record -> record.put("screenshots", screenshots.subList(0, 2)))
        .hasMessageContaining("number of screenshots");
    signed(
            record ->
                record.put(
                    "screenshots", List.of(screenshots.get(0), screenshots.get(1), elsewhere)))
        .hasMessageContaining("not numbered in order");
    signed(record -> record.put("completion_claim", "more"))
        .hasMessageContaining(
            "events.jsonl, receipt.json: differs from the signed receipt in \"completion_claim\"");
  }

  @Test
  void aTaskThatThePermitWasNotForIsRefusedEvenIfSigned() throws IOException {
    String wider = Rig.task().maxActions(100).build().toJson().toString();
    Files.writeString(file("task.json"), wider);

    signed(record -> record.put("task_sha256", Sha256.of(wider)))
        .hasMessageContaining("task.json: yields another permit");
  }

  @Test
  void aTrustedReceiptDoesNotVouchForEventsThatAStrangerSigned() throws IOException {
    var stranger = new EnvelopeSigner(ThrowawaySigner.create());
    JsonObject record = verifier.verify(outcome.folder()).receipt();
    Files.writeString(
        file("signed-receipt.json"), stranger.seal("computer-receipt", record).toJson().toString());

    Rig.assertFails(
            ErrorCode.VERIFICATION_FAILED,
            () -> Verifier.trusting(stranger.key().hex()).verify(outcome.folder()))
        .hasMessageContainingAll("events.jsonl: event 0", "not a trusted key");
  }

  @Test
  void aMissingKeyOfARecoveredRunIsNotBlamedOnItsCopies() {
    rig.computer.onRemove = FolderVerificationTest::fail;
    Outcome quarantined = rig.run(Rig.task().maxTurns(2), Rig.DONE);
    rig.computer.onRemove = () -> {};
    try (var second = new Rig(folder, host -> host.signer(ThrowawaySigner.create()))) {
      second.successor.recover(quarantined.runId());
      Path run = quarantined.folder();

      Rig.assertFails(
              ErrorCode.VERIFICATION_FAILED,
              () -> Verifier.trusting(second.successor.publicKey()).verify(run))
          .hasMessageContaining("not a trusted key")
          .hasMessageNotContaining(" receipt.json");
      assertThat(
              Verifier.trusting(second.successor.publicKey(), rig.successor.publicKey())
                  .verify(run)
                  .unchecked())
          .isEmpty();
    }
  }

  @Test
  void whatIsNoFolderIsBadInput() {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> verifier.verify(file("receipt.json")))
        .hasMessageContaining("is not a folder");
  }

  /** Signs a changed record with the host's own key, as a faulty host might. */
  private AbstractThrowableAssert<?, ?> signed(UnaryOperator<JsonObject.Builder> change)
      throws IOException {
    JsonObject.Builder record =
        outcome.toJson().toBuilder().remove("id").remove("revision").remove("digest");
    var signer = new EnvelopeSigner(new KeyFileSigner(rig.home().resolve("signing-key.pem")));
    Files.writeString(
        file("signed-receipt.json"),
        signer.seal("computer-receipt", change.apply(record).build()).toJson().toString(),
        UTF_8);
    return refusal();
  }

  private AbstractThrowableAssert<?, ?> refusal() {
    return Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(outcome.folder()));
  }

  private Path file(String name) {
    return outcome.folder().resolve(name);
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(outcome.folder())) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static Observation fail() {
    throw new IllegalStateException("rigged to fail");
  }
}
