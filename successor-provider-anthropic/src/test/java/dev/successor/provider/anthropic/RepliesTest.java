package dev.successor.provider.anthropic;

import static dev.successor.provider.anthropic.Talk.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Point;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Usage;
import dev.successor.testkit.ScriptedProvider;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RepliesTest {
  private static final String USAGE =
      """
      {"input_tokens":100,"output_tokens":70,"cache_read_input_tokens":4000,"cache_creation_input_tokens":900}""";

  private static String call(String name, String input) {
    return """
        {"type":"tool_use","id":"id_%1$s","caller":{"type":"direct"},"toolset_name":"computer","name":"%1$s","input":%2$s}"""
        .formatted(name, input.replace('\'', '"'));
  }

  private static String message(String stopReason, String blocks, String usage) {
    return "{\"stop_reason\":\"%s\",\"content\":[%s],\"usage\":%s}"
        .formatted(stopReason, blocks.replace('\'', '"'), usage.replace('\'', '"'));
  }

  private static Advice adviceOf(int status, String body) throws Exception {
    try (var talk = new Talk(ScriptedProvider.builder().raw(status, body))) {
      return talk.advise(after());
    }
  }

  private static Advice adviceOf(String stopReason, String... blocks) throws Exception {
    return adviceOf(200, message(stopReason, String.join(",", blocks), USAGE));
  }

  static Stream<Arguments> calls() {
    return Stream.of(
        arguments("left_click", "{'coordinate':[4,9],'text':null}", List.of(Action.click(4, 9))),
        arguments(
            "right_click",
            "{'coordinate':[4,9],'text':'ctrl+shift'}",
            List.of(
                Action.click(4, 9, MouseButton.RIGHT)
                    .holding(List.of(Modifier.CTRL, Modifier.SHIFT)))),
        arguments("triple_click", "{'coordinate':[4,9]}", List.of(Action.tripleClick(4, 9))),
        arguments(
            "left_click_drag",
            "{'start_coordinate':[1,2],'coordinate':[3,4]}",
            List.of(Action.drag(List.of(new Point(1, 2), new Point(3, 4))))),
        arguments(
            "scroll",
            "{'coordinate':[4,9],'scroll_direction':'up','scroll_amount':3}",
            List.of(Action.scroll(4, 9, 0, -300))),
        arguments(
            "scroll",
            "{'coordinate':[4,9],'scroll_direction':'right','scroll_amount':1}",
            List.of(Action.scroll(4, 9, 100, 0))),
        arguments(
            "key",
            "{'text':'BackSpace','repeat':3}",
            Collections.nCopies(3, Action.keypress("BACKSPACE"))),
        arguments("key", "{'text':'Page_Down'}", List.of(Action.keypress("PAGEDOWN"))),
        arguments("key", "{'text':'ctrl+a'}", List.of(Action.keypress("CTRL", "A"))),
        arguments("wait", "{'duration':2}", List.of(Action.waitForPage(Duration.ofSeconds(2)))),
        arguments(
            "scroll",
            "{'coordinate':[4,9],'scroll_direction':'down','scroll_amount':25}",
            List.of(Action.scroll(4, 9, 0, 2000), Action.scroll(4, 9, 0, 500))));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void readsEachCallThatTheSdkDescribes(String name, String input, List<Action> actions)
      throws Exception {
    Oracle.assertValidCall(call(name, input));

    assertThat(adviceOf("tool_use", call(name, input)).actions()).isEqualTo(actions);
  }

  @ParameterizedTest
  @EnumSource(ActionPolicy.class)
  void repeatsThatOverfillTheBatchAreCutAndTheModelIsTold(ActionPolicy policy) throws Exception {
    String calls = call("key", "{'text':'Tab','repeat':30}") + "," + call("type", "{'text':'Q3'}");
    var script =
        ScriptedProvider.builder().raw(200, message("tool_use", calls, USAGE)).done("Done.");
    try (var talk =
        new Talk(script, Briefing.of(Talk.WEB.task(), policy, Talk.WEB.actionTypes()), it -> it)) {
      List<Action> batch = talk.advise(after()).actions();
      talk.advise(after(batch.toArray(Action[]::new)));

      assertThat(batch).isEqualTo(Collections.nCopies(policy.maxBatch(), Action.keypress("TAB")));
      assertThat(talk.shown())
          .map(block -> block.path("is_error").asBoolean())
          .containsExactly(true, true, false);
      assertThat(talk.shown().at("/0/content/0/text").asText())
          .startsWith("Only " + policy.maxBatch() + " of this call's 30 actions ran");
    }
  }

  @Test
  void clickWithNoCoordinateIsWhereThePointerWillBe() throws Exception {
    Advice advice =
        adviceOf("tool_use", call("mouse_move", "{'coordinate':[7,8]}"), call("left_click", "{}"));

    assertThat(advice.actions()).containsExactly(Action.move(7, 8), Action.click(7, 8));
  }

  @Test
  void moveThatWasRefusedDoesNotMoveThePointer() throws Exception {
    ScriptedProvider.Builder script =
        ScriptedProvider.builder()
            .act(Action.move(1, 2))
            .act(Action.move(9000, 9000))
            .raw(200, message("tool_use", call("left_click", "{}"), USAGE));
    try (var talk = new Talk(script)) {
      talk.advise(after());
      talk.advise(after(Action.move(1, 2)));

      assertThat(talk.advise(after().withRefusal("off the screen")).actions())
          .containsExactly(Action.click(1, 2));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          left_click | {}                                 | the pointer has not been moved
          left_click | {'coordinate':[1]}                 | coordinate must be [x, y]
          left_click | {'coordinate':['1','2']}           | x must be a number
          left_click | {'coordinate':[1,2],'count':2}     | takes no field "count"
          key        | {'text':'super'}                   | system key
          key        | {'text':'Tab','repeat':1000000000} | repeat must be
          scroll     | {'coordinate':[1,2],'scroll_amount':1,'scroll_direction':'in'} | scroll_direction
          zoom       | {'region':[0,0,9,9]}               | "zoom" is not available
          type       | {'text':7}                         | text must be a string
          """)
  void unreadableCallSpoilsItsBatchAndIsAnswered(String name, String input, String reason)
      throws Exception {
    String reply = message("tool_use", call("screenshot", "{}") + "," + call(name, input), USAGE);
    try (var talk = new Talk(ScriptedProvider.builder().raw(200, reply).done("Done."))) {
      Advice advice = talk.advise(after());
      talk.advise(after().withRefusal(advice.text()));

      assertThat(advice.kind()).isEqualTo(Advice.Kind.MALFORMED);
      assertThat(talk.shown().at("/0/content/0/text").asText()).contains("call 2: ", reason);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          end_turn   | {'type':'text','text':'Saved.'}                      | DONE   | Saved.
          end_turn   | {'type':'thinking','thinking':'Saved.'}              | FAILED | neither
          end_turn   | {'type':'tool_use','id':'t','name':'back','input':{}} | FAILED | both ends
          tool_use   | {'type':'text','text':'Saved.'}                      | FAILED | lack IDs
          max_tokens | {'type':'tool_use','id':'t','name':'back','input':{}} | FAILED | raise the output cap
          refusal    | {'type':'text','text':'No.'}                         | FAILED | refused
          pause_turn | {'type':'text','text':'Saved.'}                      | FAILED | pause_turn
          model_context_window_exceeded | {'type':'text','text':'S'}        | FAILED | context is full
          tool_use   | {'type':'tool_use','id':'t','name':'bash','input':{}} | REVIEW | bash
          tool_use   | {'type':'tool_use','id':'t','toolset_name':'browser','name':'type','input':{}} | REVIEW | type
          end_turn   | {'type':'server_tool_use','id':'t'}                  | REVIEW | server_tool_use
          """)
  void endingsKeepTheirUsage(String stopReason, String block, Advice.Kind kind, String text)
      throws Exception {
    Advice advice = adviceOf(stopReason, block);

    assertThat(advice.kind()).isEqualTo(kind);
    assertThat(advice.text()).contains(text);
    assertThat(advice.usage()).contains(Usage.of(100, 4000, 900, 70));
  }

  @Test
  void callsThatShareAnIdAreNotRun() throws Exception {
    assertThat(adviceOf("tool_use", call("screenshot", "{}"), call("screenshot", "{}")).kind())
        .isEqualTo(Advice.Kind.FAILED);
  }

  @Test
  void nullCacheCountsAreNoneAndAnyOtherGapLeavesUsageUnknown() throws Exception {
    String done = "{'type':'text','text':'Saved.'}";
    String nulls = "{'input_tokens':5,'output_tokens':7,'cache_read_input_tokens':null}";

    assertThat(adviceOf(200, message("end_turn", done, nulls)).usage())
        .contains(Usage.of(5, 0, 0, 7));
    assertThat(adviceOf(200, message("end_turn", done, "{'input_tokens':5}")).usage()).isEmpty();
  }

  @Test
  void errorGivesItsStatusAndMessage() throws Exception {
    String body =
        "{\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\",\"message\":\"Overloaded\"}}";

    Advice advice = adviceOf(529, body);

    assertThat(advice.kind()).isEqualTo(Advice.Kind.FAILED);
    assertThat(advice.text()).contains("HTTP 529", "Overloaded");
  }
}
