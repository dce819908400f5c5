package dev.successor;

import static dev.successor.Rig.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.testkit.FakeActuator;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host needs to build a workflow of its own around its runs. */
class WorkflowTest {
  private static final JsonObject ORDER = JsonObject.builder().put("order", 7).build();

  private Rig rig;

  @BeforeEach
  void open(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void onlyOneWriterFollowsAnEntry() {
    Logbook orders = rig.successor.logbook("order");
    Logbook.Entry placed = orders.start("7", "placed", ORDER).orElseThrow();

    assertThat(orders.start("7", "placed", ORDER)).isEmpty();
    assertThat(orders.append(placed, "shipped", ORDER)).isPresent();
    assertThat(orders.append(placed, "cancelled", ORDER)).isEmpty();
    assertThat(orders.read("7")).map(Logbook.Entry::type).containsExactly("placed", "shipped");
    assertThat(orders.latest("7").orElseThrow().revision()).isEqualTo(2);
    assertThat(placed.signer()).contains(rig.successor.publicKey());
  }

  @Test
  void recordsAreListedNewestFirstByPage() {
    Logbook orders = rig.successor.logbook("order");
    orders.start("a", "placed", ORDER);
    orders.start("b", "placed", ORDER);

    assertThat(orders.names(1)).containsExactly("b");
    assertThat(orders.namesAfter("b", 5)).containsExactly("a");
  }

  @Test
  void logbookCannotReachTheLibrarysOwnStreams() {
    Logbook.Entry entry =
        rig.successor.logbook("control").start("pause", "paused", ORDER).orElseThrow();

    assertThat(rig.successor.isPaused()).isFalse();
    assertFails(
        ErrorCode.INVALID_INPUT, () -> rig.successor.logbook("other").append(entry, "x", ORDER));
  }

  @Test
  void runCarriesTheHostsContextOnTheComputerChosenForIt() {
    String context = Json.digest("order", ORDER);
    FakeActuator chosen = FakeActuator.create();
    RunOptions.Builder options = RunOptions.builder().executionContext(context).actuator(chosen);

    try (Session session = rig.open(Rig.task(), options)) {
      session.act(Rig.CLICK);
      Outcome outcome = session.complete("done");
      assertThat(outcome.toJson().string("execution_context")).isEqualTo(context);
    }
    assertThat(chosen.performed()).containsExactly(Rig.CLICK);
    assertFails(ErrorCode.INVALID_INPUT, () -> rig.open(Rig.task(), options.attempt("second")));
  }

  @Test
  void statementVerifiesOnlyUnchangedAndUnderItsKey() {
    JsonObject signed = rig.successor.sign(ORDER);
    Verifier verifier = Verifier.trusting(rig.successor.publicKey());

    assertThat(verifier.verifyStatement(signed)).isEqualTo(ORDER);
    assertFails(
        ErrorCode.VERIFICATION_FAILED,
        () -> verifier.verifyStatement(signed.toBuilder().put("body", JsonObject.empty()).build()));
    assertFails(
            ErrorCode.VERIFICATION_FAILED,
            () -> Verifier.trusting("1".repeat(64)).verifyStatement(signed))
        .hasMessageContaining("not a trusted key");
  }

  @Test
  void onlySavedJsonMayHaveAByteOrderMark() {
    byte[] marked = "\uFEFF{\"order\": 7}\r\n".getBytes(UTF_8);

    assertThat(Json.parseSaved(marked)).isEqualTo(ORDER);
    assertFails(ErrorCode.INVALID_INPUT, () -> Json.parse(marked));
  }
}
