package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.testkit.ManualClock;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Packs and pruning. */
class KeepingEvidenceTest extends RiggedTest {
  private final ManualClock clock = ManualClock.at(Instant.parse("2030-01-01T00:00:00Z"));
  private Outcome outcome;
  private Verifier verifier;
  private Path pack;

  @Override
  Rig newRig() {
    return new Rig(folder, host -> host.clock(clock));
  }

  @BeforeEach
  void run() {
    outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE);
    verifier = Verifier.trusting(rig.successor.publicKey());
    pack = folder.resolve("for later.zip");
  }

  @Test
  void aPackVerifiesAsItsFolderDoesAndReplacesNothing() throws IOException {
    Files.writeString(file("my notes.txt"), "looked");
    Packs.write(outcome.folder(), pack);

    assertThat(verifier.verify(pack).toJson())
        .isEqualTo(verifier.verify(outcome.folder()).toJson());
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> Packs.write(outcome.folder(), pack))
        .hasMessageContaining("already exists");
  }

  @Test
  void aChangedOrCutPackIsRefused() throws IOException {
    Packs.write(outcome.folder(), pack);
    try (var zip = FileSystems.newFileSystem(pack)) {
      Files.writeString(zip.getPath(outcome.folder().getFileName() + "/report.html"), "forged");
    }
    refusal().hasMessageContainingAll(pack.toString(), "report.html: changed");

    Files.write(pack, Arrays.copyOf(Files.readAllBytes(pack), 500));
    refusal().hasMessageContaining("is not a whole pack");
  }

  @Test
  void anyZipOfTheFolderWillDoUnlessAnEntryWouldLandOnAnother() throws IOException {
    zip("", "notes.txt");
    assertThat(verifier.verify(pack).unchecked()).singleElement().asString().contains("notes.txt");
    zip("run/", "report.html");
    assertThat(verifier.verify(pack).unchecked())
        .containsExactly("\"report.html\": beside the run's folder");

    for (String name :
        List.of(
            "run/REPORT.html", "run/./report.html", "x/../run/report.html", "run\\report.html")) {
      zip("run/", name);
      refusal().hasMessageContaining("is not a whole pack");
    }
  }

  @Test
  void aLinkIsNotPackedAndLeavesNoPack() throws IOException {
    Files.createSymbolicLink(file("key"), rig.home().resolve("signing-key.pem"));

    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> Packs.write(outcome.folder(), pack))
        .hasMessageContaining("not a plain file");
    assertThat(pack).doesNotExist();
  }

  @Test
  void onlyAnOldRunIsPrunedAndItsPermitStaysSpent() throws IOException {
    Files.writeString(file("notes.txt"), "looked");
    clock.advance(Duration.ofDays(31));
    Outcome recent = rig.run(Rig.task().maxTurns(2), Rig.DONE);
    Pruning pruning = rig.successor.pruning(Duration.ofDays(30));

    Pruning.Result foreseen = pruning.preview();
    verifier.verify(outcome.folder());
    Pruning.Result result = pruning.run();

    assertThat(result.pruned()).containsExactly(outcome.runId());
    assertThat(result.bytes()).isPositive().isEqualTo(foreseen.bytes());
    assertThat(outcome.folder().toFile().list())
        .containsOnly("signed-receipt.json", "pruned.txt", "notes.txt");
    assertThat(verifier.verify(recent.folder()).unchecked()).isEmpty();
    assertThat(pruning.run().pruned()).isEmpty();
    assertThat(rig.successor.show(outcome.runId()).toJson()).isEqualTo(outcome.toJson());
    Rig.assertFails(ErrorCode.PERMIT_IN_USE, () -> rig.run(Rig.task(), Rig.DONE));
    Rig.assertFails(ErrorCode.CONFLICT, () -> rig.successor.recover(outcome.runId()));
  }

  @Test
  void aRunWithSomethingOpenIsKeptUntilThatIsSettled() {
    Session live = rig.open(Rig.task().maxTurns(2));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("POST", "https://app.test/pay", 7).ended(OptionalInt.empty());
          return seen;
        };
    Outcome unknown = rig.run(Rig.task().maxTurns(3), Rig.act(Rig.CLICK), Rig.DONE);
    rig.computer.onRemove =
        () -> {
          throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "still there");
        };
    Outcome quarantined = rig.run(Rig.task().maxTurns(4), Rig.DONE);
    rig.computer.onRemove = () -> {};
    Pruning pruning = rig.successor.pruning(Duration.ZERO);

    assertThat(pruning.run().kept())
        .containsOnlyKeys(live.runId(), unknown.runId(), quarantined.runId());

    rig.successor.reconcile(unknown.runId(), unknown.digest(), "it was paid");
    rig.successor.recover(quarantined.runId());
    assertThat(pruning.run().pruned()).containsOnly(unknown.runId(), quarantined.runId());
  }

  @Test
  void aFolderWhoseNameWasUsedAgainIsLeftAlone() throws IOException {
    clock.advance(Duration.ofDays(2));
    Files.move(outcome.folder(), folder.resolve("moved"));
    Files.move(rig.run(Rig.task().maxTurns(2), Rig.DONE).folder(), outcome.folder());

    assertThat(rig.successor.pruning(Duration.ofDays(1)).run().pruned()).isEmpty();
    assertThat(verifier.verify(outcome.folder()).unchecked()).isEmpty();
  }

  @Test
  void aRunIsKeptUnlessItsPackVerifies() throws IOException {
    Path packs = folder.resolve("packs");
    Pruning pruning = rig.successor.pruning(Duration.ZERO).packingInto(packs);
    Path aside = Files.move(file("screen-001.png"), folder.resolve("aside"));

    assertThat(pruning.run().kept().get(outcome.runId())).contains("screen-001.png: missing");
    assertThat(packs).isEmptyDirectory();

    Files.move(aside, file("screen-001.png"));
    assertThat(pruning.run().pruned()).containsExactly(outcome.runId());
    assertThat(verifier.verify(packs.resolve(outcome.runId() + ".zip")).unchecked()).isEmpty();
  }

  /** Zips the folder as another program might, with one more entry. */
  private void zip(String prefix, String extra) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(pack));
        Stream<Path> files = Files.list(outcome.folder())) {
      for (Path file : files.toList()) {
        zip.putNextEntry(new ZipEntry(prefix + file.getFileName()));
        Files.copy(file, zip);
      }
      zip.putNextEntry(new ZipEntry(extra));
    }
  }

  private AbstractThrowableAssert<?, ?> refusal() {
    return Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(pack));
  }

  private Path file(String name) {
    return outcome.folder().resolve(name);
  }
}
