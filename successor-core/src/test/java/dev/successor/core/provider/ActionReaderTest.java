package dev.successor.core.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.spi.Advice;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ActionReaderTest {
  private static Advice read(String actions) {
    return ActionReader.batch(
        Wire.parse("[" + actions + "]").orElseThrow(), ActionReader.Scale.PIXELS);
  }

  private static List<String> recorded(Advice advice) {
    return advice.actions().stream().map(action -> action.toJson().toString()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"type":"Click","x":1.6,"y":2.0}                         | {"button":"left","type":"click","x":2,"y":2}
          {"type":"click","x":1,"y":2,"button":"wheel","keys":[]}  | {"button":"middle","type":"click","x":1,"y":2}
          {"type":"click","x":1,"y":2,"button":"back","keys":null} | {"type":"back"}
          {"type":"move","x":1,"y":2,"keys":["shift"],"text":null} | {"modifiers":["SHIFT"],"type":"move","x":1,"y":2}
          {"type":"drag","path":[[1,2],{"x":3,"y":4}]}             | {"path":[{"x":1,"y":2},{"x":3,"y":4}],"type":"drag"}
          {"type":"scroll","x":1,"y":2,"scroll_y":-90}             | {"scroll_x":0,"scroll_y":-90,"type":"scroll","x":1,"y":2}
          {"type":"read_text"}                                     | {"offset":0,"type":"read_text"}
          """)
  void forgivesHowAnActionIsSpelled(String written, String meant) {
    assertThat(recorded(read(written))).containsExactly(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ["CTRL","A"]    | CTRL+A
          ["a","Control"] | CTRL+A
          "cmd+a"         | CTRL+A
          ["BackSpace"]   | BACKSPACE
          ["Return"]      | ENTER
          ["ArrowDown"]   | DOWN
          """)
  void readsAKeyListAsOneChordInAnySpelling(String keys, String chord) {
    assertThat(read("{\"type\":\"keypress\",\"keys\":" + keys + "}").actions())
        .containsExactly(Action.keypress(chord));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "click"                                        | must be a JSON object
          {"type":"exec","code":"alert(1)"}              | type must be one of
          {"type":"click","x":"1","y":2}                 | x must be a number
          {"type":"click","x":1}                         | y must be a number
          {"type":"click","x":4294967297,"y":2}          | x is far too large
          {"type":"click","x":1,"y":1e999}               | y is far too large
          {"type":"click","x":1,"y":2,"keys":["A"]}      | cannot be held
          {"type":"type","text":"hi","x":1,"y":2}        | takes no field "x"
          {"type":"type","text":7}                       | text must be a string
          {"type":"type","text":"\\ud800"}               | unpaired surrogate
          {"type":"keypress","keys":["TAB","ENTER"]}     | one chord
          {"type":"keypress","keys":[1]}                 | list of strings
          {"type":"scroll","x":1,"y":2,"scroll_y":2001}  | from -2000 to 2000
          {"type":"drag","path":[[1,2]]}                 | from 2 to 20
          {"type":"navigate","url":"javascript:alert(1)"} | http or https
          """)
  void oneUnreadableActionSpoilsTheBatchAndIsExplained(String written, String reason) {
    Advice advice = read("{\"type\":\"wait\"}," + written);

    assertThat(advice.kind()).isEqualTo(Advice.Kind.MALFORMED);
    assertThat(advice.actions()).isEmpty();
    assertThat(advice.text()).startsWith("action 2: ").contains(reason);
  }

  @ParameterizedTest
  @EnumSource(Action.Type.class)
  void readsEveryActionAsThePromptShowsIt(Action.Type type) {
    String line = ActionSchema.of(type, ActionPolicy.STANDARD, false).explained();
    String example =
        line.substring(0, line.indexOf(' '))
            .replaceAll(":[XY]", ":1")
            .replaceAll("\\|\"\\w+\"", "")
            .replace("URL", "https://app.test/");

    assertThat(read(example).actions()).map(Action::type).containsExactly(type);
  }
}
