package dev.successor.provider.visionjson;

import static dev.successor.provider.visionjson.Dialogue.completion;
import static dev.successor.provider.visionjson.Dialogue.saying;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.successor.api.Action;
import dev.successor.spi.Advice;
import dev.successor.spi.Advice.Kind;
import dev.successor.spi.Usage;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of reply amounts to. Whatever that is, its usage is kept. */
class ChatAnswerTest {
  private static final String STEP = "{\"actions\":[{\"type\":\"type\",\"text\":\"</think>\"}]}";

  private static Advice advice(UnaryOperator<VisionJsonSupplier> settings, String reply, Kind kind)
      throws InterruptedException {
    Advice advice = Dialogue.of(settings, reply).advice().get(0);
    assertThat(advice.kind()).as("%s", advice).isEqualTo(kind);
    assertThat(advice.usage()).contains(Usage.of(100, 800, 0, 422));
    return advice;
  }

  private static String clickAt(String x, String y) {
    return saying("{\"actions\":[{\"type\":\"click\",\"x\":%s,\"y\":%s}]}".formatted(x, y));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        STEP,
        "```json\n" + STEP + "\n```",
        "<think>{\"done\":true}</think>\n" + STEP,
        "The template opened this thought.</think>```\n" + STEP + "```"
      })
  void findsTheObjectBehindAThoughtOrInAFence(String content) throws InterruptedException {
    assertThat(advice(identity(), saying(content), Kind.ACT).actions())
        .containsExactly(Action.type("</think>"));
  }

  @Test
  void joinsContentThatComesInParts() throws InterruptedException {
    String parts =
        """
        "content":[{"type":"text","text":"{\\"actions\\""},{"type":"thinking","text":"Hm"},
         {"type":"text","text":":[]}"}]""";

    assertThat(advice(identity(), completion("stop", parts), Kind.ACT).actions()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "I would click Save.",
        STEP + " and so on",
        STEP + STEP,
        "[" + STEP + "]",
        "<think>" + STEP,
        "{\"actions\":[],\"actions\":[]}",
        "{\"type\":\"wait\"}",
        "{\"actions\":[],\"done\":\"true\",\"summary\":\"7\"}",
        "{\"actions\":[{\"type\":\"wait\"}],\"done\":true,\"summary\":\"7\"}",
        "{\"actions\":[],\"done\":true,\"summary\":\" \"}"
      })
  void anythingButOneClearStepIsMalformed(String content) throws InterruptedException {
    advice(identity(), saying(content), Kind.MALFORMED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reasoning", "reasoning_content"})
  void jsonFoundOnlyInReasoningIsExplainedAndNeverRun(String field) throws InterruptedException {
    String message = "\"content\":\"\",\"" + field + "\":" + new TextNode(STEP);

    assertThat(advice(identity(), completion("stop", message), Kind.FAILED).text())
        .contains("only reasoning", "response format");
  }

  @ParameterizedTest
  @CsvSource({"length, FAILED", "content_filter, FAILED", "error, FAILED", "tool_calls, REVIEW"})
  void aReplyThatDidNotStopByItselfIsNoAnswer(String finish, Kind kind) throws Exception {
    advice(identity(), completion(finish, "\"content\":" + new TextNode(STEP)), kind);
  }

  @Test
  void aRefusalFailsInTheModelsWords() throws InterruptedException {
    String refusal = completion("stop", "\"content\":null,\"refusal\":\"Not that\"");

    assertThat(advice(identity(), refusal, Kind.FAILED).text()).endsWith("refused: Not that");
  }

  @Test
  void aServerThatIgnoresTheOutputCapEndsTheRun() throws InterruptedException {
    advice(it -> it.withMaxOutputTokens(422), saying(STEP), Kind.ACT);

    assertThat(advice(it -> it.withMaxOutputTokens(421), saying(STEP), Kind.FAILED).text())
        .contains("ignored the cap", "token-cap field");
  }

  @ParameterizedTest
  @CsvSource({
    "PIXELS, 500, 500, 500, 500, 1023",
    "THOUSANDTHS, 500, 500, 512, 384, 1000",
    "THOUSANDTHS, 1000, 1000, 1023, 767, 1000",
    "FRACTIONS, 0.25, 1, 256, 767, 1",
    "RESIZED_PIXELS, 518, 378, 512, 384, 1035"
  })
  void coordinatesAreReadInTheConfiguredSpaceWhichThePromptStates(
      CoordinateSpace space, String x, String y, int pixelX, int pixelY, int lastX)
      throws InterruptedException {
    Dialogue dialogue = Dialogue.of(it -> it.withCoordinates(space), clickAt(x, y));

    assertThat(dialogue.advice().get(0).actions()).containsExactly(Action.click(pixelX, pixelY));
    assertThat(dialogue.system()).contains("to " + lastX + " at the right");
  }

  @Test
  void aPointOutsideTheSpaceIsExplainedInTheModelsOwnTerms() throws InterruptedException {
    UnaryOperator<VisionJsonSupplier> grid = it -> it.withCoordinates(CoordinateSpace.THOUSANDTHS);

    assertThat(advice(grid, clickAt("5", "1001"), Kind.MALFORMED).text())
        .isEqualTo("action 1: y must be from 0 to 1000");
  }
}
