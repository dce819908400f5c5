package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import dev.successor.api.Target;
import java.awt.Color;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Text, keys, passwords and secrets. */
public abstract class TypingSuite extends PageSuite {
  private static final Secret PIN = Secret.of("pin", APP, "dummy-Märker-77");
  private static final String REPORTER =
      """
      <button class=row onclick="log('holds', [...field.value].map(c => c.codePointAt(0).toString(16).padStart(8, 0)).join(''))"></button>
      """;

  @Test
  void anyUnicodeArrivesExactly() throws Exception {
    String ascii =
        IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());
    String text = ascii + "\nGrüße e\u0301 日本語 مرحبا\n\n😀 🇸🇪 👩‍👩‍👧 𠮷\u00a0\u200b";
    show("<textarea id=field class=row></textarea>" + REPORTER);

    assertThat(lines(act(row(0), Action.type(text), row(1)))).containsExactly(holds(text));
  }

  @Test
  void everyScriptHasGlyphsOfItsOwnAndEmojiHaveColor() throws Exception {
    show("<input class=row style='font-size: 32px; caret-color: transparent'>");
    act(row(0));

    // A missing glyph is one and the same box, so two of them would give the same picture.
    var pictures = new HashSet<ByteBuffer>();
    for (String glyph : List.of("日", "本", "あ", "ア", "한", "글", "م", "ب", "क", "ख", "😀", "🍏")) {
      Observation view = act(key("ctrl+a"), Action.type(glyph));
      assertThat(pictures.add(ByteBuffer.wrap(view.png()))).as(glyph).isTrue();
    }
    var apple = new Color(color(act(Action.screenshot()), 22, 28));
    assertThat(apple.getGreen()).isGreaterThan(apple.getBlue() + 50);
  }

  @Test
  void longestTextArrivesWhole() throws Exception {
    String text = "Forty characters make one line of this.\n".repeat(100);
    show("<textarea id=field class=row></textarea>" + REPORTER);

    assertThat(lines(act(row(0), Action.type(text), row(1)))).containsExactly(holds(text));
  }

  @Test
  void typingFiresKeyEventsThatControlledFieldsRegister() throws Exception {
    show(
        """
        <form onsubmit="log('sent', state); return false"><input id=field class=row></form>
        <script>
          let state = '';
          for (const type of ['keydown', 'keypress', 'keyup'])
            field.addEventListener(type, e => e.key == 'A' && log(type, e.code, e.keyCode, e.shiftKey));
          field.oninput = () => { state = field.value; queueMicrotask(() => field.value = state) };
        </script>
        """);

    assertThat(lines(act(row(0), Action.type("Ab 1\r\n"))))
        .containsExactly(
            "keydown KeyA 65 true", "keypress KeyA 65 true", "keyup KeyA 65 true", "sent Ab 1");
  }

  @Test
  void chordsEditAndNameTheirKeys() throws Exception {
    show(
        "<input id=field class=row value='old words'>"
            + REPORTER
            + "<div class=row tabindex=0 onkeydown='log(event.key, event.code, event.keyCode);"
            + " return false'></div>");

    act(row(0), Action.keypress("Control", "a"), Action.type("one two"));
    act(key("ctrl+shift+Left"), key("ctrl+x"), key("Home"), key("ctrl+v"), key("Delete"));
    assertThat(lines(act(key("shift+1"), row(1)))).containsExactly(holds("two!ne "));
    assertThat(lines(act(row(2), key("Return"), key("Esc"), key("Page_Down"), key("space"))))
        .endsWith("Enter Enter 13", "Escape Escape 27", "PageDown PageDown 34", "  Space 32");
  }

  @Test
  void typingFollowsTheFocusFromBoxToBox() throws Exception {
    show(
        """
        <input class=row maxlength=1><input class=row maxlength=1><input class=row maxlength=1>
        <input class=row onkeydown="if (event.key == 'Enter') log([...document.querySelectorAll('input')].map(i => i.value))">
        <script>
          oninput = ({ target }) => target.maxLength == 1 && target != last && target.nextElementSibling.focus();
          const last = document.querySelectorAll('input')[2];
        </script>
        """);

    assertThat(lines(act(row(0), Action.type("123\tdone\n")))).containsExactly("1,2,3,done");
  }

  @Test
  void richTextEditorTakesTextParagraphsAndFormatting() throws Exception {
    show(
        """
        <div id=editor class=row contenteditable style="overflow: auto"></div>
        <button class=row onclick="log(editor.innerHTML)"></button>
        """);

    Observation view =
        act(row(0), Action.type("one\ntwo"), key("ctrl+b"), Action.type("!"), row(1));

    assertThat(lines(view)).contains("one<div>two<b>!</b></div>");
  }

  @Test
  void typingWithNoFieldInFocusSaysSo() throws Exception {
    show("<input class=row readonly><input class=row>");

    assertThat(kinds(act(Action.type("lost")))).containsExactly(Note.Kind.NO_EFFECT);
    assertThat(kinds(act(row(0), Action.type("lost")))).containsExactly(Note.Kind.NO_EFFECT);
    assertThat(kinds(act(row(1), Action.type("kept")))).isEmpty();
  }

  @Test
  void textThatMayReachPasswordFieldIsKnownBeforehandAndNeverObserved() throws Exception {
    show("<input class=row><input class=row type=password><textarea class=row></textarea>");

    act(row(0));
    assertThat(target(Action.type("ada\n")).kind()).isEqualTo(Target.Kind.CONTROL);
    assertThat(target(Action.type("ada\tmarker")).kind()).isEqualTo(Target.Kind.PASSWORD);
    assertThat(target(Action.type("ada\nmarker")).kind()).isEqualTo(Target.Kind.PASSWORD);
    assertThat(act(Action.type("ada\tmarker")).text()).doesNotContain("marker");
    assertThat(target(key("a")).kind()).isEqualTo(Target.Kind.PASSWORD);
    assertThat(target(row(1)).name()).doesNotContain("marker");
    act(row(2));
    assertThat(target(Action.type("two\nlines")).kind()).isEqualTo(Target.Kind.CONTROL);
  }

  @Test
  void secretBecomesItsValueOnItsOwnOrigin() throws Exception {
    visit("<input class=row><input id=field class=row type=password>" + REPORTER, PIN);

    Observation typed = act(row(0), Action.type("ada\t<" + PIN.placeholder() + ">"));

    assertThat(typed.notes()).isEmpty();
    assertThat(lines(act(row(2)))).containsExactly(holds("<" + PIN.exposeValue() + ">"));
  }

  @Test
  void secretIsNotTypedIntoAnotherOriginsFrameOrPrompt() throws Exception {
    other.page(
        "/frame", "<input class=row oninput='log(\"got\", value)' onkeydown='log(event.key)'>");
    visit(
        "<input class=row><iframe class=row src='"
            + OTHER
            + "/frame'></iframe><button class=row onclick='log(prompt())'></button>",
        PIN);

    Observation direct = act(row(1), Action.type("x" + PIN.placeholder()));
    assertThat(kinds(direct)).containsExactly(Note.Kind.SECRET_REFUSED);
    assertThat(direct.text()).isEmpty();

    Observation tabbed = act(row(0), Action.type("\t" + PIN.placeholder()));
    assertThat(kinds(tabbed)).contains(Note.Kind.SECRET_REFUSED);
    assertThat(tabbed.text()).isEmpty();

    assertThat(kinds(act(row(0), Action.type("{{secret:unknown}}"))))
        .containsExactly(Note.Kind.SECRET_REFUSED);
    assertThat(kinds(act(row(2), Action.type(PIN.placeholder()))))
        .contains(Note.Kind.SECRET_REFUSED);
    assertThat(act(key("Enter")).text()).isBlank();
  }

  @Test
  void secretStaysOutOfFrameThatTakesTheFocusMidway() throws Exception {
    other.page(
        "/frame",
        "<input autofocus class=row oninput='log(\"got\", value)' onkeydown='log(event.key)'>"
            + "<script>onfocus = () => document.querySelector('input').focus()</script>");
    visit(
        "<input class=row type=password maxlength=2 oninput='frames[0].focus()'><iframe class=row src='"
            + OTHER
            + "/frame'></iframe>",
        PIN);

    assertThat(act(row(0), Action.type(PIN.placeholder())).text()).isEmpty();
  }

  private static String holds(String text) {
    return text.codePoints()
        .mapToObj(HexFormat.of()::toHexDigits)
        .collect(Collectors.joining("", "holds ", ""));
  }
}
