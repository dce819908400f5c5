package dev.successor.examples.jobs;

import static dev.successor.examples.visitor.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import dev.successor.jobs.Binding;
import dev.successor.jobs.Delivery;
import dev.successor.jobs.Jobs;
import dev.successor.jobs.PreparedAttempt;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A real node and a real container. The registry is a fixture, and the model is a script. */
@NeedsLaboratory
class EndToEndTest extends OnLaboratory {
  @AutoClose private Successor successor;
  private Jobs jobs;

  @BeforeEach
  void openHome() {
    successor = Successor.builder().home(home).build();
    jobs = Jobs.of(successor);
  }

  @Test
  void commandsTakeAnAssignmentToASubmittedHash() throws Exception {
    Job job = laboratory.assign(Manner.CAREFUL);
    Path artifact = home.resolve("artifact.json");

    String id =
        type(
                "admit",
                "--spec=" + job.spec(),
                "--job-id=" + job.id(),
                "--worker=" + job.worker(),
                "--assignment-tx=" + job.assignmentTx())
            .string("binding");
    String permit = type("prepare", "--binding", id).string("permit");
    JsonObject done = type("execute", "--binding", id, "--permit", permit);
    type(
        "review",
        "--binding=" + id,
        "--revision=" + done.integer("revision"),
        "--result-hash=" + done.string("result_hash"),
        "--decision=approve",
        "--note=The totals are right.");
    String hash = type("export", "--binding", id, "--output", artifact).string("result_hash");
    JsonObject verified = type("verify", artifact, "--source-key", successor.publicKey());
    laboratory.market.submit(job.id(), hash);

    assertThat(laboratory.market.resultOf(job.id())).isEqualTo(verified.string("result_hash"));
    assertThat(done.object("observed_comparison").string("recommendedSupplier"))
        .isEqualTo("Larch Packing");
    assertThat(verified.objects("evidence_levels"))
        .map(level -> level.string("status"))
        .containsExactly("scripted", "inspected", "not_commissioned");
    assertThat(artifact).hasBinaryContent(jobs.export(id).artifact());
  }

  @Test
  void wrongLimitLeavesTheJobWithoutAResult() throws Exception {
    Job job = laboratory.assign(Manner.CARELESS);
    String id = admit(job);

    JsonObject ended = finish(startExecuting(id), 5);

    assertThat(ended.string("state")).isEqualTo("interrupted");
    assertThat(ended.string("error_message")).contains("compared with maxDeliveryDays 1,");
    assertThatThrownBy(() -> jobs.export(id)).hasMessageContaining("must be approved");
    assertThat(laboratory.market.resultOf(job.id())).matches("0x0{64}");
  }

  @Test
  void signalStopsTheAttemptAndItsRecordIsKept() throws Exception {
    String id = admit(laboratory.assign(Manner.STUCK));
    Process execution = startExecuting(id);
    awaitSecondTurn(id);

    signal(execution);

    JsonObject ended = finish(execution, 4);
    assertThat(ended.string("state")).isEqualTo("stopped");
    String revision = "--revision=" + ended.integer("revision");
    assertThat(
            type("reconcile", "--binding", id, revision, "--confirm", "--note=Seen.")
                .string("state"))
        .isEqualTo("admitted");
  }

  @Test
  void killedAttemptMustBeRecoveredBeforeItIsReconciled() throws Exception {
    String id = admit(laboratory.assign(Manner.STUCK));
    Process execution = startExecuting(id);
    awaitSecondTurn(id);

    execution.destroyForcibly().waitFor();

    JsonObject stopped = type("stop", "--binding", id);
    long revision = stopped.integer("revision");
    assertThat(stopped.bool("needs_recovery")).isTrue();
    assertThatThrownBy(() -> jobs.reconcile(id, revision, "Seen.")).hasMessageContaining("recover");
    finish(start("recover", stopped.string("run_id")), 0);
    assertThat(jobs.reconcile(id, revision, "Seen.").state()).isEqualTo(Binding.State.ADMITTED);
  }

  @Test
  void oneCommandRecoversAKilledAttempt() throws Exception {
    String id = admit(laboratory.assign(Manner.STUCK));
    Process execution = startExecuting(id);
    awaitSecondTurn(id);
    assertThat(jobs.show(id).needsRecovery()).isFalse();
    assertThatThrownBy(() -> jobs.recover(id)).hasMessageContaining("to end a live one, stop it");

    execution.destroyForcibly().waitFor();
    assertThat(jobs.show(id).needsRecovery()).isTrue();
    JsonObject recovered = type("recover", "--binding", id);

    assertThat(recovered.string("error")).isEqualTo("owner_lost");
    long revision = recovered.integer("revision");
    jobs.reconcile(id, revision, "Seen.");
    assertThat(type("show", "--binding", id, "--revision", revision).object("run"))
        .isEqualTo(recovered.object("run"));
  }

  @Test
  void registryWithoutModulesIsTheWrongVersion() throws Exception {
    Job job = laboratory.assign(Manner.CAREFUL);
    String registry =
        laboratory.market.profile().object("contracts").object("registry").string("address");
    String code = laboratory.node.ask("eth_getCode", registry, "latest").string("result");
    try {
      // With another selector in its place, the registry has no implementationModules().
      laboratory.node.ask("anvil_setCode", registry, code.replace("22d20086", "22d20085"));
      laboratory.node.ask("anvil_mine", 2);
      laboratory.equip(home);

      assertThatThrownBy(() -> admit(job))
          .hasMessageContaining("wrong version: it has no implementationModules()");
    } finally {
      laboratory.node.ask("anvil_setCode", registry, code);
      laboratory.node.ask("anvil_mine", 2);
    }
  }

  @Test
  void deadlineThatHasPassedSinceTheConfirmedBlockStartsNothing() throws Exception {
    String id = admit(laboratory.assign(Manner.CAREFUL));
    Permit permit = jobs.prepare(id).permit();

    laboratory.node.ask("evm_increaseTime", Duration.ofDays(31).toSeconds());
    laboratory.node.ask("evm_mine");

    assertThatThrownBy(() -> jobs.execute(id, permit)).hasMessageContaining("deadline has passed");
    assertThat(successor.list(1)).isEmpty();
  }

  @Test
  void assignmentThatAReorganizationUndoesCannotBePrepared() throws Exception {
    String before = laboratory.node.ask("evm_snapshot").string("result");
    Job job = laboratory.assign(Manner.CAREFUL);
    String id = admit(job);

    laboratory.node.ask("evm_revert", before);
    assertThatThrownBy(() -> jobs.prepare(id)).hasMessageContaining("there is no job " + job.id());

    laboratory.node.ask("evm_mine");
    laboratory.market.assign(job.spec());
    assertThatThrownBy(() -> jobs.prepare(id))
        .hasMessageMatching(".*(no transaction|another assignment_block_hash).*");
  }

  @Test
  void pageAgreesWithTheReviewerOnTheLargestAndOddestSpec() throws Exception {
    Job job = laboratory.market.assign(largestSpec());

    Delivery delivery =
        EmbeddedJob.deliver(successor, job, PreparedAttempt::permit, done -> "Right.");

    assertThat(delivery.summary().object("comparison").string("recommendedSupplier"))
        .isEqualTo("B  b ");
  }

  private String admit(Job job) {
    return jobs.admit(job.spec(), job.id(), job.worker(), job.assignmentTx()).id();
  }

  private Process startExecuting(String id) throws Exception {
    return start("jobs", "execute", "--binding", id, "--permit", jobs.prepare(id).permit());
  }

  private void awaitSecondTurn(String id) throws Exception {
    await("turn 2", () -> jobs.show(id).run().filter(run -> run.turnsReserved() == 2).isPresent());
  }

  private JsonObject type(Object... arguments) throws Exception {
    var words = new Object[arguments.length + 1];
    words[0] = "jobs";
    System.arraycopy(arguments, 0, words, 1, arguments.length);
    return finish(start(words), 0);
  }
}
