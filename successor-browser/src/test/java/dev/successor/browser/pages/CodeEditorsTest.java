package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import dev.successor.api.WholeText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real editors, with automatic indentation and closing of brackets switched on. */
@ControlsInChrome.Enabled
@Libraries.Enabled
class CodeEditorsTest extends ControlsInChrome {
  private static final String CODE =
      "if (a[0]) {\n    b(\"x\", '<y>');\n\n\tc = {\n  d: 1 } 😀\n}\n";
  private static final String LONG = repeat(900, n -> "\tline " + n + "\n");

  private static final String MONACO =
      """
      <script src=/lib/monaco-editor/min/vs/loader.js></script>
      <script>
        require.config({paths: {vs: '/lib/monaco-editor/min/vs'}});
        require(['vs/editor/editor.main'], () => {
          const editor = monaco.editor.create(box, {value: text, language: 'c', %s});
          held = () => editor.getValue();
          %s
        });
      </script>
      """;
  private static final Map<String, String> EDITORS =
      Map.of(
          "Monaco",
          MONACO.formatted("", ""),
          "Monaco with a textarea",
          MONACO.formatted("editContext: false", "delete window.monaco; window.editors = [editor]"),
          "CodeMirror 5",
          """
          <link rel=stylesheet href=/lib/codemirror5/lib/codemirror.css><script src=/lib/codemirror5/lib/codemirror.js></script>
          <script src=/lib/codemirror5/addon/edit/closebrackets.js></script><script src=/lib/codemirror5/mode/javascript/javascript.js></script>
          <script>
            const editor = CodeMirror(box, {value: text, lineNumbers: true, autoCloseBrackets: true});
            held = () => editor.getValue();
          </script>
          """,
          "CodeMirror 6",
          """
          <script>
            const imports = {'style-mod': '/lib/style-mod/src/style-mod.js', crelt: '/lib/crelt/index.js',
              'w3c-keyname': '/lib/w3c-keyname/index.js', '@marijn/find-cluster-break': '/lib/@marijn/find-cluster-break/src/index.js'};
            for (const name of ['codemirror', ...['common', 'highlight', 'lr'].map((part) => '@lezer/' + part),
                ...'autocomplete commands language lint search state streamparser view'.split(' ').map((part) => '@codemirror/' + part)]) {
              imports[name] = `/lib/${name}/dist/index.js`;
            }
            document.head.append(Object.assign(document.createElement('script'), {type: 'importmap', text: JSON.stringify({imports})}));
          </script>
          <style>.cm-editor { height: 300px }</style>
          <script type=module>
            import {EditorView, basicSetup} from 'codemirror';
            const view = new EditorView({doc: text, extensions: [basicSetup], parent: box});
            held = () => view.state.doc.toString();
          </script>
          """,
          "Ace",
          """
          <script src=/lib/ace-builds/src-min/ace.js></script>
          <script>
            const editor = ace.edit(box, {value: text, mode: 'ace/mode/c_cpp'});
            held = () => editor.getValue();
          </script>
          """);

  private static Path libraries;

  @BeforeAll
  static void download(@TempDir Path folder) throws Exception {
    libraries =
        Libraries.install(
            folder,
            "monaco-editor@0.58.0",
            "codemirror5@npm:codemirror@5.65.21",
            "codemirror@6.0.2",
            "@codemirror/view@6.44.5",
            "ace-builds@1.45.2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Monaco", "Monaco with a textarea", "CodeMirror 5", "CodeMirror 6", "Ace"})
  void anEditorIsOneFieldThatIsReadAndFilledExactly(String name) throws Exception {
    Control editor = openEditor(EDITORS.get(name));

    assertThat(computer.controls().all()).filteredOn(it -> !it.name().equals("Tell")).hasSize(1);
    assertThat(computer.controls().text()).isEmpty();
    assertThat(editor.value()).startsWith("\tline 1\n\tline 2\n");
    assertThat(editor.isTruncated()).isTrue();
    assertThat(computer.read(editor)).contains(WholeText.of(LONG, false));
    assertThat(computer.read().text()).contains(LONG);

    assertThat(act(editor.fill(CODE)).notes()).isEmpty();
    assertThat(field().holds(CODE)).isTrue();
    assertThat(act(control("Tell").click()).text()).contains(CODE);
    assertThat(kinds(act(field().fill("")))).doesNotContain(Note.Kind.VALUE_DIFFERS);
    assertThat(field().holds("")).isTrue();
  }

  @Test
  void anEditorThatCannotBeAskedSaysThatItsTextIsNotAll() throws Exception {
    Control editor = openEditor(MONACO.formatted("", "delete window.monaco"));

    assertThat(editor.value()).contains("line 1\n").doesNotContain("line 900");
    assertThat(computer.controls().toText()).contains("... (cut)");
    assertThat(computer.read(editor).orElseThrow().isTruncated()).isTrue();
    assertThat(act(editor.fill(CODE)).notes()).isEmpty();
    assertThat(act(control("Tell").click()).text()).contains(CODE);
  }

  @Test
  void aSecretGoesInAndAnEditorThatKeepsItsTextIsNoted() throws Exception {
    var key = Secret.of("key", APP, "s3cret-key");
    Control editor =
        openEditor(
            EDITORS.get("CodeMirror 5")
                + "<button onclick=\"editor.on('beforeChange', (_, c) => c.cancel())\">Lock</button>",
            key);

    act(editor.fill("a: " + key.placeholder() + "\n"), control("Lock").click());
    Observation refused = act(field().fill("b"));

    assertThat(field().value()).isEqualTo("a: s3cret-key\n");
    assertThat(kinds(refused)).containsExactly(Note.Kind.VALUE_DIFFERS);
    assertThat(refused.notes().toString()).doesNotContain("s3cret");
  }

  private Control openEditor(String scripts, Secret... secrets) throws InterruptedException {
    app.folder("/lib/", libraries);
    visit(
        """
        <button onclick="log(held())">Tell</button><div id=box style="width: 600px; height: 300px"></div>
        <script>let held, text = Array.from({length: 900}, (_, n) => `\\tline ${n + 1}\\n`).join('')</script>
        """
            + scripts,
        secrets);
    for (int waits = 0; waits < 20 && fields().isEmpty(); waits++) {
      act(Action.waitForPage());
    }
    return field();
  }

  private Control field() throws InterruptedException {
    assertThat(fields()).as(computer.controls().toText()).hasSize(1);
    return fields().get(0);
  }

  private List<Control> fields() throws InterruptedException {
    return computer.controls().all().stream().filter(it -> it.kind() == Control.Kind.TYPE).toList();
  }
}
