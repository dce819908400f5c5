package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.successor.api.Answer;
import dev.successor.api.JsonObject;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Decider} must do. Extend it, and say how to script the decider's model and how
 * to point it at a provider that fails.
 */
@Timeout(120)
public abstract class DeciderContract {
  private static final String QUESTION = "operation";
  private static final List<String> CHOICES = List.of("click", "wait", "review", "done");

  /** For subclasses. */
  protected DeciderContract() {}

  /**
   * Returns a decider whose model answers the question {@code operation} with these choices, one a
   * call. It is called once for each test.
   */
  protected abstract Decider decider(List<String> choices);

  /**
   * Returns the decider with its provider at a loopback base URL, which ends in {@code /v1}, and
   * with a key. By default there is none, and the tests of a failing provider are skipped.
   */
  protected Optional<Decider> deciderCalling(String baseUrl, String key) {
    return Optional.empty();
  }

  @Test
  final void keepsOneIdentityWhateverItHasDone() throws Exception {
    Decider decider = decider(CHOICES);
    SupplierIdentity before = decider.identity();

    decideOnce(decider, "a list");

    assertThat(decider.identity())
        .as("a permit binds the identity")
        .usingRecursiveComparison()
        .isEqualTo(before);
  }

  @Test
  final void givesItsModelsChoicesWithOneCallEachOverAllSessions() throws Exception {
    Decider decider = decider(CHOICES);
    List<String> given = new ArrayList<>();

    for (String page : CHOICES) {
      given.add(choice(decideOnce(decider, page)));
    }

    assertThat(given).as("each answer is the model's next one").isEqualTo(CHOICES);
  }

  @Test
  final void statesATokenBoundThatChangesNothingAndCoversTheUsage() throws Exception {
    Decider decider = decider(CHOICES);
    long bound = decider.tokenBound(inquiry("a list"));
    assertThat(decider.tokenBound(inquiry("a list")))
        .as("the bound is steady")
        .isPositive()
        .isEqualTo(bound);

    Answers answers = decideOnce(decider, "a list");

    assertThat(choice(answers)).as("stating the bound made no call").isEqualTo(CHOICES.get(0));
    assertThat(answers.usage().map(Usage::total).orElse(0L))
        .as("the bound covers the usage")
        .isLessThanOrEqualTo(bound);
  }

  @Test
  final void servesManySessionsAtOnce() throws InterruptedException {
    Decider decider = decider(CHOICES);
    List<Call<Answers>> calls =
        CHOICES.stream().map(page -> new Call<>(() -> decideOnce(decider, page))).toList();
    List<String> given = new ArrayList<>();

    for (Call<Answers> call : calls) {
      given.add(choice(call.awaitResult(Call.PATIENCE, "each session is answered")));
    }

    assertThat(given)
        .as("each session gets an answer of its own")
        .containsExactlyInAnyOrderElementsOf(CHOICES);
  }

  @TestFactory
  final Stream<DynamicTest> callsAFailingProviderOnceAndLeaksNoKey() {
    // The test kit's own double has no provider.
    if (decider(CHOICES) instanceof ScriptedDecider) {
      return Stream.empty();
    }
    var duties = new ProviderDuties(this::call, Call.PATIENCE);
    return Stream.concat(
        duties.tests(), Stream.of(dynamicTest("a later inquiry", this::keepsNoHistory)));
  }

  private void keepsNoHistory() throws Exception {
    try (var provider = new LoopbackServer(LoopbackServer.answering(500))) {
      Decider decider = calling(provider.origin() + "/v1");
      for (String page : List.of("first-page", "second-page")) {
        new Call<>(() -> decideOnce(decider, page)).awaitEnd(Call.PATIENCE, "the call ends");
      }

      assertThat(provider.received())
          .as("one session's page is not sent for another")
          .filteredOn(request -> request.body().contains("second-page"))
          .noneMatch(request -> request.body().contains("first-page"));
    }
  }

  private Callable<ProviderDuties.Result> call(String baseUrl) {
    Decider decider = calling(baseUrl);
    return () -> {
      Answers answers = decideOnce(decider, "a list");
      return new ProviderDuties.Result(
          answers.byQuestion().isEmpty(),
          ProviderDuties.describe(decider.identity())
              + List.of(decider, answers, answers.requestId()),
          answers.usage());
    };
  }

  private Decider calling(String baseUrl) {
    Optional<Decider> decider = deciderCalling(baseUrl, ProviderDuties.KEY);
    assumeTrue(decider.isPresent(), "override deciderCalling to test it on a failing provider");
    return decider.orElseThrow();
  }

  /** Does as a session with one decision would. */
  @SuppressWarnings("ReferenceEquality") // The host's own decider is never closed.
  private static Answers decideOnce(Decider decider, String page) throws Exception {
    Decider session = decider.open();
    try {
      return session.decide(inquiry(page));
    } finally {
      if (session != decider) {
        session.close();
      }
    }
  }

  private static String choice(Answers answers) {
    Answer answer = answers.byQuestion().get(QUESTION);
    return answer == null ? answers.toString() : answer.choice();
  }

  private static Inquiry inquiry(String page) {
    Map<String, String> meanings =
        CHOICES.stream()
            .collect(Collectors.toMap(choice -> choice, choice -> "Choose to " + choice));
    return Inquiry.of(
        JsonObject.builder().put("goal", "Save the report.").put("page", page).build().toString(),
        List.of(Inquiry.Question.of(QUESTION, "What comes next?", meanings)));
  }
}
