package dev.successor.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.successor.Json;
import dev.successor.Reports;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.Verification;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.RunSummary;
import dev.successor.api.Task;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.ManualClock;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stored format 1 wrote opens, whole, in every release. Its sample is never written again. */
class StoredFormatTest {
  private static final Path SAMPLE = Path.of("src", "test", "format-1");
  private static final Path RESULT = SAMPLE.resolve("result");

  @TempDir Path folder;
  private Verifier verifier;
  private Successor successor;

  @BeforeEach
  void openACopyOfTheHome() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    for (String name : List.of("journal.db", "signing-key.pem")) {
      Path copy = Files.copy(SAMPLE.resolve("home").resolve(name), home.resolve(name));
      Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
    }
    verifier = Verifier.trusting(Files.readString(RESULT.resolve("source-key.txt")));
    successor =
        Successor.builder()
            .home(home)
            .actuator(FakeActuator.create())
            .authority(new AllowAll())
            .clock(ManualClock.at(Instant.parse("2030-01-01T00:00:00Z")))
            .build();
  }

  @AfterEach
  void close() {
    successor.close();
  }

  @Test
  void outputFolderVerifiesAndItsTaskCanBeRead() {
    Verification verified = verifier.verify(RESULT);

    assertThat(verified.signer()).isEqualTo(successor.publicKey());
    assertThat(verified.receipt().integer("format_version")).isOne();
    assertThat(verified.unchecked()).isEmpty();
    assertThat(TaskFile.read(RESULT.resolve("task.json")).task().goal())
        .isEqualTo("Save the code.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"busy", "quarantined", "unanswered", "withdrawn"})
  void reportsVerifyAsTheyWereAndRebuiltButNotForged(String name) throws IOException {
    Path zip = SAMPLE.resolve("reports").resolve(name + ".zip");
    Path run = Files.createDirectory(folder.resolve(name));
    try (var packed = FileSystems.newFileSystem(zip);
        Stream<Path> files = Files.list(packed.getPath(name))) {
      for (Path file : files.toList()) {
        Files.copy(file, run.resolve(file.getFileName().toString()));
      }
    }
    Verifier itsKey = Verifier.trusting(Files.readString(run.resolve("source-key.txt")));
    Path report = run.resolve("report.html");

    assertThat(itsKey.verify(zip).unchecked()).isEmpty();
    Files.writeString(report, Files.readString(report).replace("Turns", "Tries"));
    assertThatThrownBy(() -> itsKey.verify(run)).hasMessageContaining("report.html: changed");
    assertThat(Reports.rebuild(run)).content(UTF_8).contains("Needs attention");
    assertThat(itsKey.verify(run).unchecked()).isEmpty();
  }

  @Test
  void journalVerifiesAndHoldsAllThatWasStored() throws IOException {
    assertThat(successor.verifyJournal(verifier, List.of(RESULT)).events()).isEqualTo(61);
    assertThat(successor.list(10))
        .extracting(RunSummary::title, RunSummary::state)
        .containsExactly(
            tuple("Open again.", RunState.STOPPED),
            tuple("Stay closed.", RunState.REVIEW),
            tuple("Save the code.", RunState.REVIEW),
            tuple("Crash.", RunState.RUNNING));
    assertThat(successor.show(runId("Save the code.")).toJson())
        .isEqualTo(Json.parse(Files.readAllBytes(RESULT.resolve("receipt.json"))));
    assertThat(successor.logbook("orders").latest("order-1").orElseThrow().data().integer("cents"))
        .isEqualTo(1250);
    assertThat(successor.isPaused()).isTrue();
  }

  @Test
  void spentPermitsAndActionIdsStaySpentAndAReconciledPermitOpens() {
    successor.unpause();

    assertThatThrownBy(() -> open("Stay closed.")).hasMessageContaining(runId("Stay closed."));
    try (Session session = open("Open again.")) {
      assertThat(successor.actionGateway(session, Action.type("one")).execute("fare-1").reason())
          .hasValueSatisfying(reason -> assertThat(reason).contains("already used"));
      assertThat(verifier.verify(session.complete("Nothing.").folder()).unchecked()).isEmpty();
    }
  }

  @Test
  void runThatCrashedCanBeRecovered() {
    Outcome recovered = successor.recover(runId("Crash."));

    assertThat(recovered.state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(
            verifier
                .verifyReceipt(recovered.folder().resolve("signed-receipt.json"))
                .receipt()
                .integer("actions_reserved"))
        .isOne();
  }

  private Session open(String goal) {
    Task task =
        Task.inline(goal, "<input>").rights(InputRights.SYNTHETIC, "Made for tests").build();
    return successor.openUnattended(successor.prepare(task), folder.resolve(goal));
  }

  private String runId(String title) {
    return successor.list(10).stream()
        .filter(run -> run.title().equals(title))
        .findFirst()
        .orElseThrow()
        .runId();
  }

  /** The authority of the sample's runs. */
  private static final class AllowAll implements Authority {
    @Override
    public JsonObject identity() {
      return JsonObject.builder().put("name", "allow-all").build();
    }

    @Override
    public Verdict authorize(Effect effect) {
      return Verdict.allow();
    }
  }
}
