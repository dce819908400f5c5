package dev.successor.provider.chat;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.openai.core.ObjectMappers;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionMessage;
import com.openai.models.chat.completions.ChatCompletionMessageFunctionToolCall;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Progress;
import dev.successor.api.RunState;
import dev.successor.api.Task;
import dev.successor.core.provider.Wire;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whole runs on the fake computer. OpenAI's SDK builds the replies, and must accept each request.
 */
@Timeout(120)
class ChatSupplierTest {
  private static final String KEY = "sk-proj-Zq8Vw31Lm0TxB7ycd92Rk";
  private static final String FINISH = "{\"summary\":\"Typed.\"}";

  @TempDir private Path folder;
  private final FakeActuator computer = FakeActuator.create();
  private final Task.Builder task =
      Task.inline("Type a note.", "<textarea>").rights(InputRights.SYNTHETIC, "CC0-1.0");
  private final RunOptions.Builder options = RunOptions.builder();
  private final List<JsonNode> requests = new ArrayList<>();
  private UnaryOperator<ChatSupplier> settings = UnaryOperator.identity();

  private static String typing(String text) {
    return Wire.object().put("operation", "type").put("target", "t1").put("text", text).toString();
  }

  /** Returns a reply that calls tools, given as names and arguments by turns. */
  private static String calling(String... calls) throws IOException {
    var message =
        ChatCompletionMessage.builder().content(Optional.empty()).refusal(Optional.empty());
    for (int i = 0; i < calls.length; i += 2) {
      var function =
          ChatCompletionMessageFunctionToolCall.Function.builder()
              .name(calls[i])
              .arguments(calls[i + 1])
              .build();
      message.addToolCall(
          ChatCompletionMessageFunctionToolCall.builder().id("c" + i).function(function).build());
    }
    var choice =
        ChatCompletion.Choice.builder()
            .index(0)
            .logprobs(Optional.empty())
            .finishReason(ChatCompletion.Choice.FinishReason.TOOL_CALLS)
            .message(message.build());
    return ObjectMappers.jsonMapper()
        .writeValueAsString(
            ChatCompletion.builder()
                .id("r")
                .created(0)
                .model("m")
                .addChoice(choice.build())
                .build());
  }

  private static ScriptedProvider.Builder script() {
    return ScriptedProvider.builder();
  }

  private Outcome run(ScriptedProvider.Builder script) throws IOException {
    try (ScriptedProvider provider = script.start();
        Successor successor =
            Successor.builder().home(folder.resolve("home")).actuator(computer).build()) {
      // The SDK accepts only the names of models that it knows.
      ChatSupplier chat =
          ChatSupplier.model("gpt-4o").withBaseUrl(provider.baseUrl()).withKey(() -> KEY);
      options.supplier(provider.label(settings.apply(chat)));
      Outcome outcome =
          successor.runUnattended(
              successor.prepare(task.build(), options.build()), folder.resolve("out"));
      Verifier.trusting(successor.publicKey()).verify(outcome.folder());
      for (ScriptedProvider.Request request : provider.requests()) {
        ObjectMappers.jsonMapper()
            .readValue(request.body(), ChatCompletionCreateParams.Body.class)
            .validate();
        requests.add(Wire.read(request.body()));
        assertAnswered(Wire.read(request.body()).path("messages"));
      }
      return outcome;
    }
  }

  private static void assertAnswered(JsonNode messages) {
    Deque<String> open = new ArrayDeque<>();
    for (JsonNode message : messages) {
      assertThat(message.path("tool_call_id").textValue()).isEqualTo(open.poll());
      message.path("tool_calls").forEach(call -> open.add(call.path("id").asText()));
    }
    assertThat(open).as("calls with no answer").isEmpty();
  }

  /** Returns what the tools said, as the last request holds it. */
  private List<String> answers() {
    return requests
        .get(requests.size() - 1)
        .path("messages")
        .valueStream()
        .filter(message -> message.has("tool_call_id"))
        .map(message -> message.path("content").asText())
        .toList();
  }

  @Test
  void eachCallToTheModelIsOneTurnHoweverManyStepsItTakes() throws IOException {
    task.maxTurns(2);
    Outcome outcome =
        run(
            script()
                .raw(200, calling("computer_act", typing("one"), "computer_act", typing("<|two|>")))
                .call("finish", FINISH));

    assertThat(outcome.claim()).contains("Typed.");
    assertThat(outcome.visibleText()).contains("<|two|>");
    assertThat(outcome.effects())
        .map(effect -> effect.kind().name())
        .containsExactly("PROVIDER_CALL", "ACTION", "ACTION", "PROVIDER_CALL");
    assertThat(outcome.toJson().strings("test_doubles")).contains("supplier");
    assertThat(requests.get(0).at("/messages/1/content").asText()).contains("Type a note.", "[t1 ");
    assertThat(answers().get(0))
        .as("a page that a later one replaces is left out")
        .doesNotContain("observationId");
    assertThat(answers().get(1)).contains("observationId", "\\u003c|two|>");
  }

  @Test
  void withNoPicturesNoneIsOfferedOrSent() throws IOException {
    Outcome outcome =
        run(script().call("computer_observe", "{}").done("<think>Hm.</think>It is empty."));

    assertThat(outcome.claim()).contains("It is empty.");
    assertThat(requests.get(1).findValues("image_url")).isEmpty();
    assertThat(requests.get(1).path("tools").findValues("screenshot")).isEmpty();
    assertThat(requests.get(1).path("tools"))
        .map(tool -> tool.at("/function/name").asText())
        .contains("computer_act", "computer_input", "finish")
        .doesNotContain("computer_run", "computer_close");
    assertThat(requests.get(1).fieldNames())
        .toIterable()
        .containsOnly("model", "max_tokens", "tools", "messages");
  }

  @Test
  void aPictureFollowsInAUserMessageAndTheirNumberIsBounded() throws IOException {
    settings = chat -> chat.withMaxImages(3);
    ScriptedProvider.Builder script = script();
    IntStream.range(0, 6).forEach(turn -> script.call("computer_observe", ""));

    run(script.call("finish", FINISH));

    assertThat(requests)
        .map(request -> request.findValues("image_url").size())
        .containsExactly(1, 2, 3, 1, 2, 3, 1);
    assertThat(requests.get(6).at("/messages/1/content").asText())
        .contains("Type a note.", "computer_observe");
  }

  @Test
  void aModelsMistakesAreExplainedAndNothingRunsAfterOne() throws IOException {
    Outcome outcome =
        run(
            script()
                .raw(
                    200,
                    calling("computer_act", "{\"operation\":", "computer_act", typing("never")))
                .call("bash", "{}")
                .call("finish", "{}")
                .raw(
                    200,
                    calling("computer_act", typing("kept"), "finish", FINISH)
                        .replace("\"c2\"", "\"c0\""))
                .call("finish", FINISH));

    assertThat(outcome.visibleText()).contains("kept");
    assertThat(String.join("\n", answers()))
        .containsSubsequence(
            "not one JSON object",
            "earlier call",
            "no such tool",
            "give the summary",
            "executed",
            "finish alone");
    assertThat(requests.get(1).findValuesAsText("arguments"))
        .as("servers refuse a history with broken JSON")
        .startsWith("{}");
  }

  @Test
  void aSignatureInACallGoesBackWhole() throws IOException {
    String signed =
        calling("computer_observe", "{}")
            .replace(
                "\"id\":\"c0\"",
                "\"id\":\"c0\",\"extra_content\":{\"google\":{\"thought_signature\":\"s1\"}}");

    run(script().raw(200, signed).call("finish", FINISH));

    assertThat(requests.get(1).findValuesAsText("thought_signature")).containsExactly("s1");
  }

  @Test
  void aRetrySendsTheSameRequestAndRepeatsNoStep() throws IOException {
    options.retries(1);

    Outcome outcome =
        run(script().call("computer_act", typing("once")).raw(503, "{}").call("finish", FINISH));

    assertThat(outcome.isCompleted()).isTrue();
    assertThat(computer.performed()).hasSize(1);
    assertThat(requests.get(2)).isEqualTo(requests.get(1));
  }

  @Test
  void aFailingProviderIsCalledOnceAndItsEchoOfTheKeyIsHidden() throws IOException {
    Outcome outcome =
        run(script().raw(429, "{\"error\":\"slow down, " + KEY + "\"}").done("Typed."));

    assertThat(outcome.errorMessage().orElseThrow()).endsWith("slow down, [key]");
    assertThat(requests).hasSize(1);
    assertThat(Files.readString(outcome.folder().resolve("events.jsonl"))).doesNotContain(KEY);
  }

  @Test
  void aTypedResultIsTheFinishToolsArgumentsOrAMessage() throws IOException {
    options.resultSchema(
        "{\"type\":\"object\",\"properties\":{\"total\":{\"type\":\"number\"}},\"required\":[\"total\"]}");

    Outcome outcome =
        run(
            script()
                .call("finish", "{\"total\":\"7\"}")
                .done("Seven.")
                .call("finish", "{\"total\": 7.10}"));

    assertThat(outcome.result()).contains("{\"total\":7.10}");
    assertThat(requests.get(0).path("tools").findValues("total")).hasSize(1);
    assertThat(answers()).singleElement().asString().contains("Not finished", "at /total");
    assertThat(requests.get(2).at("/messages/5/content").asText()).contains("not one JSON value");
  }

  @Test
  void threeRefusedBatchesInARowEndTheRun() throws IOException {
    String leaving =
        "{\"actions\":[{\"type\":\"navigate\",\"url\":\"https://elsewhere.invalid/\"}]}";

    Outcome outcome =
        run(
            script()
                .call("computer_input", leaving)
                .call("computer_input", leaving)
                .call("computer_input", leaving)
                .done("Went."));

    assertThat(outcome.error()).contains(ErrorCode.ACTION_REFUSED);
    assertThat(computer.performed()).isEmpty();
    assertThat(requests).hasSize(3);
  }

  @Test
  void aStopInTheMiddleOfATurnsCallsEndsTheRunWithAReceipt() throws IOException {
    options.listener(
        progress -> {
          if (progress.kind() == Progress.Kind.OBSERVED && !computer.performed().isEmpty()) {
            try (Successor other = Successor.builder().home(folder.resolve("home")).build()) {
              other.stop(progress.runId());
            }
          }
        });

    Outcome outcome =
        run(
            script()
                .raw(200, calling("computer_act", typing("one"), "computer_act", typing("two")))
                .done("Typed."));

    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(computer.performed()).hasSize(1);
  }

  @Test
  void theHistoryStaysBounded() throws IOException {
    settings = chat -> chat.withMaxHistoryTokens(10_000);
    task.maxTurns(30);
    ScriptedProvider.Builder script = script();
    IntStream.range(0, 29)
        .forEach(turn -> script.call("computer_act", typing(turn + "x".repeat(1000))));

    assertThat(run(script.done("Typed.")).isCompleted()).isTrue();

    // The limit, the record of trimmed turns, and the standing instructions.
    assertThat(requests)
        .allMatch(request -> request.path("messages").toString().length() < 10_000 + 13_000 + 3000);
  }
}
