package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Typing lets a page keep up, and what a field holds afterward is read back. */
@ControlsInChrome.Enabled
class EnteringTest extends ControlsInChrome {
  private static final Secret CODE = Secret.of("code", APP, "739104");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "requestAnimationFrame(() => requestAnimationFrame(next))",
        "setTimeout(next, 80)",
        "setTimeout(() => requestAnimationFrame(next))",
        "const { port1, port2 } = new MessageChannel(); port1.onmessage = next; port2.postMessage(0)"
      })
  void boxesThatMoveTheFocusLateGetACharacterEach(String advance) throws Exception {
    app.page(
        "/boxes",
        """
        <div id=host></div>
        <script>
          const root = host.attachShadow({ mode: 'open' });
          root.innerHTML = '<span><input maxlength=1 style="display: block; height: 20px"></span>'.repeat(12);
          const boxes = [...root.querySelectorAll('input')];
          root.addEventListener('input', ({ target }) => {
            const next = () => boxes[boxes.indexOf(target) + 1]?.focus();
            document.getElementById('log').textContent = boxes.map(box => box.value).join('');
            %s
          });
        </script>
        """
            .formatted(advance));
    visit("<iframe src=/boxes width=700 height=400></iframe>", CODE);

    Observation typed = act(Action.click(20, 10), Action.type("582016"));
    Observation secret = act(Action.type(CODE.placeholder()));

    assertThat(typed.notes()).isEmpty();
    assertThat(secret.notes()).isEmpty();
    assertThat(secret.text()).contains("582016739104");
  }

  @Test
  void maskThatRestoresItsCaretLateGetsEveryKeyInOrder() throws Exception {
    show(
        """
        <input aria-label=Account oninput="value = value.toUpperCase(); setSelectionRange(0, 0);
          setTimeout(() => setSelectionRange(99, 99), 15)">
        """);
    String account = "de89370400440532013000de89370400440532013000";

    Observation view = act(control("Account").fill(account));

    assertThat(notes(view))
        .contains("value_differs", "It holds: " + account.toUpperCase(Locale.ROOT));
  }

  @Test
  void textForAnInputMethodIsComposedAndOtherTextIsNot() throws Exception {
    show(
        """
        <input class=row id=field>
        <script>
          field.addEventListener('compositionstart', () => log('start'));
          field.addEventListener('compositionend', e => log('end', e.data, field.value));
          field.onkeydown = e => log(e.keyCode);
        </script>
        """);

    Observation view = act(row(0), Action.type("aコーヒー é한글"));

    assertThat(lines(view))
        .containsExactly(
            "65", "229", "start", "end コーヒー aコーヒー", "32", "0", "229", "start", "end 한글 aコーヒー é한글");
    assertThat(view.notes()).isEmpty();
  }

  @Test
  void fieldThatKeepsSomethingElseIsNoted() throws Exception {
    other.page("/", "<input aria-label=Framed maxlength=2>");
    visit(
        """
        <input aria-label=Short maxlength=3><input aria-label=Count type=number>
        <input aria-label=Late oninput="clearTimeout(window.t); t = setTimeout(() => value = 'reset', 300)">
        <input aria-label=Day type=date onchange="value = '2030-01-01'">
        <div contenteditable aria-label=Rich oninput="this.textContent = 'fixed'">old</div>
        <iframe src="https://other.example/"></iframe>
        """);

    assertThat(notes(act(control("Short").fill("abcdef"))))
        .contains("value_differs")
        .endsWith("holds: abc]");
    assertThat(notes(act(control("Count").fill("many")))).contains("it is empty");
    assertThat(notes(act(control("Late").fill("mine")))).contains("holds: reset");
    assertThat(notes(act(control("Day").fill("2031-12-24")))).contains("holds: 2030-01-01");
    assertThat(notes(act(control("Rich").fill("mine")))).contains("holds: fixed");
    assertThat(notes(act(control("Framed").fill("xyz")))).endsWith("holds: xy]");
    assertThat(notes(act(Action.type("xy")))).contains("value_differs");
    assertThat(notes(act(control("Short").fill(""), Action.type("four\t12"))))
        .endsWith("holds: fou]");
  }

  @Test
  void textThatArrivedIsNotNotedThoughThePageThenTakesItAway() throws Exception {
    show(
        """
        <input class=row onkeydown="if (event.key == 'Enter') { log(value); value = '' }">
        <textarea class=row onkeydown="if (event.key == 'Enter') { log(value); value = ''; return false }"></textarea>
        <input class=row value=tail onclick="setSelectionRange(0, 0)">
        <div class=row onclick="sink.focus()"></div>
        <textarea id=sink style="opacity: 0" oninput="log(value); value = ''"></textarea>
        """);

    assertThat(act(row(0), Action.type("one\ntwo\n")).notes()).isEmpty();
    assertThat(act(row(1), Action.type("three\n")).notes()).isEmpty();
    assertThat(act(row(2), Action.type("head ")).notes()).isEmpty();
    Observation view = act(row(3), Action.type("ls"));
    assertThat(view.notes()).isEmpty();
    assertThat(lines(view)).containsExactly("one", "two", "three", "l", "s");
  }

  @Test
  void noPartOfASecretOrAPasswordIsQuoted() throws Exception {
    visit(
        "<input aria-label=Open maxlength=4><input aria-label=Hidden type=password maxlength=4>",
        CODE);

    assertThat(notes(act(control("Open").fill(CODE.placeholder()))))
        .contains("value_differs")
        .doesNotContain("739");
    assertThat(notes(act(control("Hidden").fill("hunter2"))))
        .contains("value_differs")
        .doesNotContain("hunt");
  }

  @Test
  void listThatGoesBackOnAChoiceIsNoted() throws Exception {
    show(
        """
        <select aria-label=Plan onchange="setTimeout(() => value = 'Free', 200)"><option>Free<option>Gold</select>
        <select aria-label=Redrawn onchange="const v = value; this.innerHTML += ''; value = v"><option>a<option>b</select>
        """);

    assertThat(notes(act(control("Plan").select("Gold")))).contains("value_differs", "holds: Free");
    assertThat(act(control("Redrawn").select("b")).notes()).isEmpty();
  }

  @Test
  void listOfSeveralGainsAnOptionOrHoldsExactlySome() throws Exception {
    show(
        """
        <select multiple class=row onchange="log([...selectedOptions].map(o => o.value).join('+') || 'none')">
          <option selected>a<option>b<option>c<option>d<option>e</select>
        """);

    assertThat(lines(act(Action.select(20, 10, "e"), Action.select(20, 10, "e"))))
        .containsOnlyOnce("a+e");
    Observation only = act(Action.selectOnly(20, 10, List.of("b", "e")));
    assertThat(lines(only)).contains("b+e");
    assertThat(only.notes()).isEmpty();
    assertThat(lines(act(Action.selectOnly(20, 10, List.of())))).contains("none");
  }
}
