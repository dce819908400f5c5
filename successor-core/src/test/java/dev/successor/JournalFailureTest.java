package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static dev.successor.Rig.act;
import static dev.successor.Rig.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Authority.Settlement;
import dev.successor.spi.Traffic;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails each write in turn of a run that has every kind of effect. */
@Timeout(300)
class JournalFailureTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "for good: {0}, stored all the same: {1}")
  @CsvSource({"true, false", "true, true", "false, false", "false, true"})
  void noEffectHappensUnrecordedAndEveryRunGetsItsReceipt(boolean forGood, boolean stored) {
    int writes;
    try (var healthy = new Trial(folder.resolve("healthy"))) {
      assertThat(healthy.run().state()).isEqualTo(RunState.REVIEW);
      assertThat(healthy.happened).hasSize(4);
      writes = healthy.journal.appends.get();
    }
    for (int write = 0; write < writes; write++) {
      int first = write;
      try (var trial = new Trial(folder.resolve("write-" + write))) {
        trial.journal.keepsFailures = stored;
        trial.journal.fails = number -> forGood ? number >= first : number == first;

        trial.runAndRecover().ifPresentOrElse(trial::checkRecord, trial::checkNeverStarted);
      } catch (AssertionError | SuccessorException e) {
        throw new AssertionError("when write " + write + " failed: " + e.getMessage(), e);
      }
    }
  }

  private static final class Trial implements AutoCloseable {
    final RiggedJournal journal = new RiggedJournal();
    final RiggedAuthority authority = new RiggedAuthority();
    final Set<String> happened = ConcurrentHashMap.newKeySet();
    final Rig rig;

    Trial(Path folder) {
      rig = new Rig(folder, builder -> builder.journal(journal).authority(authority));
      rig.successor.publicKey();
      rig.computer.afterAction =
          (action, seen, traffic) -> {
            noteEffect();
            Traffic.Write write = traffic.reserve("POST", Rig.ORIGIN + "/save", 1);
            noteEffect();
            write.ended(OptionalInt.of(200));
            return seen;
          };
    }

    Outcome run() {
      return rig.run(
          Rig.webTask(),
          rig.withSite(),
          CallbackSupplier.of(
              turn -> {
                noteEffect();
                return turn.results().isEmpty() ? act(CLICK) : DONE;
              }));
    }

    Optional<Outcome> runAndRecover() {
      try {
        return Optional.of(run());
      } catch (SuccessorException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.JOURNAL_FAILED);
        journal.mend();
        Optional<String> runId = rig.successor.list(1).stream().map(RunSummary::runId).findFirst();
        runId.ifPresent(id -> assertThat(e).hasMessageContainingAll(id, "recover"));
        return runId.map(rig.successor::recover);
      }
    }

    void checkNeverStarted() {
      assertThat(happened).isEmpty();
      assertThat(run().state()).isEqualTo(RunState.REVIEW);
    }

    void checkRecord(Outcome outcome) {
      assertThat(effects(outcome, "turn_reserved", "action_reserved", "write_reserved"))
          .containsAll(happened);
      assertThat(effects(outcome, "settled")).containsAll(effects(outcome, "asked"));
      assertThat(authority.settlements()).doesNotContainNull();
      authority.settled.forEach(
          (id, how) ->
              assertThat(how)
                  .isNotEqualTo(happened.contains(id) ? Settlement.NOT_RUN : Settlement.COMPLETED));
      assertThat(rig.computer.allGone()).isTrue();
      Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
      assertFails(ErrorCode.PERMIT_IN_USE, this::run);
    }

    private void noteEffect() {
      happened.add(authority.asked.get(authority.asked.size() - 1).id());
    }

    private static List<String> effects(Outcome outcome, String... types) {
      return Stream.of(types)
          .flatMap(type -> Rig.events(outcome, type).stream())
          .map((JsonObject event) -> event.string("effect"))
          .toList();
    }

    @Override
    public void close() {
      rig.close();
    }
  }
}
