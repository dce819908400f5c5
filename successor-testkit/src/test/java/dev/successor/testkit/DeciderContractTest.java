package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Answer;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import dev.successor.testkit.CarelessClient.Fault;
import dev.successor.testkit.Tamper.Replacement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DeciderContractTest {
  private static final String PROVIDER = "callsAFailingProviderOnceAndLeaksNoKey";

  private final Breaches<DeciderContract> breaches = new Breaches<>(DeciderContract.class);

  @TestFactory
  Stream<DynamicTest> failsOnEachBrokenDecider() {
    var first = new AtomicReference<Answers>();
    add(
        "changes its identity",
        "keepsOneIdentityWhateverItHasDone",
        "a permit binds",
        "identity",
        call -> SupplierIdentity.of("mode", UUID.randomUUID().toString(), ""));
    add(
        "asks twice",
        "givesItsModelsChoicesWithOneCallEachOverAllSessions",
        "the model's next one",
        "decide",
        call -> {
          call.proceed();
          return call.proceed();
        });
    add(
        "uses more than its bound",
        "statesATokenBoundThatChangesNothingAndCoversTheUsage",
        "covers the usage",
        "decide",
        call -> call.<Answers>proceed().withUsage(Usage.of(5000, 0, 0, 1)));
    add(
        "gives one session another's answer",
        "servesManySessionsAtOnce",
        "an answer of its own",
        "decide",
        call -> {
          first.compareAndSet(null, call.proceed());
          return first.get();
        });
    // The other faults of a client are shown for suppliers, which have the same tests.
    for (Fault fault :
        List.of(
            Fault.RETRIES_A_RATE_LIMIT,
            Fault.QUOTES_THE_ERROR,
            Fault.TAKES_NO_USAGE_FOR_ZERO,
            Fault.TAKES_ANY_200_FOR_AN_ANSWER)) {
      breaches.add(fault.name(), PROVIDER, fault.complaint, () -> calling(fault, state -> state));
    }
    var history = new StringBuilder();
    return breaches
        .add(
            "keeps a history",
            PROVIDER,
            "not sent for another",
            () -> calling(Fault.QUOTES_THE_ERROR, state -> history.append(state).toString()))
        .all();
  }

  @Test
  void aSubclassWithoutTheHookSkipsTheFailingProviderAndSaysWhy() throws Throwable {
    assertThat(
            Breaches.skipsOf(
                DeciderContract.class,
                () -> contractOn("decide", call -> call.proceed(), (url, key) -> Optional.empty())))
        .singleElement()
        .asString()
        .contains("deciderCalling");
  }

  private void add(
      String fault, String test, String complaint, String method, Replacement replacement) {
    breaches.add(
        fault,
        test,
        complaint,
        () -> contractOn(method, replacement, (url, key) -> Optional.empty()));
  }

  private static DeciderContract calling(Fault fault, UnaryOperator<String> request) {
    return contractOn(
        "decide",
        call -> call.proceed(),
        (baseUrl, key) ->
            Optional.of(
                tampered(
                    List.of(),
                    "decide",
                    call ->
                        answers(
                            new CarelessClient(fault, baseUrl, key)
                                .call(request.apply(call.<Inquiry>argument(0).state()))))));
  }

  private static Answers answers(CarelessClient.Reply reply) {
    Answers answers =
        reply
            .failure()
            .map(Answers::failed)
            .orElse(Answers.of(Map.of("operation", Answer.of("done", 1))));
    return reply.usage().map(answers::withUsage).orElse(answers);
  }

  private static Decider tampered(List<String> choices, String method, Replacement replacement) {
    Decider session =
        Tamper.with(Decider.class, new ScriptedDeciderTest().decider(choices), method, replacement);
    return Tamper.with(Decider.class, session, "open", call -> session);
  }

  private static DeciderContract contractOn(
      String method,
      Replacement replacement,
      BiFunction<String, String, Optional<Decider>> calling) {
    return new DeciderContract() {
      @Override
      protected Decider decider(List<String> choices) {
        return tampered(choices, method, replacement);
      }

      @Override
      protected Optional<Decider> deciderCalling(String baseUrl, String key) {
        return calling.apply(baseUrl, key);
      }
    };
  }
}
