package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Point;
import dev.successor.spi.Advice;
import dev.successor.spi.Usage;
import dev.successor.testkit.InMemoryJournal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Every run within its limits ends with a receipt that can be signed. */
class ReceiptPropertiesTest {
  // Six bytes in JSON for each character.
  private static final String HEAVIEST_TEXT = "\u0001".repeat(4000);
  private static final Usage HEAVIEST_USAGE =
      Usage.of(250_000_000_000L, 250_000_000_000L, 250_000_000_000L, 250_000_000_000L);

  private Path folder;
  private Rig rig;

  @BeforeTry
  void setUp() throws IOException {
    folder = Files.createTempDirectory("receipts");
    rig = new Rig(folder, builder -> builder.journal(InMemoryJournal.create()));
  }

  @AfterTry
  void tearDown() throws IOException {
    rig.close();
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }
  }

  @Property(tries = 40, seed = "1")
  void whateverTheModelAndThePageSay(
      @ForAll("scripts") List<Advice> script,
      @ForAll("texts") String pageText,
      @ForAll @IntRange(min = 1, max = 12) int turns,
      @ForAll @IntRange(min = 1, max = 100) int actions) {
    rig.computer.afterAction =
        (action, seen, traffic) -> seen.toBuilder().text(pageText).url(pageText).build();

    Outcome outcome =
        rig.run(Rig.task().maxTurns(turns).maxActions(actions), script.toArray(Advice[]::new));

    rig.assertSigned(outcome);
    assertThat(outcome.error().orElse(null)).isNotEqualTo(ErrorCode.INTERNAL_ERROR);
    assertThat(outcome.turnsReserved()).isLessThanOrEqualTo(turns);
    assertThat(outcome.actionsReserved())
        .isLessThanOrEqualTo(actions)
        .isEqualTo(rig.computer.performed().size());
    assertThat(outcome.toJson().objects("screenshots")).hasSize(outcome.actionsReserved() + 1);
  }

  @Example
  void evenWhenTheLargestTextsWouldOverflowItsBytes() {
    fillWith(Action.type(HEAVIEST_TEXT));
  }

  @Example
  void evenWhenTheLongestDragsWouldOverflowItsValues() {
    fillWith(Action.drag(Collections.nCopies(20, new Point(1000, 700))));
  }

  private void fillWith(Action heavy) {
    var largest = new ArrayList<>(Collections.nCopies(20, heavy));
    var supplier =
        CallbackSupplier.of(
            turn -> {
              if (turn.refusal().isPresent() && largest.size() == 1) {
                return Advice.done(HEAVIEST_TEXT);
              }
              if (turn.refusal().isPresent()) {
                largest.subList(1, largest.size()).clear();
              }
              return Advice.act(largest).withUsage(HEAVIEST_USAGE);
            });

    Outcome outcome =
        rig.run(Rig.webTask().maxTurns(500).maxActions(2000), rig.withSite(), supplier);

    rig.assertSigned(outcome);
    assertThat(outcome.claim()).contains(HEAVIEST_TEXT);
    assertThat(Rig.events(outcome, "batch_refused")).last().asString().contains("no room");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
        Arbitraries.chars()
            .list()
            .ofMaxSize(30)
            .map(chars -> chars.stream().map(String::valueOf).reduce("", String::concat)),
        Arbitraries.of(HEAVIEST_TEXT, "lone \ud800 surrogate", "\u2028\u0000"));
  }

  @Provide
  Arbitrary<List<Advice>> scripts() {
    Arbitrary<Integer> pixel = Arbitraries.integers().between(-5, 800);
    Arbitrary<Action> action =
        Arbitraries.oneOf(
            pixel.tuple2().map(at -> Action.click(at.get1(), at.get2())),
            Arbitraries.of(
                Action.type(HEAVIEST_TEXT),
                Action.type("é"),
                Action.keypress("ENTER"),
                Action.screenshot()));
    Arbitrary<Advice> batch = action.list().ofMaxSize(6).map(Advice::act);
    Arbitrary<Advice> words =
        texts()
            .flatMap(
                text ->
                    Arbitraries.of(
                        Advice.malformed(text),
                        Advice.review(text),
                        Advice.failed(text),
                        Advice.done("x" + text)));
    return Arbitraries.oneOf(
            batch, batch, batch.map(advice -> advice.withUsage(HEAVIEST_USAGE)), words)
        .list()
        .ofMaxSize(12);
  }
}
