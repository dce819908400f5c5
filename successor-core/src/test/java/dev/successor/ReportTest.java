package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.core.record.Runs;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.KeyFileSigner;
import dev.successor.spi.Advice;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a report says. The command line's tests open it in a browser. */
class ReportTest extends RiggedTest {
  @Test
  void tellsTheWholeRun() throws IOException {
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.CONTROL, "button", "Save", "b"));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.read("GET", "https://app.test/prices", 200, 1234, "0".repeat(64));
          traffic.refused("GET", "https://ads.test/", "it is not listed");
          traffic.reserve("POST", "https://app.test/save", 7).ended(OptionalInt.of(201));
          return seen;
        };

    Outcome outcome =
        rig.run(Rig.task(), Rig.act(Action.click(5000, 0)), Rig.act(Rig.CLICK), Rig.DONE);

    assertThat(text(outcome))
        .containsSubsequence(
            "Fill the box.",
            "Test double: actuator, supplier",
            "No unknown effects",
            "Claim of completion Unverified finished",
            "Turns 3 of 10 Actions 1 of 30",
            "Tokens Unknown Reads 1 Writes 1 Refused requests 1 Refused batches 1",
            "A batch was refused",
            "Click on button Save",
            "GET https://app.test/prices 200, 1,234 bytes",
            "GET https://ads.test/ refused: it is not listed",
            "Write POST https://app.test/save",
            "answered a write with 201",
            "Before, screen-000.png After, screen-001.png",
            outcome.permit().toString(),
            rig.successor.publicKey(),
            "does not prove");
  }

  @Test
  void putsUnknownEffectsFirstAndIsWrittenAgainByRecovery() throws IOException {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("POST", "https://app.test/pay", 7).ended(OptionalInt.empty());
          throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "the tab crashed");
        };
    rig.computer.onRemove =
        () -> {
          throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "still there");
        };

    Outcome outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK));

    assertThat(text(outcome))
        .containsSubsequence(
            "Quarantined",
            "Click may have happened",
            "POST https://app.test/pay may have reached the site",
            "could not be shown to be gone",
            "Why it ended",
            "the tab crashed",
            "None was made",
            "Never observed");
    rig.computer.onRemove = () -> {};
    assertThat(text(rig.successor.recover(outcome.runId())))
        .contains("Interrupted", "Click may have happened")
        .doesNotContain("could not be shown to be gone");
  }

  @Test
  void aCallThatWasNeverAnsweredIsUnknown() throws IOException {
    Outcome outcome =
        rig.run(
            Rig.task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  throw new SuccessorException(ErrorCode.PROVIDER_FAILED, "hung up");
                }));

    assertThat(text(outcome)).contains("The call to the model in turn 1 may have been billed");
  }

  @Test
  void anActionThatWasWithdrawnIsNotUnknown() throws IOException {
    var authority = new RiggedAuthority();
    authority.onAuthorize = effect -> Verdict.allow().withEvidence(RiggedAuthority.grant("g-17"));
    authority.onConfirm =
        effect -> effect.kind() == Effect.Kind.ACTION ? Verdict.deny("revoked") : Verdict.allow();

    try (var governed = new Rig(folder, host -> host.authority(authority))) {
      assertThat(text(governed.run(Rig.task(), Rig.act(Rig.CLICK))))
          .containsSubsequence(
              "No unknown effects", "g-17", "revoked", "Withdrawn before it was sent.");
    }
  }

  @Test
  void showsEventsThatItDoesNotKnow() throws IOException {
    var journal = new RiggedJournal();
    try (var host = new Rig(folder, builder -> builder.journal(journal));
        Session session = host.open(Rig.task())) {
      var key = new EnvelopeSigner(new KeyFileSigner(host.home().resolve("signing-key.pem")));
      var later = Rig.writer(journal, key);
      later.append(
          later.last(Runs.stream(session.runId())).orElseThrow().head(),
          "<weather_changed>",
          JsonObject.builder().put("to", "<rain>").build());

      Outcome outcome = session.complete("done");

      assertThat(text(outcome)).contains("Event &lt;weather_changed&gt;", "&lt;rain&gt;");
      assertThat(Verifier.trusting(key.key().hex()).verify(outcome.folder()).unchecked()).isEmpty();
    }
  }

  @Test
  void spellsOutCharactersThatWouldHideOrReorderText() throws IOException {
    assertThat(text(rig.run(Rig.task(), Advice.done("paid \u202e01\u0008"))))
        .contains("paid [U+202E]01[U+0008]");
  }

  @Test
  void storesARepeatedPictureOnce() throws IOException {
    Outcome outcome =
        rig.run(Rig.task(), Rig.act(Action.screenshot(), Action.screenshot()), Rig.DONE);

    assertThat(report(outcome)).content(UTF_8).containsOnlyOnce("data:image/png");
  }

  @Test
  void isRebuiltByteForByteAnywhereAndInAnyLocale() throws IOException {
    Outcome outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE);
    byte[] original = Files.readAllBytes(report(outcome));
    Path moved = Files.move(outcome.folder(), folder.resolve("moved"));
    Files.writeString(moved.resolve("report.html"), "forged");

    Locale locale = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(Reports.rebuild(moved)).hasBinaryContent(original);
    } finally {
      Locale.setDefault(locale);
    }
  }

  @Test
  void aMissingReportIsNamedAndLosesNoEvidence() throws IOException {
    Outcome outcome = rig.run(Rig.task(), Rig.DONE);
    Files.delete(report(outcome));

    assertThat(Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder()).unchecked())
        .singleElement()
        .asString()
        .startsWith("report.html: missing");
  }

  @Test
  void aRunIsWholeEvenIfItsReportCannotBeWritten() throws IOException {
    Prepared prepared =
        rig.successor.prepare(
            Rig.task().build(),
            RunOptions.builder().supplier(ScriptedSupplier.of(Rig.DONE)).build());
    Path output = rig.newOutput();
    rig.computer.onRemove =
        () -> assertThat(output.resolve("report.html/x").toFile().mkdirs()).isTrue();

    Outcome outcome = rig.successor.runUnattended(prepared, output);

    assertThat(outcome.error()).isEmpty();
    rig.assertSigned(outcome);
    Rig.assertFails(ErrorCode.STORAGE_FAILED, () -> Reports.rebuild(output));
  }

  @Test
  void neverShowsAFileThatWasChanged() throws IOException {
    Outcome outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE);
    Path output = outcome.folder();
    Files.writeString(output.resolve("screen-001.png"), "forged");
    Files.writeString(output.resolve("visible-text.txt"), "forged");
    Files.writeString(
        output.resolve("task.json"),
        Rig.task().build().toJson().toString().replace("Fill", "forged"));

    Reports.rebuild(output);
    assertThat(text(outcome))
        .contains("screen-001.png is missing or changed", "does not hold this run's task")
        .doesNotContain("forged");

    for (String name : new String[] {"events.jsonl", "signed-receipt.json"}) {
      Path file = output.resolve(name);
      Files.writeString(file, Files.readString(file).replace("finished", "forged"));
      Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> Reports.rebuild(output))
          .hasMessageContaining(name);
    }
  }

  @Test
  @NeedsVectors
  void isBuiltForAPythonFolderFromItsReceipt() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("python"));
    try (Stream<Path> files =
        Files.list(Path.of(System.getenv("SUCCESSOR_VECTORS"), "runs", "interrupted"))) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }

    assertThat(text(Reports.rebuild(copy)))
        .containsSubsequence("Isolation not recorded", "Type may have happened", "Actions 2 of");
    assertThat(
            Verifier.trusting(Files.readString(copy.resolve("source-key.txt")))
                .verify(copy)
                .checked())
        .anyMatch(what -> what.contains("the report"));
  }

  private static Path report(Outcome outcome) {
    return outcome.folder().resolve("report.html");
  }

  private static String text(Outcome outcome) throws IOException {
    return text(report(outcome));
  }

  private static String text(Path report) throws IOException {
    return Files.readString(report).replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
  }
}
