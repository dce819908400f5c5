package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Progress;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Sha256;
import dev.successor.spi.Advice;
import dev.successor.spi.Usage;
import dev.successor.testkit.InMemoryJournal;
import dev.successor.testkit.ScriptedSupplier;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SupplierRunTest extends RiggedTest {
  @Test
  void completedRunEndsInReviewWithItsClaimUnverified() {
    Outcome outcome = rig.run(task(), act(CLICK, Action.type("marée")), DONE);

    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(outcome.claim()).contains("finished");
    assertThat(outcome.visibleText()).contains("marée");
    assertThat(outcome.turnsReserved()).isEqualTo(2);
    assertThat(outcome.toJson().bool("verified")).isFalse();
    assertThat(outcome.toJson().string("cleanup")).isEqualTo("VERIFIED");
    assertThat(outcome.toJson().objects("events").get(0))
        .hasToString(
            "{\"action\":{\"button\":\"left\",\"type\":\"click\",\"x\":10,\"y\":20},"
                + "\"status\":\"observed\",\"turn\":0}");
    assertThat(rig.computer.allGone()).isTrue();
    assertThat(rig.successor.show(outcome.runId()).toJson()).isEqualTo(outcome.toJson());
    rig.assertSigned(outcome);
  }

  @Test
  void receiptHasTheHashOfEveryFileThatItNames() throws IOException {
    Outcome outcome = rig.run(task(), act(CLICK), DONE);
    JsonObject receipt = outcome.toJson();
    Path output = outcome.folder();

    assertThat(hash(output, "task.json")).isEqualTo(receipt.string("task_sha256"));
    assertThat(hash(output, "manifest.json")).isEqualTo(receipt.string("worker_sha256"));
    assertThat(hash(output, "events.jsonl")).isEqualTo(receipt.string("events_sha256"));
    assertThat(hash(output, "visible-text.txt")).isEqualTo(receipt.string("observed_text_sha256"));
    assertThat(receipt.objects("screenshots"))
        .hasSize(2)
        .allSatisfy(
            shot -> assertThat(hash(output, shot.string("file"))).isEqualTo(shot.string("sha256")));
    assertThat(output.resolve("receipt.json")).hasBinaryContent(CanonicalJson.bytes(receipt));
    assertThat(Files.readString(output.resolve("source-key.txt")))
        .isEqualTo(rig.successor.publicKey() + "\n");
  }

  @Test
  void homeAndOutputAreTheOwnersAlone() throws IOException {
    Outcome outcome = rig.run(task(), act(CLICK), DONE);

    try (Stream<Path> paths = Files.walk(outcome.folder().getParent())) {
      assertThat(paths)
          .hasSizeGreaterThan(10)
          .allSatisfy(
              path ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                      .as("%s", path)
                      .endsWith("------"));
    }
  }

  @Test
  void everyCallAndActionIsInTheJournalBeforeItHappens() {
    List<JsonObject> during = new ArrayList<>();
    Runnable look =
        () -> during.add(rig.successor.show(rig.successor.list(1).get(0).runId()).toJson());
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          look.run();
          return seen;
        };

    rig.run(
        task(),
        RunOptions.builder(),
        CallbackSupplier.of(
            turn -> {
              look.run();
              return turn.results().isEmpty() ? act(CLICK) : DONE;
            }));

    assertThat(during)
        .extracting(record -> record.string("pending"))
        .containsExactly("provider", "action", "provider");
    assertThat(during.get(0).objects("provider_usage")).hasSize(1);
    assertThat(during.get(1).objects("events").get(0).string("status")).isEqualTo("reserved");
  }

  @Test
  void usageIsTheProvidersWordOrUnknown() {
    Outcome outcome = rig.run(task(), act(CLICK).withUsage(Usage.of(5, 20, 100, 7)), DONE);

    assertThat(outcome.toJson().objects("provider_usage"))
        .extracting(JsonObject::toString)
        .containsExactly(
            "{\"attempt\":1,\"cost\":null,\"status\":\"PROVIDER_REPORTED\","
                + "\"tokens\":{\"input_tokens\":125,\"output_tokens\":7,\"total_tokens\":132}}",
            "{\"attempt\":2,\"cost\":null,\"status\":\"UNKNOWN\"}");
    assertThat(Rig.events(outcome, "turn_answered").get(0).object("usage").integer("cache_write"))
        .isEqualTo(100);
  }

  @Test
  void completionNeedsATurnOfItsOwn() {
    Outcome outcome = rig.run(task().maxTurns(2), act(CLICK), act(), DONE);

    assertThat(outcome.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(outcome.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(outcome.turnsReserved()).isEqualTo(2);
    assertThat(outcome.folder().resolve("visible-text.txt")).doesNotExist();
    rig.assertSigned(outcome);
  }

  @Test
  void callIsMadeOnlyIfItsBoundFitsAndUnknownUsageIsChargedTheBound() {
    var supplier =
        ScriptedSupplier.of(act(CLICK).withUsage(Usage.of(300, 0, 0, 100)), act(CLICK), DONE);

    Outcome outcome = rig.run(Rig.webTask().maxTokens(2399), rig.withSite(), supplier);

    assertThat(supplier.turns()).hasSize(2);
    assertThat(outcome.errorMessage().orElseThrow())
        .contains("may use 1000 tokens, and 999 are left");
    assertThat(rig.run(Rig.webTask().maxTokens(2400), rig.withSite(), supplier).state())
        .isEqualTo(RunState.REVIEW);
  }

  @Test
  void deadlineEndsTheRunBeforeItsNextAction() {
    var now = new AtomicReference<>(Instant.parse("2027-01-01T00:00:00Z"));
    try (var timed = new Rig(folder, builder -> builder.clock(now::get))) {
      timed.computer.afterAction =
          (action, seen, traffic) -> {
            now.set(now.get().plusSeconds(180));
            return seen;
          };

      Outcome outcome = timed.run(task(), act(CLICK, CLICK), DONE);

      assertThat(outcome.error()).contains(ErrorCode.DEADLINE_PASSED);
      assertThat(timed.computer.performed()).hasSize(1);
      assertThat(outcome.toJson().string("ended_at")).isEqualTo("2027-01-01T00:03:00.000Z");
    }
  }

  @Test
  void safetyCheckAndProviderErrorEndTheRunWithTheirReason() {
    Outcome checked = rig.run(task(), Advice.review("safety check: odd page"), DONE);
    Outcome failed = rig.run(task().maxTurns(3), Advice.failed("HTTP 429: slow down"), DONE);

    assertThat(checked.error()).contains(ErrorCode.NEEDS_REVIEW);
    assertThat(failed.error()).contains(ErrorCode.PROVIDER_FAILED);
    assertThat(failed.errorMessage()).contains("HTTP 429: slow down");
    assertThat(failed.turnsReserved()).isEqualTo(1);
  }

  @Test
  void foreignExceptionIsRecordedByItsClassAlone() {
    Outcome outcome =
        rig.run(
            task(),
            RunOptions.builder(),
            CallbackSupplier.of(
                turn -> {
                  throw new IllegalArgumentException("bad header: Bearer sk-private");
                }));

    assertThat(outcome.errorMessage())
        .contains("the supplier failed with java.lang.IllegalArgumentException");
    assertThat(outcome.toJson().string("pending")).isEqualTo("provider");
  }

  @Test
  void crashLeavesItsActionReservedAndRunsNoOther() {
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "the renderer crashed");
        };

    Outcome outcome = rig.run(task(), act(CLICK, CLICK), DONE);

    assertThat(outcome.error()).contains(ErrorCode.COMPUTER_FAILED);
    assertThat(outcome.toJson().objects("events"))
        .singleElement()
        .returns("reserved", event -> event.string("status"));
    assertThat(rig.computer.performed()).hasSize(1);
    assertThat(rig.computer.allGone()).isTrue();
  }

  @Test
  void unverifiedRemovalQuarantinesEvenACompletedRun() {
    rig.computer.onRemove =
        () -> {
          throw new SuccessorException(ErrorCode.CLEANUP_FAILED, "the engine is silent");
        };

    Outcome outcome = rig.run(task(), DONE);

    assertThat(outcome.state()).isEqualTo(RunState.QUARANTINED);
    assertThat(outcome.toJson().string("cleanup")).isEqualTo("FAILED");
    assertThat(rig.successor.stop(outcome.runId()).state()).isEqualTo(RunState.QUARANTINED);
    Rig.assertFails(
            ErrorCode.CONFLICT,
            () -> rig.successor.reconcile(outcome.runId(), outcome.digest(), "looked"))
        .hasMessageContaining("quarantined");
    rig.assertSigned(outcome);
  }

  @Test
  void listenerHearsEachStepAndCannotFailTheRun() {
    List<Progress> heard = new ArrayList<>();
    RunOptions.Builder options =
        RunOptions.builder()
            .listener(
                progress -> {
                  heard.add(progress);
                  throw new IllegalStateException("a faulty listener");
                });

    Outcome outcome =
        rig.run(task(), options, ScriptedSupplier.of(act(Action.type("private")), DONE));

    assertThat(outcome.state()).isEqualTo(RunState.REVIEW);
    assertThat(heard)
        .extracting(progress -> progress.kind().name())
        .containsExactly("STARTED", "OBSERVED", "ASKING", "ACTING", "OBSERVED", "ASKING", "ENDED");
    assertThat(heard.get(4).screenshot()).contains(outcome.folder().resolve("screen-001.png"));
    assertThat(heard.toString()).doesNotContain("private");
  }

  @Test
  void receiptNamesEveryDoubleAndSaysWhenNobodyApproved() {
    try (var doubled =
        new Rig(
            folder,
            builder ->
                builder.journal(InMemoryJournal.create()).signer(ThrowawaySigner.create()))) {
      Outcome unattended = doubled.open(task()).complete("nothing to do");
      Outcome approved = rig.run(task(), DONE);

      assertThat(unattended.toJson().strings("test_doubles"))
          .containsExactly("actuator", "journal", "signer");
      assertThat(unattended.toJson().bool("unattended")).isTrue();
      assertThat(approved.toJson().strings("test_doubles")).containsExactly("actuator", "supplier");
      assertThat(approved.toJson().bool("unattended")).isFalse();
      doubled.assertSigned(unattended);
    }
  }

  private static String hash(Path output, String name) throws IOException {
    return Sha256.of(Files.readAllBytes(output.resolve(name)));
  }
}
