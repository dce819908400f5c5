package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.CallFailure;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.LentFile;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.api.Price;
import dev.successor.api.Secret;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.core.record.Runs;
import dev.successor.core.signing.EnvelopeSigner;
import dev.successor.core.signing.KeyFileSigner;
import dev.successor.internal.Sha256;
import dev.successor.spi.Advice;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Traffic;
import dev.successor.spi.Usage;
import dev.successor.spi.Verdict;
import dev.successor.spi.WriteRequest;
import dev.successor.testkit.ScriptedSupplier;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a report says. The examples' tests open it in a browser. */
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
            "A test: no real browser A test: no real model",
            "successor verify FOLDER",
            "Turns refused or cut short (1) Start Nothing asked for in turn 1 was sent",
            "Step 1 GET https://ads.test/ : it is not listed",
            "Writes (1)",
            "Step 1 POST https://app.test/save The site answered 201",
            "Result finished",
            "Turns 3 of 10 Actions 1 of 30 Actions not sent 0 Turns refused or cut short 1 Reads 1 Writes sent 1 Refused requests 1",
            "Tokens Unknown Cost Unknown",
            "Click on button Save",
            "1 read GET https://app.test/prices : 200, 1,234 bytes",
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
            "Ended, but not cleaned up",
            "1 write may or may not have happened",
            "the tab crashed",
            "May or may not have happened (2)",
            "Click: Outcome unknown",
            "POST https://app.test/pay : Sent, outcome unknown",
            "The last action before it was step 1: Click",
            "successor recover " + outcome.runId(),
            "Nobody said that the work was done");

    rig.computer.onRemove = () -> {};
    assertThat(text(rig.successor.recover(outcome.runId())))
        .contains("Ended early", "Click: Outcome unknown", "successor reconcile")
        .doesNotContain("successor recover", "process died");
    assertThat(verify(outcome).checked()).contains("that the report is the one that was signed");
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

    assertThat(text(outcome))
        .contains(
            "The call to the model in turn 1: No answer was recorded . It may have been billed");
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
              "Actions that were not sent (1) Step 1 Click: Not sent", "revoked", "g-17")
          .doesNotContain("may not have happened");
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

      assertThat(text(outcome))
          .contains("Driver The host's own program or agent")
          .doesNotContain("Model none");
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

    assertThat(report(outcome))
        .content(UTF_8)
        .containsOnlyOnce("data:image/png")
        .containsOnlyOnce("<figure");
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
        .containsSubsequence(
            "Isolation not recorded", "Step 2 Type", "Outcome unknown", "Actions 2 of");
    assertThat(
            Verifier.trusting(Files.readString(copy.resolve("source-key.txt")))
                .verify(copy)
                .checked())
        .anyMatch(what -> what.contains("the report"));
  }

  @Test
  void aReportThatWasSignedVerifiesInAnyLayoutAndNoOtherDoes() throws IOException {
    Outcome outcome = rig.run(Rig.task(), Rig.DONE);
    Outcome other = rig.run(Rig.task().maxTurns(2), Rig.DONE);
    var key = new EnvelopeSigner(new KeyFileSigner(rig.home().resolve("signing-key.pem")));
    Path signature = outcome.folder().resolve("signed-report.json");
    JsonObject later =
        JsonObject.builder()
            .put("events_sha256", outcome.toJson().string("events_sha256"))
            .put("report_sha256", Sha256.of("a later layout"))
            .build();

    Files.writeString(report(outcome), "a later layout");
    assertRefused(outcome, "report.html: changed");
    Files.delete(signature);
    assertRefused(outcome, "report.html: changed");
    var stranger = new EnvelopeSigner(ThrowawaySigner.create());
    Files.writeString(signature, stranger.seal("computer-report", later).toJson().toString());
    assertRefused(outcome, "not a trusted key");
    Files.write(signature, Files.readAllBytes(other.folder().resolve("signed-report.json")));
    Files.write(report(outcome), Files.readAllBytes(report(other)));
    assertRefused(outcome, "signed for another run");

    Files.writeString(signature, key.seal("computer-report", later).toJson().toString());
    Files.writeString(report(outcome), "a later layout");
    assertThat(verify(outcome).unchecked()).isEmpty();
    Reports.rebuild(outcome.folder());
    assertThat(verify(outcome).unchecked()).isEmpty();
    Files.delete(signature);
    assertThat(verify(outcome).unchecked())
        .singleElement()
        .asString()
        .startsWith("signed-report.json: missing");
  }

  @Test
  void aRunWhoseRecordBreaksOffSaysSoAndGivesACommandThatWorks() throws IOException {
    var journal = new RiggedJournal();
    try (var host = new Rig(folder, builder -> builder.journal(journal))) {
      host.computer.afterAction =
          (action, seen, traffic) -> {
            traffic.reserve("POST", "https://app.test/pay", 7).ended(OptionalInt.of(200));
            journal.fails = number -> true;
            return seen;
          };
      Rig.assertFails(ErrorCode.JOURNAL_FAILED, () -> host.run(Rig.task(), Rig.act(Rig.CLICK)));
      journal.fails = number -> false;

      Outcome outcome = host.successor.recover(host.successor.list(1).get(0).runId());

      assertThat(text(outcome))
          .containsSubsequence(
              "The run's process died",
              "would send these again",
              "Step 1 POST https://app.test/pay",
              "successor reconcile " + outcome.runId() + " --record-digest " + outcome.digest(),
              "Time At least");
    }
  }

  @Test
  void showsRetriesCostAndTheTypedResult() throws IOException {
    CallFailure atOnce = CallFailure.temporary().withRetryAfter(Duration.ZERO);
    Outcome outcome =
        rig.run(
            Rig.task(),
            RunOptions.builder()
                .retries(1)
                .price(Price.parse("1, 1, 1, 1"))
                .resultSchema("{\"type\":\"object\"}"),
            ScriptedSupplier.of(
                Advice.failed("HTTP 429", atOnce).withUsage(Usage.of(0, 0, 0, 0)),
                Advice.done("{\"total\": 7}").withUsage(Usage.of(900, 0, 0, 100))));

    assertThat(text(outcome))
        .containsSubsequence(
            "HTTP 429",
            "The typed result",
            "{&quot;total&quot;:7}",
            "Retries 1 Cost $0.001, at the host's prices",
            "turn 1, retry 1",
            "1,000 tokens, $0.001");
  }

  @Test
  void warnsOfASecretUnlessAllOfTheTypingWentIntoAPasswordField() throws IOException {
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "PIN", "p"));

    Outcome outcome =
        rig.run(
            Rig.webTask(),
            rig.withSite().secret(Secret.of("pin", Rig.ORIGIN, "north-star")),
            ScriptedSupplier.of(
                Rig.act(Action.type("{{secret:pin}}\n"), Action.type("{{secret:pin}}\tmore")),
                Rig.DONE));

    assertThat(text(outcome))
        .contains("Secrets that screenshots may show (1) Step 2", "never in pictures");
  }

  @Test
  void countsASocketsMessagesAndWarnsThatASecondRunWouldOpenItAgain() throws IOException {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          Traffic.Socket socket =
              traffic.reserveSocket(
                  WriteRequest.of("GET", "wss://app.test/live", ByteBuffer.allocate(0)));
          socket.ended(OptionalInt.of(101));
          socket.sending(ByteBuffer.allocate(5), true);
          socket.closed(1000);
          return seen;
        };

    assertThat(text(rig.run(Rig.task(), Rig.act(Rig.CLICK), Advice.failed("no"))))
        .containsSubsequence(
            "would send these again",
            "WebSocket wss://app.test/live",
            "WebSockets (1) Messages on an open socket can change the site",
            "answered 101; sent 1 message (5 bytes), received 0 messages (0 bytes); closed with 1000");
  }

  @Test
  void saysWhereATypedPasswordHidesPartOfTheRecord() throws IOException {
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "PIN", "p"));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("POST", "https://app.test/x/destroy-all", 7).ended(OptionalInt.of(200));
          return seen;
        };

    assertThat(text(rig.run(Rig.task(), Rig.act(Action.type("destroy-all")), Rig.DONE)))
        .containsSubsequence(
            "Also worth a look", "/x/{{password}} : part of this is hidden", "Writes (1)");
  }

  @Test
  void anApprovalThatNeverCameIsNotLost() throws IOException {
    rig.close();
    Authority absent =
        Confirmations.asking(
            (question, effect) -> {
              throw new IllegalStateException("nobody is there");
            });
    rig = new Rig(folder, host -> host.authority(absent));
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.CONTROL, "button", "Pay", "b"));

    assertThat(text(rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE)))
        .contains(
            "Denied or held back (1) Step 1 Click on button Pay : Put to the host, and not sent")
        .doesNotContain("Nothing asked for", "Turns refused");
  }

  @Test
  void aLongRunHasAnIndexAndManyRefusalsAreCounted() throws IOException {
    var asked = new AtomicInteger();
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.refused("GET", "https://ads.test/", "it is not listed");
          IntStream.range(0, 10)
              .forEach(
                  i -> traffic.refused("GET", "https://ads.test/" + asked.incrementAndGet(), "no"));
          return seen;
        };
    Advice batch = Advice.act(Collections.nCopies(5, Action.screenshot()));

    Outcome outcome = rig.run(Rig.task(), batch, batch, Rig.DONE);

    assertThat(text(outcome))
        .containsSubsequence(
            "(101)",
            "The timeline has 51 more",
            "Refused requests 110",
            "Timeline Step 1 Screenshot Step 2",
            "https://ads.test/100");
  }

  @Test
  void whatWasDeclinedComesBeforeApprovalsAndIsInTheBadge() throws IOException {
    rig.close();
    Authority alice =
        Confirmations.askingByName(
            (question, effect) ->
                question.contains("Pay")
                    ? Confirmations.Approval.grantedBy("alice")
                    : Confirmations.Approval.declinedBy("alice"));
    rig = new Rig(folder, host -> host.authority(alice));
    var name = new AtomicReference<>("Pay");
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.CONTROL, "button", name.get(), "b"));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          name.set("Delete");
          return seen;
        };

    Outcome outcome = rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.act(Rig.CLICK), Rig.DONE);

    assertThat(text(outcome))
        .containsSubsequence(
            "Ran to its end 1 denied or held back",
            "Denied or held back (1) Step 2 Declined by alice",
            "Approvals (1) Step 1 Approved by alice",
            "Actions not sent 1 (1 denied or held back)");
    assertThat(report(outcome)).content(UTF_8).doesNotContain("badge calm");
  }

  @Test
  void writesThatDifferOnlyInTheirQueryAndEndAlikeShareARow() throws IOException {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.reserve("PUT", "https://app.test/w?1", 7).ended(OptionalInt.of(204));
          traffic.reserve("PUT", "https://app.test/w?2", 7).ended(OptionalInt.of(500));
          traffic.reserve("POST", "https://app.test/w?3", 7).ended(OptionalInt.of(204));
          traffic.reserve("PUT", "https://app.test/w?4", 7).ended(OptionalInt.of(204));
          return seen;
        };

    assertThat(text(rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE)))
        .contains(
            "Writes (4) When What Outcome Step 1 PUT https://app.test/w 2 writes, in full"
                + " Step 1 PUT https://app.test/w?1 Step 1 PUT https://app.test/w?4 The site answered 204"
                + " Step 1 PUT https://app.test/w?2 The site answered 500, an error"
                + " Step 1 POST https://app.test/w?3 The site answered 204 Result");
  }

  @Test
  void aRunThatReachedALimitSaysSoAndAsksForNoReconciliation() throws IOException {
    Outcome outcome = rig.run(Rig.task().maxTurns(1), Rig.act(Rig.CLICK), Rig.DONE);

    assertThat(text(outcome))
        .containsSubsequence(
            "Stopped to stay under a limit", "Why it ended It stopped to stay", "a higher limit")
        .doesNotContain("successor reconcile", "worst case");
    assertThat(rig.run(Rig.task().maxTurns(2), Rig.act(Rig.CLICK), Rig.DONE).error()).isEmpty();
  }

  @Test
  void aSpentCapIsCalledAWorstCaseAndStillHoldsItsTask() throws IOException {
    Outcome outcome = rig.run(Rig.task(), capped("0.000001"), ScriptedSupplier.of(Rig.DONE));

    assertThat(text(outcome))
        .containsSubsequence(
            "Stopped to stay under a limit",
            "The next call was not made, and its figure here is a worst case",
            "only if you want to run it again",
            "successor reconcile");
    Rig.assertFails(
        ErrorCode.PERMIT_IN_USE,
        () -> rig.run(Rig.task(), capped("5"), ScriptedSupplier.of(Rig.DONE)));
  }

  private static RunOptions.Builder capped(String dollars) {
    return RunOptions.builder().price(Price.parse("1, 1, 1, 1")).maxCost(new BigDecimal(dollars));
  }

  @Test
  void notesKeepTheirPlaceholdersAndLoseWhatWasMeantForTheModel() throws IOException {
    List<Note> notes =
        List.of(
            Note.of(Note.Kind.SECRET_REFUSED, "{{secret:bank}} was not typed"),
            Note.of(
                Note.Kind.DIALOG_OPEN,
                "A dialog (confirm) is open. ENTER accepts and ESC dismisses. It says: Sure?"));
    rig.computer.afterAction = (action, seen, traffic) -> seen.toBuilder().notes(notes).build();

    assertThat(text(rig.run(Rig.task(), Rig.act(Rig.CLICK), Rig.DONE)))
        .contains("{{secret:bank}} was not typed", "A dialog (confirm) is open. It says: Sure?")
        .doesNotContain("{{!", "ESC");
  }

  @Test
  void anUploadHasItsFilesNameAndSize() throws IOException {
    var sales = LentFile.of("sales", Files.writeString(folder.resolve("sales.csv"), "1,2"));
    List<Note> given = List.of(Note.of(Note.Kind.UPLOADED, "The page was given " + sales));
    rig.computer.afterAction = (action, seen, traffic) -> seen.toBuilder().notes(given).build();

    Outcome outcome =
        rig.run(
            Rig.webTask(),
            rig.withSite().file(sales),
            ScriptedSupplier.of(Rig.act(Action.upload(5, 5, "sales")), Rig.DONE));

    assertThat(text(outcome))
        .containsSubsequence("Files (1)", "sales.csv", "3 bytes", "Result finished");
  }

  @Test
  void aPrunedFolderSaysWhatWasLeftAndNamesItsPack() throws IOException {
    Outcome outcome = rig.run(Rig.task(), Rig.DONE);
    Path packs = folder.resolve("packs");

    rig.successor.pruning(Duration.ZERO).packingInto(packs).run();

    assertThat(outcome.folder().resolve("pruned.txt"))
        .content(UTF_8)
        .contains("any downloads", packs.resolve(outcome.runId() + ".zip").toString());
  }

  private Verification verify(Outcome outcome) {
    return Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
  }

  private void assertRefused(Outcome outcome, String why) {
    Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verify(outcome)).hasMessageContaining(why);
  }

  private static Path report(Outcome outcome) {
    return outcome.folder().resolve("report.html");
  }

  private static String text(Outcome outcome) throws IOException {
    return text(report(outcome));
  }

  private static String text(Path report) throws IOException {
    return Files.readString(report)
        .replaceAll("(?s)<style>.*?</style>|<[^>]*>", " ")
        .replaceAll("\\s+", " ");
  }
}
