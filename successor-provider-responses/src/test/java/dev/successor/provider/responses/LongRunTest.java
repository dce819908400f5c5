package dev.successor.provider.responses;

import static dev.successor.provider.responses.Fixtures.CLICK;
import static dev.successor.provider.responses.Fixtures.GOAL;
import static dev.successor.provider.responses.Fixtures.WEB;
import static dev.successor.provider.responses.Fixtures.after;
import static dev.successor.provider.responses.Fixtures.call;
import static dev.successor.provider.responses.Fixtures.json;
import static dev.successor.provider.responses.Fixtures.page;
import static dev.successor.provider.responses.Fixtures.response;
import static dev.successor.provider.responses.Fixtures.supplier;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.core.provider.Cost;
import dev.successor.spi.Conversation;
import dev.successor.testkit.ScriptedProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How the history grows and is trimmed. */
class LongRunTest {
  private static final String WAIT = response(call("c", "\"actions\":[{\"type\":\"wait\"}]"));

  private static List<String> bodies(int turns, UnaryOperator<ResponsesSupplier> settings)
      throws InterruptedException {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    IntStream.range(0, turns).forEach(turn -> script.act(Action.type("row " + turn)));
    try (ScriptedProvider provider = script.start();
        Conversation conversation = settings.apply(supplier(provider)).open(WEB)) {
      List<Action> batch = List.of();
      for (int turn = 0; turn < turns; turn++) {
        batch = conversation.advise(after(page(turn, 100), batch)).actions();
      }
      return provider.requests().stream().map(ScriptedProvider.Request::body).toList();
    }
  }

  @Test
  void overAHundredTurnsEachRequestExtendsTheLastButForTwoTrims() throws InterruptedException {
    List<String> bodies = bodies(100, UnaryOperator.identity());

    List<Integer> trims = new ArrayList<>();
    for (int turn = 1; turn < bodies.size(); turn++) {
      String last = bodies.get(turn - 1);
      if (!bodies.get(turn).startsWith(last.substring(0, last.length() - "]}".length()))) {
        trims.add(turn);
      }
    }
    assertThat(trims).containsExactly(50, 85);
    assertThat(bodies.stream().mapToInt(body -> json(body).findValues("image_url").size()).max())
        .as("Azure refuses a 51st image")
        .hasValue(50);
  }

  @Test
  void trimmingKeepsEachCallWithItsReasoningAndARealScreenshot() throws InterruptedException {
    for (String body : bodies(20, supplier -> supplier.withMaxImages(6))) {
      JsonNode input = json(body).path("input");
      assertThat(input.at("/0/content/0/text").asText()).contains(GOAL);
      assertThat(input.findValues("image_url")).hasSizeBetween(1, 6);
      assertThat(input.size() % 3).isOne();
      Oracle.assertCallsAreAnswered(input);
      for (int i = 1; i < input.size(); i += 3) {
        String number = input.path(i + 1).path("call_id").asText().replace("call_", "");
        assertThat(input.path(i).path("id").asText()).isEqualTo("rs_" + number);
        assertThat(input.path(i + 2).at("/output/image_url").asText()).hasSizeGreaterThan(100);
      }
    }
  }

  @Test
  void trimmedStepsLeaveARecordInWords() throws InterruptedException {
    JsonNode last = json(bodies(10, supplier -> supplier.withMaxHistoryTokens(10_000)).get(9));

    assertThat(last.findValues("image_url")).hasSizeLessThan(3);
    assertThat(last.at("/input/0/content/0/text").asText())
        .containsSubsequence(GOAL, "<untrusted>", "row 0", "row 6", "</untrusted>");
  }

  @Test
  void fiveHundredTurnsHoldNoMoreThanTheByteLimitAndABoundedRecord() {
    var output = new ModelOutput(json(WAIT));
    var turn = after(page(0, 30_000), List.of(Action.type("x".repeat(4000))));
    Transcript transcript = Transcript.start(WEB, new Cost(50, 500_000, 250_000), 0);
    for (int i = 0; i < 500; i++) {
      transcript = transcript.showing(turn);
      assertThat(transcript.items().stream().mapToInt(item -> item.length).sum())
          .isLessThan(515_000);
      assertThat(transcript.tokenBound()).isLessThan(100_000);
      transcript = transcript.answered(output, Optional.empty(), 8192);
    }
  }

  @Test
  void theTokenBoundRestsOnReportedUsageAndEstimatesOnlyTheNewScreenshot() throws Exception {
    try (var provider = ScriptedProvider.builder().raw(200, WAIT).start();
        Conversation conversation = supplier(provider).withMaxOutputTokens(1000).open(WEB)) {
      conversation.advise(after());

      // Reported so far, one screenshot at OpenAI's rate of 1.2 tokens a patch, and a full reply.
      long most = 5070 + 922 + 1000;
      assertThat(conversation.tokenBound(after(CLICK))).isBetween(most, most + 3000);
    }
  }

  @Test
  void withNoReportedUsageTheBoundKeepsGrowing() throws Exception {
    String unmetered = WAIT.replace("usage", "other");
    try (var provider = ScriptedProvider.builder().raw(200, unmetered).start();
        Conversation conversation = supplier(provider).open(WEB)) {
      long first = conversation.tokenBound(after());

      assertThat(conversation.advise(after()).usage()).isEmpty();
      assertThat(conversation.tokenBound(after(CLICK))).isBetween(first + 922, first + 4000);
    }
  }
}
