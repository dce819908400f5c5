package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ActionResult;
import dev.successor.api.InputRights;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Origin;
import dev.successor.api.Point;
import dev.successor.api.Task;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link ComputerSupplier} must do. Extend it, and say how to script the supplier's
 * model; for a protocol of OpenAI's, Anthropic's or Gemini's, {@link ScriptedProvider} does that.
 */
@Timeout(120)
public abstract class ComputerSupplierContract {
  private static final String START_URL = "https://app.test/";
  private static final String SUMMARY = "Saved “résumé” 報告 🙂\non two lines";
  private static final List<Action> CLICK = List.of(Action.click(10, 20));
  private static final List<Action> TYPING =
      List.of(Action.type("\"é\" \\ 報告 🙂\n"), Action.keypress("ENTER"));

  private static final List<Action> FILES =
      List.of(Action.upload(15, 16, "fares", "tides"), Action.readDownload("fares.csv", 16_000));

  // Shortened only to show that a double which hangs is caught.
  Duration patience = Call.PATIENCE;

  /** For subclasses. */
  protected ComputerSupplierContract() {}

  /**
   * Returns a supplier whose model, in the first conversation that asks, proposes these batches,
   * one a turn, and then finishes with the summary. Its identity must say that it is a test double.
   */
  protected abstract ComputerSupplier supplier(List<List<Action>> batches, String summary);

  /**
   * Returns the supplier with its provider at a loopback base URL, which ends in {@code /v1}, and
   * with a key. By default there is none, and the tests of a failing provider are skipped.
   */
  protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
    return Optional.empty();
  }

  /** Tells whether the supplier offers its model uploads and downloads. By default it need not. */
  protected boolean offersFiles() {
    return false;
  }

  @Test
  void keepsOneIdentityWhateverItHasDone() throws InterruptedException {
    ComputerSupplier supplier = supplier(List.of(CLICK), SUMMARY);
    var before = supplier.identity();
    try (Conversation conversation = supplier.open(briefing())) {
      conversation.advise(after(List.of()));
    }
    assertThat(supplier.identity()).usingRecursiveComparison().isEqualTo(before);
    assertThat(before.isTestDouble()).as("a scripted model is marked as a double").isTrue();
  }

  @Test
  void givesEachBatchInOrderAndThenTheSummary() throws InterruptedException {
    assertAdvises(List.of(CLICK, TYPING, List.of(), CLICK));
  }

  @Test
  void canAdviseEveryActionThatTheBriefingOffers() throws InterruptedException {
    List<Action> actions =
        List.of(
            Action.click(0, 0),
            Action.click(1023, 767, MouseButton.MIDDLE),
            Action.click(5, 6, MouseButton.RIGHT).holding(List.of(Modifier.SHIFT)),
            Action.doubleClick(7, 8),
            Action.tripleClick(9, 10),
            Action.move(11, 12),
            Action.drag(List.of(new Point(1, 2), new Point(300, 400))),
            Action.scroll(13, 14, 0, 600),
            Action.type("{{secret:password}}"),
            Action.keypress("CTRL", "A"),
            Action.waitForPage(),
            Action.screenshot(),
            Action.back(),
            Action.forward(),
            Action.navigate(START_URL + "report?year=2026&page=2"),
            Action.readText(16_000));
    List<Action> all =
        Stream.concat(actions.stream(), FILES.stream().filter(unused -> offersFiles())).toList();
    assertThat(all).map(Action::type).containsAll(briefing().actionTypes());
    assertAdvises(all.stream().map(List::of).toList());
  }

  @Test
  void goesOnAfterARefusedBatchAndAfterOneThatRanInPart() throws InterruptedException {
    try (Conversation conversation = supplier(List.of(CLICK, TYPING), SUMMARY).open(briefing())) {
      conversation.advise(after(List.of()));
      Turn refused =
          Turn.of(page(), List.of(ActionResult.notRun(CLICK.get(0), "refused")))
              .withRefusal("refused");
      assertThat(conversation.advise(refused).actions()).isEqualTo(TYPING);

      Note dialog = Note.of(Note.Kind.DIALOG_OPEN, "Sure?");
      Observation busy = page().toBuilder().notes(List.of(dialog)).settled(false).build();
      List<ActionResult> inPart =
          List.of(
              ActionResult.observed(TYPING.get(0), null, busy, true),
              ActionResult.notRun(TYPING.get(1), "a dialog opened"));
      assertThat(conversation.advise(Turn.of(busy, inPart)).text()).isEqualTo(SUMMARY);
    }
  }

  @Test
  void statesATokenBoundThatChangesNothingAndCoversTheUsage() throws InterruptedException {
    try (Conversation conversation = supplier(List.of(CLICK), SUMMARY).open(briefing())) {
      Turn turn = after(List.of());
      long bound = conversation.tokenBound(turn);
      assertThat(conversation.tokenBound(turn)).isPositive().isEqualTo(bound);

      Advice advice = conversation.advise(turn);
      assertThat(advice.actions()).isEqualTo(CLICK);
      assertThat(advice.usage().map(Usage::total).orElse(0L)).isLessThanOrEqualTo(bound);
    }
  }

  @Test
  void givesUpWhenItsThreadIsInterrupted() {
    try (Conversation conversation = supplier(List.of(CLICK), SUMMARY).open(briefing())) {
      Turn turn = after(List.of());
      Thread.currentThread().interrupt();
      assertThatExceptionOfType(InterruptedException.class)
          .isThrownBy(() -> conversation.advise(turn));
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void takesItsCallsFromAnyThread() throws InterruptedException, ExecutionException {
    try (Conversation conversation = supplier(List.of(CLICK), SUMMARY).open(briefing())) {
      var first = new FutureTask<>(() -> conversation.advise(after(List.of())));
      new Thread(first).start();
      assertThat(first.get().actions()).isEqualTo(CLICK);
      assertThat(conversation.advise(after(CLICK)).text()).isEqualTo(SUMMARY);
    }
  }

  @Test
  void openingAndClosingOneConversationLeavesAnotherAlone() throws InterruptedException {
    ComputerSupplier supplier = supplier(List.of(CLICK), SUMMARY);
    try (Conversation conversation = supplier.open(briefing())) {
      assertThat(conversation.advise(after(List.of())).actions()).isEqualTo(CLICK);
      Conversation other = supplier.open(briefing());
      other.close();
      other.close();
      assertThat(conversation.advise(after(CLICK)).text()).isEqualTo(SUMMARY);
    }
  }

  @TestFactory
  Stream<DynamicTest> callsAFailingProviderOnceAndLeaksNoKey() {
    // The test kit's own double has no provider.
    return supplier(List.of(CLICK), SUMMARY) instanceof ScriptedSupplier
        ? Stream.empty()
        : new ProviderDuties(this::firstTurn, patience).tests();
  }

  private Callable<ProviderDuties.Result> firstTurn(String baseUrl) {
    Optional<ComputerSupplier> given = supplierCalling(baseUrl, ProviderDuties.KEY);
    assumeTrue(given.isPresent(), "override supplierCalling to test it on a failing provider");
    ComputerSupplier supplier = given.orElseThrow();
    return () -> {
      try (Conversation conversation = supplier.open(briefing())) {
        Advice advice = conversation.advise(after(List.of()));
        return new ProviderDuties.Result(
            advice.kind() != Advice.Kind.ACT && advice.kind() != Advice.Kind.DONE,
            ProviderDuties.describe(supplier.identity())
                + List.of(supplier, conversation, advice.text(), advice.requestId()),
            advice.usage());
      }
    };
  }

  private void assertAdvises(List<List<Action>> batches) throws InterruptedException {
    try (Conversation conversation = supplier(batches, SUMMARY).open(briefing())) {
      List<Action> last = List.of();
      for (List<Action> batch : batches) {
        Advice advice = conversation.advise(after(last));
        assertThat(advice.kind()).as("%s", advice).isEqualTo(Advice.Kind.ACT);
        assertThat(advice.actions()).isEqualTo(batch);
        last = batch;
      }
      Advice advice = conversation.advise(after(last));
      assertThat(advice.kind()).as("%s", advice).isEqualTo(Advice.Kind.DONE);
      assertThat(advice.text()).isEqualTo(SUMMARY);
    }
  }

  private Briefing briefing() {
    var types = EnumSet.complementOf(EnumSet.of(Action.Type.FILL, Action.Type.SELECT));
    if (!offersFiles()) {
      FILES.forEach(action -> types.remove(action.type()));
    }
    Task task =
        Task.web("Save the report.", START_URL).rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    // These two are offered only to a supplier that wants controls.
    var byPixels = types;
    return Briefing.of(task, ActionPolicy.STANDARD, byPixels)
        .withOrigins(List.of(Origin.parse(START_URL)));
  }

  private static Turn after(List<Action> batch) {
    Observation page = page();
    return Turn.of(
        page, batch.stream().map(it -> ActionResult.observed(it, null, page, true)).toList());
  }

  /** A scripted model looks at no picture, so the PNG signature will do for one. */
  private static Observation page() {
    byte[] png = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    return Observation.builder(png).url(START_URL).text("Report").build();
  }
}
