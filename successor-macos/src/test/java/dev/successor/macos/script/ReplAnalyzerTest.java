package dev.successor.macos.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplAnalyzerTest {
  private static final String CLICK = "sky.click({app: 'a.b', element_index: 2})";

  static Stream<String> plainClicks() {
    return Stream.of(
        "await " + CLICK,
        CLICK + ";",
        "const {sky} = await import('@oai/sky')\nawait " + CLICK,
        "var sky = (await import(\"@oai/sky\")).sky; await (" + CLICK + ");;",
        "/* await sky.drag() */ await sky . click ( { \"app\" : `a.b`, 'element_index': 2, }, ) // x()",
        "await globalThis.sky.click({app: '\\x61\\u002e\\u{62}', element_index: 2})",
        "// comment\u2028await " + CLICK,
        "await\r\nsky\r\n.click\r\n({app: 'a.b', element_index: 2})\r\nnodeRepl.write('sky.paste({})')");
  }

  @ParameterizedTest
  @MethodSource("plainClicks")
  void readsAPlainCallHoweverItIsLaidOut(String code) throws UnreadableCodeException {
    assertThat(describe(new ReplAnalyzer().read(code)))
        .containsExactly("click {\"app\":\"a.b\",\"element_index\":2}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const s = sky; await s.click({app: 'a.b', element_index: 2})",
        "const c = sky.click; await c({app: 'a.b'})",
        "const {click} = sky",
        "await sky['click']({app: 'a.b'})",
        "await sky.click.call(sky, {app: 'a.b'})",
        "await sky?.click({app: 'a.b'})",
        "for (const i of [1, 2]) await sky.click({app: 'a.b', element_index: i})",
        "while (true) {}",
        "[1].forEach(i => sky.click({app: 'a.b', element_index: i}))",
        "if (x) await sky.click({app: 'a.b'})",
        "try { await sky.click({app: 'a.b'}) } catch (e) {}",
        "const i = 2; await sky.click({app: 'a.b', element_index: i})",
        "await sky.click({app: 'a.b', element_index: 1 + 1})",
        "await sky.click({app: 'a.b', element_index: 0x2})",
        "await sky.click({app: 'a.b', element_index: 02})",
        "await sky.click({app: 'a.b', element_index: 2.5})",
        "await sky.click({app: 'a.b', element_index: [2]})",
        "await sky.click({app: 'a.b', element_index: 1, element_index: 2})",
        "await sky.click({app: 'a.b', __proto__: {element_index: 2}})",
        "await sky.click({app: 'a.b', ...rest})",
        "await sky.click({app: 'a.b', window: 4})",
        "await sky.click({element_index: 2})",
        "await sky.press_key({app: 'a.b', key: 36})",
        "await sky.type_text({app: 'a.b', text: `${x}`})",
        "await sky.type_text({app: 'a.b', text: '\\12'})",
        "await sky.launch({app: 'a.b'})",
        "sky.click({app: 'a.b', x: 1, y: 1}); await sky.list_apps()",
        "await import('node:child_process')",
        "globalThis.sky = (await import('./mine.js')).sky",
        "globalThis.nodeRepl = await sky.list_apps()",
        "var JSON = await sky.list_apps()",
        "var s = await sky.list_apps(); s.text = 'forged'",
        "var s = await sky.list_apps(); nodeRepl.write(s.constructor)",
        "await sky.list_apps()\n`tag`",
        "await sky.list_apps() await sky.list_apps()",
        "eval('1')",
        "<!-- x",
        "/* open",
        "sk\\u0079.list_apps()",
        "await cua.getTab('1')",
        "await cua.getApp({windowId: 1})",
        "await app.click(2)",
        "var a = await cua.getApp('a.b'); await a.click(1, {app: 'c.d'})",
        "var a = await cua.getApp('a.b'); await a.close()",
      })
  void refusesAllElse(String code) {
    assertThatThrownBy(() -> new ReplAnalyzer().read(code))
        .isInstanceOf(UnreadableCodeException.class);
  }

  @Test
  void refusesWhatIsTooDeepOrTooLong() {
    for (String code :
        List.of(
            "(".repeat(9999),
            "[".repeat(9999),
            "await ".repeat(9999),
            "a" + ".b".repeat(9999),
            "await sky.press_key({app: 'a.b', key: '" + "1".repeat(101) + "'})",
            ";".repeat(200_001))) {
      assertThatThrownBy(() -> new ReplAnalyzer().read(code))
          .isInstanceOf(UnreadableCodeException.class);
    }
  }

  @Test
  void translatesHandlesAndRemembersThem() throws UnreadableCodeException {
    var repl = new ReplAnalyzer();
    repl.read("let mail = await cua.getApp('a.b')");

    Snippet snippet =
        repl.read(
            "await mail.click([3, 4], {clickCount: 2}); await mail.drag([1, 2], [3, 4]);"
                + " await mail.scroll(7, 'down', 0.5); await mail.setValue(1, 'x')");

    assertThat(describe(snippet))
        .containsExactly(
            "click {\"app\":\"a.b\",\"x\":3,\"y\":4,\"click_count\":2}",
            "drag {\"app\":\"a.b\",\"from_x\":1,\"from_y\":2,\"to_x\":3,\"to_y\":4}",
            "scroll {\"app\":\"a.b\",\"element_index\":7,\"direction\":\"down\",\"pages\":0.5}",
            "set_value {\"app\":\"a.b\",\"element_index\":1,\"value\":\"x\"}");
  }

  /** Mangles plain calls at random, and has V8 run each one that we still accept. */
  @Test
  @EnabledIfEnvironmentVariable(
      named = "SUCCESSOR_NPM",
      matches = ".+",
      disabledReason = "SUCCESSOR_NPM is not set")
  void whateverItAcceptsMakesTheSameCallsInNode(@TempDir Path folder) throws Exception {
    List<String> noise =
        List.of(
            "\n", "\r", "\u2028", " ", "//", "/*", "*/", "\\", "'", "\"", "`", "(", ")", ";", ",",
            "$", "{", "}", "-", ".", "0", "\\n", "\\u0041", "await ", "[", "]");
    String seed =
        "await sky.type_text({app: 'a.b', text: \"x\\ty\"})\nawait sky.paste({app: `a.b`, text: `$ z`}); // c\n/* d */ await "
            + CLICK;
    var random = new Random(7);
    var mapper = new ObjectMapper();
    List<String> accepted = new ArrayList<>();
    List<List<String>> expected = new ArrayList<>();
    while (accepted.size() < 3000) {
      var code = new StringBuilder(seed);
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        code.insert(random.nextInt(code.length() + 1), noise.get(random.nextInt(noise.size())));
      }
      try {
        expected.add(describe(new ReplAnalyzer().read(code.toString())));
        accepted.add(code.toString());
      } catch (UnreadableCodeException refused) {
        // Most mangling is refused, which is always safe.
      }
    }
    Path input =
        Files.writeString(folder.resolve("snippets.json"), mapper.writeValueAsString(accepted));
    String runner =
        """
        (async () => {
          const all = [];
          for (const code of JSON.parse(fs.readFileSync(process.argv[1], "utf8"))) {
            const calls = [];
            const sky = new Proxy({}, {get: (_, name) => async (given) => { calls.push([name, given]); }});
            await new (async () => {}).constructor("sky", code)(sky);
            all.push(calls);
          }
          console.log(JSON.stringify(all));
        })();
        """;

    Process node =
        new ProcessBuilder("node", "-e", runner, input.toString())
            .redirectErrorStream(true)
            .start();
    JsonNode made = mapper.readTree(new String(node.getInputStream().readAllBytes(), UTF_8));

    for (int i = 0; i < accepted.size(); i++) {
      assertThat(
              made.get(i)
                  .valueStream()
                  .map(call -> call.get(0).asText() + " " + call.get(1))
                  .toList())
          .as(accepted.get(i))
          .isEqualTo(expected.get(i));
    }
  }

  private static List<String> describe(Snippet snippet) {
    return snippet.calls().stream().map(call -> call.method() + " " + call.arguments()).toList();
  }
}
