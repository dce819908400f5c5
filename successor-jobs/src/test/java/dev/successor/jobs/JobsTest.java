package dev.successor.jobs;

import static dev.successor.api.ErrorCode.CONFLICT;
import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.api.ErrorCode.PERMIT_MISMATCH;
import static dev.successor.jobs.Samples.SPEC;
import static dev.successor.jobs.Samples.assertFails;
import static dev.successor.jobs.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.api.Progress;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.chain.StubMarket;
import dev.successor.testkit.ScriptedProvider;
import dev.successor.testkit.ThrowawaySigner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
  private static final Executor NEW_THREAD = work -> new Thread(work).start();

  @AutoClose private Office office;
  private Jobs jobs;

  @BeforeEach
  void open(@TempDir Path home) {
    office = new Office(home);
    jobs = office.jobs;
  }

  @Test
  void admittingAndPreparingStartNothingAndCanBeRepeated() {
    Binding admitted = office.admit();

    assertThat(office.admit().toJson()).isEqualTo(admitted.toJson());
    assertThat(jobs.prepare(admitted.id()).permit())
        .isEqualTo(jobs.prepare(admitted.id()).permit());
    assertThat(jobs.show(admitted.id()).revision()).isEqualTo(1);
    assertThat(office.model.requests()).isEmpty();
    assertThat(office.computer.opened).hasValue(0);
  }

  @Test
  void nothingIsAdmittedWhilePaused() {
    office.successor.pause();

    assertFails(ErrorCode.PAUSED, office::admit);
  }

  @Test
  void everyOutputStatesTheThreeLevelsAndApprovesNothing() {
    JsonObject prepared = jobs.prepare(office.admit().id()).toJson();
    Binding approved = office.approve();
    JsonObject exported = jobs.export(approved.id()).toJson();

    assertThat(List.of(prepared, approved.toJson(), exported, jobs.status()))
        .allSatisfy(
            output -> {
              assertThat(output.objects("evidence_levels")).hasSize(3);
              assertThat(output.bool("productionApproved")).isFalse();
              assertThat(output.bool("settlementApproved")).isFalse();
            });
    assertThat(exported.objects("evidence_levels"))
        .map(level -> level.string("status"))
        .containsExactly("scripted", "not_shown", "not_commissioned");
    assertThat(approved.run().orElseThrow().toJson().strings("test_doubles")).contains("supplier");
  }

  @Test
  void permitIsForOneProfileAndOneAttempt() {
    String id = office.admit().id();
    Permit permit = jobs.prepare(id).permit();

    office.install(Office.EXECUTOR, with(office.executor(), "key_env", "SUCCESSOR_TEST_OTHER"));
    assertFails(PERMIT_MISMATCH, () -> jobs.execute(id, permit));
    office.install(Office.EXECUTOR, office.executor());
    assertThat(jobs.execute(id, permit).state()).isEqualTo(State.REVIEW);
    assertFails(CONFLICT, () -> jobs.execute(id, permit));
    jobs.reconcile(id, jobs.stop(id).revision(), "Withdrawn.");
    assertFails(PERMIT_MISMATCH, () -> jobs.execute(id, permit));
    assertThat(office.model.requests()).hasSize(1);
  }

  @Test
  void ofManyWhoExecuteAtOnceOneRuns() {
    String id = office.admit().id();
    Permit permit = jobs.prepare(id).permit();

    List<CompletableFuture<Binding>> racers =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(() -> jobs.execute(id, permit), NEW_THREAD))
            .limit(4)
            .toList();

    assertThat(racers.stream().map(racer -> racer.handle((won, lost) -> won != null).join()))
        .containsOnlyOnce(true);
    assertThat(office.computer.opened).hasValue(1);
    assertThat(jobs.show(id).state()).isEqualTo(State.REVIEW);
  }

  @Test
  void refusalBeforeTheRunSpendsNothing() {
    String id = office.admit().id();
    Permit permit = jobs.prepare(id).permit();

    office.computer.missing = true;
    assertFails(ErrorCode.IMAGE_MISSING, () -> jobs.execute(id, permit));
    office.computer.missing = false;
    assertThat(jobs.execute(id, permit).state()).isEqualTo(State.REVIEW);
  }

  @Test
  void policyIsStrict() {
    office.script(ScriptedProvider.builder().act(Action.keypress("PAGEDOWN")).done("Done."));

    assertThat(office.execute().error()).contains(ErrorCode.ACTION_REFUSED);
  }

  @Test
  void visionJsonProfileRunsToo() {
    office.install(Office.EXECUTOR, with(office.executor(), "provider", "vision-json"));

    assertThat(office.execute().state()).isEqualTo(State.REVIEW);
    assertThat(office.model.requests().get(0).path()).isEqualTo("/v1/chat/completions");
  }

  @Test
  void chainIsCheckedAgainToPrepareAndExecute() {
    String id = office.admit().id();
    Permit permit = jobs.prepare(id).permit();

    office.market.reorganize();

    assertFails(CONFLICT, () -> jobs.prepare(id)).hasMessageContaining("assignment_block_hash");
    assertFails(CONFLICT, () -> jobs.execute(id, permit));
    assertFails(CONFLICT, office::admit);
    assertThat(office.computer.opened).hasValue(0);
  }

  @Test
  void bindingKeepsToTheMarketProfileThatAdmittedIt() {
    String id = office.admit().id();

    office.install(Office.MARKET, with(office.market.profile(), "source_commit", "f".repeat(40)));

    assertFails(CONFLICT, () -> jobs.prepare(id)).hasMessageContaining("restore");
  }

  @Test
  void wrongLimitIsRejectedWhateverTheModelClaims() {
    JsonObject wrong = with(SPEC.comparison(), "maxDeliveryDays", 1);
    office.computer.text = Samples.showing(wrong);

    Binding ended = office.execute();

    assertThat(ended.state()).isEqualTo(State.INTERRUPTED);
    assertThat(ended.resultHash()).isEmpty();
    assertThat(ended.toJson().object("observed_comparison")).isEqualTo(wrong);
    assertFails(CONFLICT, () -> jobs.approve(ended.id(), ended.revision(), "0".repeat(64), "Ok"));
    assertFails(CONFLICT, () -> jobs.export(ended.id()));
  }

  @Test
  void reviewNeedsExactlyWhatWasInspectedAndIsFinal() {
    Binding done = office.execute();
    String id = done.id();
    String hash = done.resultHash().orElseThrow();

    assertFails(CONFLICT, () -> jobs.export(id));
    assertFails(CONFLICT, () -> jobs.approve(id, done.revision() - 1, hash, "Ok"));
    assertFails(CONFLICT, () -> jobs.approve(id, done.revision(), "0".repeat(64), "Ok"));
    assertFails(INVALID_INPUT, () -> jobs.approve(id, done.revision(), hash, " \u00a0\n"));
    assertFails(INVALID_INPUT, () -> jobs.approve(id, done.revision(), hash, "x".repeat(2001)));
    Binding rejected = jobs.reject(id, done.revision(), hash, "Not what we need.");
    assertFails(CONFLICT, () -> jobs.approve(id, rejected.revision(), hash, "Ok"));
    assertFails(CONFLICT, () -> jobs.reconcile(id, rejected.revision(), "Again"));
    assertFails(CONFLICT, () -> jobs.stop(id));
    assertFails(CONFLICT, () -> jobs.export(id));
  }

  @Test
  void exportIsRepeatableUntilTheChainHoldsAnotherResult() {
    String id = office.approve().id();
    Delivery first = jobs.export(id);

    office.market.setJob(3, first.resultHash());
    assertThat(jobs.export(id).artifact()).isEqualTo(first.artifact());
    office.market.setJob(3, StubMarket.TRANSACTION);
    assertFails(CONFLICT, () -> jobs.export(id)).hasMessageContaining("another result");
    office.market.setJob(7, StubMarket.ZERO);
    assertFails(CONFLICT, () -> jobs.export(id));
  }

  @Test
  void stopWorksFromAnotherInstanceWithNoValidProfile() {
    office.script(ScriptedProvider.builder().act(Action.click(1, 1)).done("Done."));

    Binding ended =
        office.execute(
            Progress.Kind.ACTING,
            id -> {
              office.install(Office.MARKET, "broken");
              office.install(Office.EXECUTOR, "broken");
              try (Successor other = Successor.builder().home(office.home).build()) {
                Jobs.of(other).stop(id);
              }
            });

    assertThat(ended.state()).isEqualTo(State.STOPPED);
    assertThat(ended.run().orElseThrow().state()).isEqualTo(RunState.STOPPED);
    assertThat(office.model.requests()).hasSize(1);
    assertThat(jobs.status().objects("records")).hasSize(1);
    assertThat(jobs.status().object("profile_problems").names()).hasSize(2);
    assertFails(INVALID_INPUT, office::admit).hasMessageContaining(Office.MARKET);
  }

  @Test
  void stopWhileTheChainIsBeingCheckedStartsNoContainer() {
    String id = office.admit().id();
    Permit permit = jobs.prepare(id).permit();
    office.market.compute(
        "eth_chainId",
        () -> {
          jobs.stop(id);
          return "0x539";
        });

    assertFails(CONFLICT, () -> jobs.execute(id, permit)).hasMessageContaining("nothing ran");
    assertThat(office.computer.opened).hasValue(0);
    assertThat(office.model.requests()).isEmpty();
  }

  @Test
  void attemptThatHasNotEndedCannotBeReconciled() {
    List<String> refusals = new CopyOnWriteArrayList<>();

    office.execute(
        Progress.Kind.OBSERVED,
        id -> {
          try {
            jobs.reconcile(id, jobs.stop(id).revision(), "Too soon.");
          } catch (SuccessorException e) {
            refusals.add(e.getMessage());
          }
        });

    assertThat(refusals).singleElement().asString().contains("has not ended");
  }

  @Test
  void quarantineOutranksAStopAndOnlyRecoveryLeadsOut() {
    office.computer.stuck = true;
    Binding ended = office.execute(Progress.Kind.OBSERVED, jobs::stop);
    String id = ended.id();

    assertThat(ended.state()).isEqualTo(State.QUARANTINED);
    assertFails(CONFLICT, () -> jobs.reconcile(id, ended.revision(), "It is surely gone."));
    assertFails(CONFLICT, () -> jobs.stop(id)).hasMessageContaining("recover run");

    office.computer.stuck = false;
    office.successor.recover(ended.run().orElseThrow().runId());
    assertFails(CONFLICT, () -> jobs.reconcile(id, ended.revision(), "It is gone."));
    assertThat(jobs.reconcile(id, jobs.stop(id).revision(), "Recovered.").state())
        .isEqualTo(State.ADMITTED);
  }

  @Test
  void recoveryAloneLeadsOutOfQuarantineOnceTheContainerIsGone() {
    office.computer.stuck = true;
    String id = office.execute().id();
    assertThat(jobs.status().objects("records").get(0).bool("needs_recovery")).isTrue();
    assertFails(ErrorCode.CLEANUP_FAILED, () -> jobs.recover(id));

    office.computer.stuck = false;
    Binding recovered = jobs.recover(id);

    assertThat(recovered.state()).isEqualTo(State.INTERRUPTED);
    assertThat(recovered.needsRecovery()).isFalse();
    assertFails(CONFLICT, () -> jobs.recover(id));
    assertThat(jobs.reconcile(id, recovered.revision(), "Gone.").state()).isEqualTo(State.ADMITTED);
    assertFails(CONFLICT, () -> jobs.recover(id));
  }

  @Test
  void resultOfAProcessThatDiedJustAfterItsRunIsRecoveredForReview() {
    Binding done = office.execute();
    var bindings = new Bindings(office.successor);
    Revision running = bindings.signed(done.id(), done.revision() - 1);
    bindings.change(bindings.own(done.id()), "execute", running.document().toBuilder());

    assertThat(jobs.recover(done.id()).resultHash()).isPresent().isEqualTo(done.resultHash());
  }

  @Test
  void stopThatWasMeantForTheRunKeepsItsResult() {
    Binding done = office.execute();

    assertThat(jobs.stop(done.id(), true).toJson()).isEqualTo(done.toJson());
    JsonObject withdrawn = jobs.stop(done.id()).toJson();

    assertThat(withdrawn.bool("withdrawn")).isTrue();
    assertThat(withdrawn.string("error_message")).contains("withdrew the result");
  }

  @Test
  void reconciledAttemptIsStillShownAtItsRevision() {
    office.computer.text = "Nothing yet";
    Binding failed = office.execute();
    String id = failed.id();
    byte[] picture = jobs.screenshot(id, 0);

    Binding again = jobs.reconcile(id, failed.revision(), "Seen.");

    assertThat(jobs.show(id, failed.revision()).toJson()).isEqualTo(failed.toJson());
    assertThat(jobs.screenshot(id, failed.revision(), 0)).isEqualTo(picture);
    assertThat(jobs.show(id, failed.revision() - 1).needsRecovery()).isFalse();
    assertFails(ErrorCode.NOT_FOUND, () -> jobs.show(id, 0));
    assertFails(ErrorCode.NOT_FOUND, () -> jobs.show(id, again.revision() + 1));
  }

  @Test
  void exportLeavesItsHashOnShowAndTheRevisionAsItWas() {
    Binding approved = office.approve();
    assertThat(approved.toJson().has("export")).isFalse();

    Delivery delivery = jobs.export(approved.id());

    Binding shown = jobs.show(approved.id());
    assertThat(shown.toJson().object("export").string("result_hash"))
        .isEqualTo(delivery.resultHash());
    assertThat(shown.revision()).isEqualTo(approved.revision());
  }

  @Test
  void seventeenthReconciliationIsRefused() {
    office.computer.text = "Nothing yet";
    for (int count = 1; count <= 16; count++) {
      Binding failed = office.execute();
      JsonObject again = jobs.reconcile(failed.id(), failed.revision(), "Seen.").toJson();
      assertThat(again.objects("reconciliations")).hasSize(count);
      assertThat(again.has("permission")).isFalse();
    }

    Binding last = office.execute();

    assertFails(CONFLICT, () -> jobs.reconcile(last.id(), last.revision(), "Seen."))
        .hasMessageContaining("16");
    assertFails(CONFLICT, () -> jobs.prepare(last.id()));
  }

  @Test
  void screenshotIsServedDuringTheRunAndOnlyAsRecorded() throws IOException {
    List<byte[]> seen = new CopyOnWriteArrayList<>();
    Binding done = office.execute(Progress.Kind.OBSERVED, id -> seen.add(jobs.screenshot(id, 0)));
    Path file = Path.of(done.toJson().string("output_directory"), "screen-000.png");

    assertThat(file).hasBinaryContent(seen.get(0));
    assertFails(ErrorCode.NOT_FOUND, () -> jobs.screenshot(done.id(), 1));
    Files.writeString(file, "another picture");
    assertFails(ErrorCode.VERIFICATION_FAILED, () -> jobs.screenshot(done.id(), 0));
  }

  @Test
  void approvalUnderAnotherKeyIsNotSignedAgain() {
    String id = office.approve().id();

    try (Successor other =
        Successor.builder().home(office.home).signer(ThrowawaySigner.create()).build()) {
      assertThat(Jobs.of(other).show(id).state()).isEqualTo(State.APPROVED);
      assertFails(ErrorCode.VERIFICATION_FAILED, () -> Jobs.of(other).export(id));
    }
  }

  @Test
  void keyPastedIntoTheProfileIsNotEchoed() {
    String id = office.admit().id();
    office.install(Office.EXECUTOR, with(office.executor(), "key_env", "sk-sesame"));

    assertFails(INVALID_INPUT, () -> jobs.prepare(id))
        .hasMessageContaining("key_env")
        .hasMessageNotContaining("sesame");
  }
}
