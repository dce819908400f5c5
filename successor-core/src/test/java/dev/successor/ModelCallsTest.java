package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.DONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.CallFailure;
import dev.successor.api.Decision;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.Price;
import dev.successor.api.Progress;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.spi.Advice;
import dev.successor.spi.Answers;
import dev.successor.spi.Authority;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.Effect;
import dev.successor.spi.RunListener;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import dev.successor.spi.Verdict;
import dev.successor.testkit.ScriptedDecider;
import dev.successor.testkit.ScriptedSupplier;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Retries, money and a provider's safety checks, by themselves and where they meet. */
class ModelCallsTest extends RiggedTest {
  private static final CallFailure AT_ONCE = CallFailure.temporary().withRetryAfter(Duration.ZERO);
  private static final Advice BUSY = Advice.failed("HTTP 429", AT_ONCE.withRequestId("r-1"));
  private static final Price PRICE = Price.parse("3, 0.30, 3.75, 15");

  /** 900 tokens at the price of a cache write, and 100 of output. */
  private static final String MOST = "0.004875";

  private final List<String> progress = new CopyOnWriteArrayList<>();
  private final List<Turn> turns = new CopyOnWriteArrayList<>();

  /** Runs a model that gives, or throws, each of these in turn. */
  private Outcome run(RunOptions.Builder options, Object... script) {
    return run(Rig.task(), options.listener(line -> progress.add(line.message())), script);
  }

  private Outcome run(Task.Builder task, RunOptions.Builder options, Object... script) {
    Outcome outcome =
        rig.run(
            task,
            options.attempt(UUID.randomUUID().toString()),
            new Reciting(List.of(script).iterator(), turns));
    Verifier.trusting(rig.successor.publicKey()).verify(outcome.folder());
    return outcome;
  }

  private static RunOptions.Builder retrying(int times) {
    return RunOptions.builder().retries(times);
  }

  private static List<JsonObject> usage(Outcome outcome) {
    return outcome.toJson().objects("provider_usage");
  }

  @Test
  void byDefaultNothingIsTriedAgain() {
    Outcome outcome = run(RunOptions.builder(), BUSY, DONE);

    assertThat(outcome.error()).contains(ErrorCode.PROVIDER_FAILED);
    assertThat(usage(outcome))
        .singleElement()
        .hasToString("{\"attempt\":1,\"cost\":null,\"status\":\"UNKNOWN\"}");
    assertThat(outcome.cost()).isEmpty();
  }

  @Test
  void eachAttemptIsAnEffectOfItsOwnInTheSameTurn() {
    List<Effect.Kind> asked = new CopyOnWriteArrayList<>();
    Authority counting = new Deciding(effect -> asked.add(effect.kind()));
    SuccessorException lost = SuccessorException.ofCall("no reply", AT_ONCE.withRequestId("r-2"));

    Outcome outcome = run(retrying(2).authority(counting), BUSY, lost, Rig.act(CLICK), BUSY, DONE);

    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.turnsReserved()).isEqualTo(2);
    assertThat(outcome.actionsReserved()).isOne();
    assertThat(asked).filteredOn(Effect.Kind.PROVIDER_CALL::equals).hasSize(5);
    assertThat(usage(outcome))
        .map(
            call ->
                call.integer("turn") + "." + call.integer("retry") + " " + call.value("request_id"))
        .containsExactly("0.0 r-1", "0.1 r-2", "0.2 null", "1.0 r-1", "1.1 null");
    assertThat(turns.subList(0, 3)).containsOnly(turns.get(0));
    assertThat(outcome.unknownEffects())
        .singleElement()
        .satisfies(call -> assertThat(call.reason()).contains("no reply"));
    assertThat(progress)
        .anyMatch(line -> line.startsWith("retry 1 of 2 in 0.") && line.endsWith("HTTP 429"));
  }

  @Test
  void retriesEndWithTheLastFailureAndAPermanentOneHasNone() {
    assertThat(usage(run(retrying(1), BUSY, BUSY, DONE))).hasSize(2);
    assertThat(usage(run(retrying(2), Advice.failed("no quota", CallFailure.permanent()), DONE)))
        .hasSize(1);
    assertThat(usage(run(retrying(3), new IllegalStateException(), DONE))).hasSize(1);
  }

  @Test
  void aWaitThatWouldOutlastTheRunIsNotBegun() {
    Outcome outcome =
        run(
            retrying(3),
            Advice.failed("HTTP 429", AT_ONCE.withRetryAfter(Duration.ofHours(1))),
            DONE);

    assertThat(outcome.errorMessage()).contains("HTTP 429");
    assertThat(progress).anyMatch(line -> line.contains("would outlast the run"));
  }

  @Test
  void aRunThatWaitsToRetryCanBeStopped() {
    RunOptions.Builder stopping =
        retrying(3)
            .listener(
                line -> {
                  if (line.kind() == Progress.Kind.WAITING) {
                    rig.successor.stop(line.runId());
                  }
                });

    Outcome outcome =
        run(
            Rig.task().maxTime(Duration.ofMinutes(10)),
            stopping,
            Advice.failed("HTTP 429", AT_ONCE.withRetryAfter(Duration.ofMinutes(9))),
            DONE);

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(usage(outcome)).hasSize(1);
  }

  @Test
  void aDecidersCallsAreRetriedAndChargedToo() {
    ScriptedDecider decider =
        ScriptedDecider.builder()
            .answer(inquiry -> Answers.failed("HTTP 503", AT_ONCE))
            .done()
            .build();
    try (Session session = rig.open(Rig.task(), retrying(1).price(PRICE).decider(decider))) {
      assertThat(session.decide(session.controls(), "Look.").kind()).isEqualTo(Decision.Kind.DONE);

      // It states no bound on output, so each of its 1,000 tokens counts as the dearest.
      assertThat(session.complete("done").cost()).contains(new BigDecimal("0.03"));
    }
  }

  @Test
  void costIsExactAndHiddenReasoningCountsAsOutput() {
    Outcome outcome =
        run(
            RunOptions.builder().price(PRICE),
            Rig.act(CLICK).withUsage(Usage.of(1, 10, 100, 7)),
            DONE.withUsage(Usage.of(100, 0, 0, 10).withTotal(150)));

    assertThat(usage(outcome))
        .map(call -> call.string("cost"))
        .containsExactly("0.000486", "0.00105");
    assertThat(outcome.cost()).contains(new BigDecimal("0.001536"));
    assertThat(rig.successor.show(outcome.runId()).cost()).isEqualTo(outcome.cost());
    assertThat(progress)
        .anyMatch(line -> line.endsWith("$0.000486 so far"))
        .last()
        .asString()
        .endsWith("it cost $0.001536");
  }

  @Test
  void aCallOfUnknownUsageIsChargedItsMostAndAnUnbilledOneNothing() {
    Outcome outcome =
        run(
            retrying(4).price(PRICE),
            Advice.failed("HTTP 529", AT_ONCE.asUnbilled()),
            SuccessorException.ofCall("unreachable", AT_ONCE.asUnbilled()),
            SuccessorException.ofCall("timed out", AT_ONCE),
            DONE);

    assertThat(usage(outcome))
        .map(call -> String.valueOf(call.value("cost")))
        .containsExactly("0", "0", "null", "null");
    assertThat(outcome.cost()).contains(new BigDecimal("0.00975"));
    assertThat(outcome.unknownEffects()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"0.004874999, 0", MOST + ", 1", "0.00975, 2"})
  void noCallOrRetryIsMadeThatCouldPassTheCap(BigDecimal cap, int calls) {
    Outcome outcome = run(retrying(5).price(PRICE).maxCost(cap), BUSY, BUSY, DONE);

    assertThat(outcome.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(outcome.errorMessage().orElseThrow()).contains("may cost $" + MOST, "--max-cost");
    assertThat(turns).hasSize(calls);
    assertThat(outcome.cost().orElseThrow()).isLessThanOrEqualTo(cap);
  }

  @Test
  void aServerThatPassedItsBoundHasMoreReservedForItsNextCall() {
    Outcome outcome =
        run(RunOptions.builder().price(PRICE), Rig.act().withUsage(Usage.of(5000, 0, 0, 0)), DONE);

    assertThat(Rig.events(outcome, "turn_reserved"))
        .map(call -> call.integer("token_bound"))
        .containsExactly(1000L, 5000L);
  }

  @Test
  void thePermitBindsEachSettingHoweverItIsSpelt() {
    Function<RunOptions.Builder, Permit> permit =
        options ->
            rig.successor
                .prepare(Rig.task().build(), options.supplier(ScriptedSupplier.of(DONE)).build())
                .permit();

    assertThat(
            Stream.of(
                    retrying(0),
                    retrying(1),
                    retrying(0).price(PRICE),
                    retrying(0).price(PRICE).maxCost(BigDecimal.ONE),
                    retrying(0).resultSchema("{}"))
                .map(permit))
        .doesNotHaveDuplicates();
    assertThat(
            permit.apply(
                retrying(0).price(Price.parse("3.0,.3,3.750,15")).maxCost(new BigDecimal("1.00"))))
        .isEqualTo(permit.apply(retrying(0).price(PRICE).maxCost(BigDecimal.ONE)));
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> retrying(0).maxCost(BigDecimal.ONE).build())
        .hasMessageContaining("--price");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "3,15",
        "3,0,0,15,1",
        "3,0,0,-1",
        "3,0,0,1e9",
        "$3,0,0,15",
        "3,0,0,0.0000000001"
      })
  void aPriceThatIsNotFourAmountsIsRefused(String price) {
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> Price.parse(price))
        .hasMessageContaining("price");
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 0"})
  void aHeldBatchRunsOnlyIfSomeoneAgrees(boolean agrees, int actions) {
    List<String> questions = new CopyOnWriteArrayList<>();
    Confirmations asking =
        Confirmations.asking((question, effect) -> questions.add(question) && agrees);

    Outcome outcome =
        run(
            RunOptions.builder().authority(asking),
            Advice.review("It pays.", List.of(CLICK)),
            DONE);

    assertThat(questions).startsWith("click (10, 20); It pays.");
    assertThat(outcome.actionsReserved()).isEqualTo(actions);
    assertThat(turns).as("a denial is never acknowledged").hasSize(1 + actions);
    assertThat(outcome.error())
        .isEqualTo(agrees ? Optional.empty() : Optional.of(ErrorCode.NEEDS_REVIEW));
    assertThat(outcome.effects().get(1))
        .returns(EffectRecord.Kind.SAFETY_CHECK, EffectRecord::kind)
        .returns(
            agrees ? EffectRecord.Status.DONE : EffectRecord.Status.NOT_RUN, EffectRecord::status);
  }

  @Test
  void withNoAuthorityAHeldBatchEndsTheRunForReview() {
    Outcome outcome = run(RunOptions.builder(), Advice.review("It pays.", List.of(CLICK)), DONE);

    assertThat(outcome.error()).contains(ErrorCode.NEEDS_REVIEW);
    assertThat(outcome.actionsReserved()).isZero();
  }

  @Test
  void aLongWaitIsOneActionAndCanBeStopped() {
    RunOptions.Builder stopping =
        RunOptions.builder()
            .addRunListener(
                new RunListener() {
                  @Override
                  public void effectReserved(EffectRecord effect) {
                    effect
                        .action()
                        .ifPresent(
                            wait ->
                                CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
                                    .execute(() -> rig.successor.stop(effect.runId())));
                  }
                });

    Outcome outcome =
        run(Rig.task(), stopping, Rig.act(Action.waitForPage(Duration.ofSeconds(170))), DONE);

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(outcome.toJson().objects("events"))
        .singleElement()
        .asString()
        .contains("\"seconds\":170", "reserved");
  }

  private record Deciding(Predicate<Effect> allows) implements Authority {
    @Override
    public JsonObject identity() {
      return JsonObject.empty();
    }

    @Override
    public Verdict authorize(Effect effect) {
      return allows.test(effect) ? Verdict.allow() : Verdict.deny("no");
    }
  }

  private record Reciting(Iterator<Object> script, List<Turn> turns)
      implements ComputerSupplier, Conversation {
    @Override
    public SupplierIdentity identity() {
      return SupplierIdentity.of("scripted", "scripted", "").asTestDouble();
    }

    @Override
    public Conversation open(Briefing briefing) {
      return this;
    }

    @Override
    public Advice advise(Turn turn) {
      turns.add(turn);
      Object next = script.next();
      if (next instanceof RuntimeException failure) {
        throw failure;
      }
      return (Advice) next;
    }

    @Override
    public long tokenBound(Turn turn) {
      return 1000;
    }

    @Override
    public OptionalLong outputBound() {
      return OptionalLong.of(100);
    }
  }
}
