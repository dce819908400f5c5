package dev.successor;

import static dev.successor.Rig.DONE;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ActionPolicy;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.RunState;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PermitTest extends RiggedTest {
  @Test
  void preparingCallsNothingAndWritesNothing() {
    var supplier = ScriptedSupplier.of(DONE);
    rig.computer.onAllocate =
        () -> {
          throw new AssertionError("the engine was asked");
        };

    Prepared prepared =
        rig.successor.prepare(task().build(), RunOptions.builder().supplier(supplier).build());

    assertThat(prepared.toJson().string("commitment")).isEqualTo(prepared.permit().toString());
    assertThat(supplier.briefings()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void permitForAnythingElseIsRefusedWithoutRevealingTheRightOne() {
    Prepared prepared = rig.successor.prepare(task().build());
    Permit other = rig.successor.prepare(task().maxActions(31).build()).permit();

    assertFails(
            ErrorCode.PERMIT_MISMATCH, () -> rig.successor.open(prepared, other, rig.newOutput()))
        .hasMessageNotContaining(prepared.permit().toString());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void permitOpensOneRunUntilThatIsReconciled() {
    Outcome first = rig.run(task(), DONE);

    assertFails(ErrorCode.PERMIT_IN_USE, () -> rig.run(task(), DONE))
        .hasMessageContainingAll(first.runId(), "--attempt ID");
    rig.successor.reconcile(first.runId(), first.digest(), "The box is filled.");
    Outcome second = rig.run(task(), DONE);

    assertThat(second.permit()).isEqualTo(first.permit());
    assertThat(rig.successor.show(first.runId()).toJson()).isEqualTo(first.toJson());
    assertFails(
        ErrorCode.CONFLICT, () -> rig.successor.reconcile(first.runId(), first.digest(), "again"));
    assertFails(ErrorCode.PERMIT_IN_USE, () -> rig.run(task(), DONE))
        .hasMessageContaining(second.runId());
  }

  @Test
  void newAttemptHasAPermitOfItsOwn() {
    Outcome first = rig.run(task(), DONE);

    Outcome second = rig.run(task(), RunOptions.builder().attempt("2"), ScriptedSupplier.of(DONE));

    assertThat(second.permit()).isNotEqualTo(first.permit());
    assertThat(second.toJson().string("execution_context")).hasSize(64);
  }

  @Test
  void changedManifestChangesThePermitButDoesNotReopenTheTask() {
    Permit before = rig.open(task()).complete("done").permit();
    rig.computer.identity =
        rig.computer.identity.withSettings(JsonObject.builder().put("flag", 2).build());

    assertThat(rig.successor.prepare(task().build()).permit()).isNotEqualTo(before);
    assertFails(ErrorCode.PERMIT_IN_USE, () -> rig.open(task()));
    assertFails(
        ErrorCode.PERMIT_IN_USE,
        () -> rig.open(task(), RunOptions.builder().policy(ActionPolicy.STRICT)));
  }

  @Test
  void reconcilingNeedsAnEndedRunItsCurrentDigestAndANote() {
    try (Session session = rig.open(task())) {
      String runId = session.runId();
      String early = rig.successor.show(runId).digest();
      assertFails(ErrorCode.CONFLICT, () -> rig.successor.reconcile(runId, early, "looked"))
          .hasMessageContaining("has not ended");

      String digest = session.complete("done").digest();

      assertFails(ErrorCode.CONFLICT, () -> rig.successor.reconcile(runId, early, "looked"))
          .hasMessageContaining("digest");
      assertFails(
          ErrorCode.INVALID_INPUT, () -> rig.successor.reconcile(runId, digest, " \u00a0\n"));
      assertFails(ErrorCode.PERMIT_IN_USE, () -> rig.open(task()));
    }
  }

  @Test
  void refusalBeforeTheStartSpendsNothingAndOverwritesNothing() throws IOException {
    Prepared prepared = rig.successor.prepare(task().build());
    Path taken = Files.createDirectory(folder.resolve("taken"));
    Path output = rig.newOutput();

    assertFails(ErrorCode.INVALID_INPUT, () -> rig.successor.openUnattended(prepared, taken))
        .hasMessageContaining("already exists");
    rig.computer.onAllocate =
        () -> {
          throw new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, "no engine");
        };
    assertFails(
        ErrorCode.COMPUTER_UNAVAILABLE, () -> rig.successor.openUnattended(prepared, output));
    rig.computer.onAllocate = () -> {};

    assertThat(taken).isEmptyDirectory();
    assertThat(rig.successor.openUnattended(prepared, output).complete("done").state())
        .isEqualTo(RunState.REVIEW);
  }

  @Test
  void permitBindsASitesOriginAndKindAndASecretsNameButNoPortOrValue() {
    Permit permit = webPermit(server(8080), "password", "hunter2");

    assertThat(webPermit(server(9090), "password", "another")).isEqualTo(permit);
    assertThat(webPermit(server(8080), "token", "hunter2")).isNotEqualTo(permit);
    assertThat(webPermit(Site.folder(Rig.ORIGIN, folder), "password", "hunter2"))
        .isNotEqualTo(permit);
  }

  @Test
  void onlyAWebTaskReachesSitesAndOnlyThoseLentToIt() {
    assertFails(ErrorCode.INVALID_INPUT, () -> rig.open(task(), rig.withSite()))
        .hasMessageContaining("successor-web");
    assertFails(ErrorCode.INVALID_INPUT, () -> rig.open(Rig.webTask()))
        .hasMessageContainingAll("start_url", "--site");
    assertFails(
            ErrorCode.INVALID_INPUT,
            () ->
                rig.open(
                    Rig.webTask(),
                    rig.withSite().secret(Secret.of("pw", "https://other.test", "hunter2"))))
        .hasMessageContaining("not a site");
  }

  private static Site server(int port) {
    return Site.server(Rig.ORIGIN, URI.create("http://127.0.0.1:" + port));
  }

  private Permit webPermit(Site site, String name, String value) {
    RunOptions options =
        RunOptions.builder().site(site).secret(Secret.of(name, Rig.ORIGIN, value)).build();
    return rig.successor.prepare(Rig.webTask().build(), options).permit();
  }
}
