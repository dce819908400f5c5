package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Point;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import dev.successor.spi.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However a handoff's run goes, its return meets every rule and its folder verifies. */
@NeedsVectors
@Timeout(300)
class HandoffRunTest {
  private static final int RUNS = 120;
  private static final String HEAVIEST_TEXT = "\u0001".repeat(4000);
  private static final List<String> TEXTS =
      List.of("13:15", "", "marée 🌊", "lone \ud800", "\u2028\u0000", " ".repeat(4000) + "x");
  private static final List<Action> STRICT =
      List.of(
          Rig.CLICK,
          Action.doubleClick(1023, 767),
          Action.move(0, 0),
          Action.scroll(5, 5, -2000, 2000),
          Action.drag(List.of(new Point(1, 1), new Point(9, 9))),
          Action.type("é🌊\n"),
          Action.keypress("Control", "a"),
          Action.keypress("Return"),
          Action.waitForPage(),
          Action.screenshot());
  private static final List<Action> NOT_STRICT =
      List.of(Action.tripleClick(1, 1), Action.click(1024, 0), Action.keypress("CTRL", "Z"));

  @TempDir Path folder;

  @Test
  void overGeneratedRuns() throws IOException {
    Set<String> endings = new HashSet<>();
    for (int seed = 0; seed < RUNS; seed++) {
      generate(new Random(seed * 7919L), Files.createDirectory(folder.resolve("seed-" + seed)))
          .ifPresent(
              outcome -> {
                endings.add(outcome.state().name());
                outcome.error().ifPresent(error -> endings.add(error.name()));
              });
    }

    assertThat(endings)
        .contains("REVIEW", "INTERRUPTED", "STOPPED", "QUARANTINED")
        .contains("OWNER_LOST", "ACTION_REFUSED", "BUDGET_SPENT", "DENIED", "PAUSED")
        .contains("PROVIDER_FAILED", "COMPUTER_FAILED")
        .doesNotContain("INTERNAL_ERROR");
  }

  @Test
  void evenWithTheMostAndHeaviestText() throws IOException {
    try (Rig rig = containerRig(new Rig(folder))) {
      rig.computer.afterAction =
          (action, seen, traffic) -> seen.toBuilder().text(HEAVIEST_TEXT.repeat(25)).build();
      int[] turns = {0};
      ComputerSupplier model =
          model(
              turn ->
                  turns[0]++ < 5
                      ? Advice.act(Collections.nCopies(5, Action.type(HEAVIEST_TEXT)))
                      : Advice.done(HEAVIEST_TEXT));
      ComputerSupplier greedy =
          model(turn -> Advice.act(Collections.nCopies(5, Action.type(HEAVIEST_TEXT))));

      Outcome done = checked(rig, run(rig, handoff(folder, 30, 100), model));
      Outcome full = checked(rig, run(rig, handoff(folder, 29, 100), greedy));

      assertThat(done.state()).isEqualTo(RunState.REVIEW);
      assertThat(full.errorMessage().orElseThrow()).contains("no room");
    }
  }

  @Test
  void whatCouldNotBeReturnedIsRefusedBeforeItRuns() throws IOException {
    TaskFile handoff = handoff(folder, 5, 5);
    try (Rig rig = new Rig(folder)) {
      RunOptions.Builder options = RunOptions.builder().supplier(model(turn -> Rig.DONE));
      refusal(rig, handoff, options, "container image");
      containerRig(rig);
      refusal(rig, handoff, RunOptions.builder(), "responses or vision-json");
      refusal(rig, handoff, options.attempt("again"), "its own attemptId");
      refusal(rig, handoff, options.policy(ActionPolicy.STANDARD), "strict");
    }
  }

  @Test
  void aChangedOrMissingHandoffOrReturnIsNamed() throws IOException {
    try (Rig rig = containerRig(new Rig(folder))) {
      Path output = run(rig, handoff(folder, 5, 5), model(turn -> Rig.DONE)).folder();
      Verifier verifier = Verifier.trusting(rig.successor.publicKey());
      for (String name : List.of("handoff.json", "computer-return.json")) {
        String original = Files.readString(output.resolve(name));
        String source = ReturnRules.JSON.readTree(original).get("sourceHash").asText();

        Files.writeString(output.resolve(name), original.replace(source, "0".repeat(64)));
        Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(output))
            .hasMessageContaining(name + ": ");
        Files.delete(output.resolve(name));
        Rig.assertFails(ErrorCode.VERIFICATION_FAILED, () -> verifier.verify(output))
            .hasMessageContaining(name + ": missing");
        Files.writeString(output.resolve(name), original);
      }
    }
  }

  /** Returns how a run first ended, unless the journal failed before it began. */
  private static Optional<Outcome> generate(Random random, Path folder) throws IOException {
    var journal = new RiggedJournal();
    var authority = new RiggedAuthority();
    boolean hasAuthority = random.nextInt(3) == 0;
    try (Rig rig =
        new Rig(
            folder,
            host ->
                hasAuthority
                    ? host.journal(journal).authority(authority)
                    : host.journal(journal))) {
      containerRig(rig);
      authority.onAuthorize = effect -> verdict(random);
      authority.onConfirm = effect -> verdict(random);
      rig.computer.targets =
          action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "PIN", "pin"));
      rig.computer.onOpen = () -> failOneIn(20, random);
      rig.computer.onRemove = () -> failOneIn(10, random);
      rig.computer.afterAction =
          (action, seen, traffic) -> {
            failOneIn(15, random);
            traffic.refused("GET", "https://unlisted.test/", "not listed");
            interfere(rig, random);
            return seen.toBuilder().text(pick(TEXTS, random)).build();
          };
      int lastAppend = random.nextInt(4) == 0 ? random.nextInt(16) : Integer.MAX_VALUE;
      journal.fails = number -> number > lastAppend;
      journal.keepsFailures = random.nextBoolean();
      TaskFile handoff = handoff(folder, 1 + random.nextInt(6), 1 + random.nextInt(12));

      Optional<Outcome> first;
      try {
        first = Optional.of(checked(rig, run(rig, handoff, model(turn -> advise(rig, random)))));
      } catch (SuccessorException e) {
        assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.JOURNAL_FAILED);
        first = Optional.empty();
      }
      if (first.filter(outcome -> outcome.state() != RunState.QUARANTINED).isPresent()) {
        return first;
      }
      journal.mend();
      rig.computer.onRemove = () -> {};
      for (var run : rig.successor.list(1)) {
        Outcome recovered = checked(rig, rig.successor.recover(run.runId()));
        first = first.or(() -> Optional.of(recovered));
      }
      return first;
    }
  }

  private static Advice advise(Rig rig, Random random) {
    interfere(rig, random);
    Advice advice =
        switch (random.nextInt(24)) {
          case 0 -> Advice.failed("no quota");
          case 1 -> Advice.malformed("no JSON");
          case 2 -> Advice.review("safety check");
          case 3 -> Rig.act(Rig.CLICK, pick(NOT_STRICT, random));
          case 4 -> Advice.act(Collections.nCopies(6, Rig.CLICK));
          case 5, 6, 7, 8, 9, 10, 11 -> Advice.done("x" + pick(TEXTS, random));
          default ->
              Advice.act(
                  Stream.generate(() -> pick(STRICT, random)).limit(random.nextInt(6)).toList());
        };
    return random.nextBoolean() ? advice.withUsage(Usage.of(800, 10, 0, 40)) : advice;
  }

  private static void interfere(Rig rig, Random random) {
    switch (random.nextInt(50)) {
      case 0, 1 -> rig.successor.stop(rig.successor.list(1).get(0).runId());
      case 2 -> rig.successor.pause();
      default -> {}
    }
  }

  private static Outcome checked(Rig rig, Outcome outcome) throws IOException {
    Path output = outcome.folder();
    String text = Files.readString(output.resolve("computer-return.json"), UTF_8);
    JsonNode answer = ReturnRules.JSON.readTree(text);
    JsonNode handoff = ReturnRules.JSON.readTree(output.resolveSibling("handoff").toFile());

    assertThat(ReturnRules.brokenBy(handoff, answer)).as("%s in %s", outcome, output).isEmpty();
    assertThat(text).isEqualTo(ReturnRules.canonical(answer));
    assertThat(Verifier.trusting(rig.successor.publicKey()).verify(output).checked())
        .anyMatch(what -> what.contains("the return"))
        .anyMatch(what -> what.contains("the report"));
    return outcome;
  }

  private static Outcome run(Rig rig, TaskFile handoff, ComputerSupplier model) {
    Prepared prepared =
        rig.successor.prepare(handoff, RunOptions.builder().supplier(model).build());
    return rig.successor.run(prepared, prepared.permit(), rig.newOutput());
  }

  private static void refusal(Rig rig, TaskFile handoff, RunOptions.Builder options, String why) {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> rig.successor.prepare(handoff, options.build()))
        .hasMessageContaining(why);
  }

  private static TaskFile handoff(Path folder, int turns, int actions) throws IOException {
    JsonNode handoff =
        ReturnRules.JSON.readTree(
            Path.of(System.getenv("SUCCESSOR_VECTORS"), "handoffs", "valid-combine.json").toFile());
    ((ObjectNode) handoff.get("task")).put("max_turns", turns).put("max_actions", actions);
    return TaskFile.read(Files.writeString(folder.resolve("handoff"), handoff.toPrettyString()));
  }

  /** Makes the double name an image, as a handoff demands. It is still marked as a double. */
  private static Rig containerRig(Rig rig) {
    ActuatorIdentity fake = rig.computer.identity;
    rig.computer.identity =
        ActuatorIdentity.of("sha256:" + "0".repeat(64), fake.isolation(), fake.actionTypes())
            .asTestDouble();
    return rig;
  }

  private static ComputerSupplier model(CallbackSupplier answers) {
    return new ComputerSupplier() {
      @Override
      public SupplierIdentity identity() {
        return SupplierIdentity.of("responses", "callback", "http://127.0.0.1/v1").asTestDouble();
      }

      @Override
      public Conversation open(Briefing briefing) {
        return answers.open(briefing);
      }
    };
  }

  private static Verdict verdict(Random random) {
    return random.nextInt(15) == 0 ? Verdict.deny("not today") : Verdict.allow();
  }

  private static void failOneIn(int odds, Random random) {
    if (random.nextInt(odds) == 0) {
      throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "rigged to fail");
    }
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
