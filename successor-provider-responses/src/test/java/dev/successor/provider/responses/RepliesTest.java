package dev.successor.provider.responses;

import static dev.successor.provider.responses.Fixtures.call;
import static dev.successor.provider.responses.Fixtures.response;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.spi.Advice;
import dev.successor.spi.Advice.Kind;
import dev.successor.spi.Conversation;
import dev.successor.spi.Usage;
import dev.successor.testkit.ScriptedProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of reply amounts to. Whatever that is, its usage and request ID are kept. */
class RepliesTest {
  private static final String CLICK =
      "\"actions\":[{\"type\":\"click\",\"x\":10,\"y\":20,\"button\":\"left\"}]";

  private static Advice advice(String reply, Kind expected) throws InterruptedException {
    try (var provider = ScriptedProvider.builder().raw(200, reply).start();
        Conversation conversation = Fixtures.supplier(provider).open(Fixtures.WEB)) {
      Advice advice = conversation.advise(Fixtures.after());
      assertThat(advice.kind()).as("%s", advice).isEqualTo(expected);
      assertThat(advice.usage()).contains(Usage.of(100, 4000, 900, 70));
      assertThat(advice.requestId()).contains("scripted-1");
      return advice;
    }
  }

  private static String message(String fields, String text) {
    return "{\"type\":\"message\",%s\"content\":[{\"type\":\"output_text\",\"text\":\"%s\"}]}"
        .formatted(fields, text);
  }

  @Test
  void aKeyListIsOneChordAndASingleActionIsABatch() throws InterruptedException {
    String fields = "\"actions\":null,\"action\":{\"type\":\"keypress\",\"keys\":[\"CTRL\",\"A\"]}";

    assertThat(advice(response(call("c1", fields)), Kind.ACT).actions())
        .containsExactly(Action.keypress("ctrl+a"));
  }

  @Test
  void aSafetyCheckGivesReviewAndNoActionAtAll() throws InterruptedException {
    String check = ",\"pending_safety_checks\":[{\"id\":\"s\",\"code\":\"sensitive_domain\"}]";

    Advice advice = advice(response(call("c1", CLICK + check)), Kind.REVIEW);

    assertThat(advice.actions()).isEmpty();
    assertThat(advice.text()).contains("sensitive_domain");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"type\":\"shell_call\",\"call_id\":\"c2\"}",
        "{\"type\":\"function_call\",\"call_id\":\"c2\",\"name\":\"click\",\"arguments\":\"{}\"}",
        "7"
      })
  void aToolThatWasNotOfferedGivesReviewEvenBesideAGoodCall(String item) throws Exception {
    assertThat(advice(response(call("c1", CLICK) + "," + item), Kind.REVIEW).text())
        .contains("not offered");
  }

  @Test
  void aMisalignmentErrorGivesReview() throws InterruptedException {
    String error = "\"error\":{\"code\":\"misalignment_policy_violation\",\"message\":\"Halted\"}";

    assertThat(advice(response(error, ""), Kind.REVIEW).text()).contains("Halted");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "status":"incomplete","incomplete_details":{"reason":"max_output_tokens"} | raise the output cap
          "status":"failed","error":{"code":"server_error","message":"Try later"}   | Try later
          "status":"in_progress"                                                    | in_progress
          "status":null                                                             | status
          """)
  void nothingRunsFromAResponseThatIsNotCompleted(String fields, String said) throws Exception {
    assertThat(advice(response(fields, call("c1", CLICK)), Kind.FAILED).text()).contains(said);
  }

  @Test
  void nothingRunsFromACallThatIsUnfinishedOrCannotBeAnswered() throws InterruptedException {
    advice(response(call("c1", CLICK).replace("completed", "incomplete")), Kind.FAILED);
    advice(response(call("", CLICK)), Kind.FAILED);
    advice(response(call("c1", CLICK) + "," + call("c1", CLICK)), Kind.FAILED);
  }

  @Test
  void aCallThatCannotBeReadIsMalformed() throws InterruptedException {
    advice(response(call("c1", CLICK.replace("10", "\"ten\""))), Kind.MALFORMED);
    advice(response(call("c1", CLICK + ",\"action\":{\"type\":\"wait\"}")), Kind.MALFORMED);
    advice(response(call("c1", "\"actions\":null")), Kind.MALFORMED);
    advice(response(call("c1", CLICK) + "," + call("c2", CLICK)), Kind.MALFORMED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{\\\"offset\\\":", "{\\\"type\\\":\\\"wait\\\"}"})
  void argumentsThatAreNotTheToolsAreMalformed(String arguments) throws InterruptedException {
    String call = "{\"type\":\"function_call\",\"call_id\":\"c\",\"name\":\"read_text\",";

    advice(response(call + "\"arguments\":\"" + arguments + "\"}"), Kind.MALFORMED);
  }

  @Test
  void theSummaryJoinsTheFinalMessagesAndLeavesOutCommentary() throws InterruptedException {
    String items =
        String.join(
            ",",
            message("\"phase\":\"commentary\",", "Looking"),
            message("\"phase\":null,", "Saved."),
            message("\"phase\":\"final_answer\",\"role\":\"assistant\",", "Total: 7"));

    assertThat(advice(response(items), Kind.DONE).text()).isEqualTo("Saved.\nTotal: 7");
  }

  @Test
  void aMessageBesideACallIsNoCompletion() throws InterruptedException {
    advice(response(message("", "Saved.") + "," + call("c1", CLICK)), Kind.ACT);
  }

  @Test
  void onlyAFinishedNonBlankAnswerFromTheAssistantCompletes() throws InterruptedException {
    advice(response(""), Kind.FAILED);
    advice(response("{\"type\":\"reasoning\",\"id\":\"rs\",\"summary\":[]}"), Kind.FAILED);
    advice(response(message("\"phase\":\"commentary\",", "Saved.")), Kind.FAILED);
    advice(response(message("\"role\":\"user\",", "Saved.")), Kind.FAILED);
    advice(response(message("\"status\":\"incomplete\",", "Sav")), Kind.FAILED);
    advice(response(message("", " \\u00a0\\n")), Kind.FAILED);
    advice(response(message("", " ".repeat(4000) + "Saved.")), Kind.FAILED);
  }

  @Test
  void aRefusalFailsInTheModelsWords() throws InterruptedException {
    String refusal =
        "{\"type\":\"message\",\"content\":[{\"type\":\"refusal\",\"refusal\":\"No\"}]}";

    assertThat(advice(response(refusal), Kind.FAILED).text()).isEqualTo("the model refused: No");
  }
}
