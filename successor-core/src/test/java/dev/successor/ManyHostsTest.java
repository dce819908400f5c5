package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static dev.successor.Rig.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ActionResult;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Journal;
import dev.successor.testkit.ScriptedSupplier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Hosts that share nothing but a PostgreSQL schema: each has its own home, key and connection. */
@NeedsPostgres
@Timeout(120)
class ManyHostsTest {
  @RegisterExtension final PostgresSchema schema = new PostgresSchema();

  private final List<Journal> journals = new ArrayList<>();
  private final List<Rig> hosts = new ArrayList<>();
  private Rig here;
  private Rig there;

  @BeforeEach
  void startHosts(@TempDir Path folder) {
    for (int i = 0; i < 4; i++) {
      Journal journal = schema.journal();
      journals.add(journal);
      hosts.add(new Rig(folder.resolve("host-" + i), builder -> builder.journal(journal)));
    }
    here = hosts.get(0);
    there = hosts.get(1);
  }

  @AfterEach
  void stopHosts() {
    hosts.forEach(Rig::close);
    journals.forEach(Journal::close);
  }

  @Test
  void eachPermitHasOneWinner() {
    int rounds = 10;
    for (int round = 0; round < rounds; round++) {
      String attempt = "round " + round;

      List<String> results = Together.run(hosts.size(), host -> race(hosts.get(host), attempt));

      assertThat(results).containsOnlyOnce("REVIEW").containsOnly("REVIEW", "PERMIT_IN_USE");
    }
    assertThat(hosts.stream().flatMap(host -> host.computer.performed().stream())).hasSize(rounds);
    assertThat(here.successor.list(100)).hasSize(rounds);
  }

  @Test
  void stopFromAnotherHostEndsARunThatIsWaitingForItsModel() {
    Outcome outcome = runUntil(other -> other.stop(other.list(1).get(0).runId()));

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(there.successor.publicKey()).isNotEqualTo(here.successor.publicKey());
    assertThat(there.successor.show(outcome.runId()).digest()).isEqualTo(outcome.digest());
    Verifier.trusting(here.successor.publicKey()).verify(outcome.folder());
  }

  @Test
  void nothingIsReservedOnceAnotherHostsStopHasReturned() {
    for (int round = 0; round < 5; round++) {
      Session session =
          here.open(task().maxTurns(30), RunOptions.builder().attempt("round " + round));
      int head = round;

      List<Integer> reserved =
          Together.run(
              2,
              side -> {
                if (side == 0) {
                  while (session.act(CLICK).status() == ActionResult.Status.OBSERVED) {}
                  return session.outcome().orElseThrow().actionsReserved();
                }
                while (there.successor.show(session.runId()).actionsReserved() < head) {}
                return there.successor.stop(session.runId()).actionsReserved();
              });

      assertThat(reserved.get(0)).isEqualTo(reserved.get(1));
    }
  }

  @Test
  void pauseReachesEveryHostAndAnyHostMayEndIt() {
    Outcome outcome = runUntil(Successor::pause);

    assertThat(outcome.error()).contains(ErrorCode.PAUSED);
    assertThat(race(hosts.get(2), "paused")).isEqualTo("PAUSED");
    hosts.get(3).successor.unpause();
    assertThat(race(hosts.get(2), "paused")).isEqualTo("REVIEW");
  }

  @Test
  void runThatIsReconciledOnAnotherHostOpensItsPermitEverywhere() {
    Outcome first = here.run(task(), DONE);
    assertFails(ErrorCode.PERMIT_IN_USE, () -> there.run(task(), DONE));

    there.successor.reconcile(first.runId(), first.digest(), "Nothing was changed.");

    Outcome second = hosts.get(2).run(task(), DONE);
    hosts.get(2).assertSigned(second);
  }

  @Test
  void lostConnectionIsMadeAgainBeforeTheNextAction() {
    Session session = here.open(task());
    session.act(CLICK);

    schema.cutConnections();

    assertThat(session.act(CLICK).status()).isEqualTo(ActionResult.Status.OBSERVED);
    assertThat(session.complete("Clicked twice.").actionsReserved()).isEqualTo(2);
    assertThat(here.computer.performed()).hasSize(2);
  }

  private Outcome runUntil(Consumer<Successor> otherHost) {
    return here.run(
        task(),
        RunOptions.builder(),
        CallbackSupplier.of(
            turn -> {
              otherHost.accept(there.successor);
              new CountDownLatch(1).await();
              return DONE;
            }));
  }

  private static String race(Rig host, String attempt) {
    try {
      return host.run(
              task(), RunOptions.builder().attempt(attempt), ScriptedSupplier.of(act(CLICK), DONE))
          .state()
          .name();
    } catch (SuccessorException e) {
      return e.code().name();
    }
  }
}
