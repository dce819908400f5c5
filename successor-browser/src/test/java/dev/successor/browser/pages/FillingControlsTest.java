package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import java.util.List;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class FillingControlsTest extends ControlsInChrome {
  @Test
  void replacesTextWithRealKeys() throws Exception {
    show(
        """
        <form onsubmit="log('sent'); return false"><input aria-label=Name value="old words">
        <textarea aria-label=Notes onkeydown="if (event.key == 'Enter') log('sent')">old
        lines</textarea><input type=date aria-label=Day></form>
        <div contenteditable aria-label=Story><p>old</p><p>story</p></div>
        <script>addEventListener('input', (e) => e.isTrusted || e.target.type == 'date' || log('faked'))</script>
        """);

    act(
        control("Name").fill("Zoë 😀"),
        control("Notes").fill("a\r\nb\tc"),
        control("Story").fill("new"));
    Observation view = act(control("Day").fill("2031-12-24"));

    assertThat(computer.controls().all())
        .extracting(c -> c.value().strip())
        .containsExactly("Zoë 😀", "a\nb\tc", "2031-12-24", "new");
    assertThat(view.text()).doesNotContain("sent", "faked");
    for (String name : List.of("Name", "Day")) {
      act(control(name).fill(""));
      assertThat(control(name).value()).isEmpty();
    }
    assertThat(kinds(act(control("Day").fill("Christmas")))).containsExactly(Note.Kind.NOT_SENT);
  }

  @Test
  void typesNothingIfTheFieldRefusesTheFocus() throws Exception {
    show(
        "<input aria-label=First autofocus value=kept><input aria-label=Shy onmousedown='return false'>");

    assertThat(kinds(act(control("Shy").fill("lost")))).containsExactly(Note.Kind.CUT_SHORT);
    assertThat(control("First").value()).isEqualTo("kept");
  }

  @Test
  void choosesAnOptionWithOneRealChange() throws Exception {
    other.page(
        "/",
        "<select aria-label=Framed onchange='log(value, event.isTrusted)'><option>x<option>y</select>");
    visit(
        """
        <select id=s aria-label=Long></select>
        <select size=3 aria-label=Box><option>a<option>b<option>c<option>d<option value=5>e</select>
        <iframe src="https://other.example/" style="margin: 60px"></iframe>
        <script>
          for (let n = 0; n < 300; n++) s.add(new Option('Label ' + n, 'v' + n));
          addEventListener('change', (e) => log(e.target.value, e.isTrusted));
        </script>
        """);

    act(
        control("Long").select("Label 250"),
        control("Long").select("v3"),
        control("Box").select("e"));
    Observation view = act(control("Framed").select("y"));

    assertThat(lines(view))
        .filteredOn(line -> line.matches(".* (true|false)"))
        .containsExactly("v250 true", "v3 true", "5 true", "y true");
    assertThat(kinds(act(control("Long").select("none such")))).containsExactly(Note.Kind.NOT_SENT);
  }

  @Test
  void operatesAHiddenCheckboxThroughItsLabel() throws Exception {
    show("<input id=c type=checkbox style='display: none'><label for=c>Dark mode</label>");

    assertThat(control("Dark mode")).hasToString("checkbox \"Dark mode\"");
    act(control("Dark mode").click());
    assertThat(control("Dark mode").value()).isEqualTo("checked");
  }

  @Test
  void fillsASecretInOnePieceAndIntoADate() throws Exception {
    var born = Secret.of("born", APP, "1990-02-03");
    visit("<input aria-label=Code oninput='log(value)'><input type=date aria-label=Born>", born);

    Observation typed = act(control("Code").fill(born.placeholder()));
    act(control("Born").fill(born.placeholder()));

    assertThat(lines(typed)).containsExactly("1990-02-03");
    assertThat(control("Born").value()).isEqualTo("1990-02-03");
  }

  @Test
  void fillsASecretOnlyOnItsOrigin() throws Exception {
    var secret = Secret.of("pin", APP, "s3cret-pin");
    other.page("/", "<input aria-label=Theirs value=kept>");
    visit(
        "<input aria-label=Ours value=old><iframe src='https://other.example/'></iframe>", secret);

    act(control("Ours").fill(secret.placeholder()));
    Observation refused = act(control("Theirs").fill(secret.placeholder()));

    assertThat(control("Ours").value()).isEqualTo("s3cret-pin");
    assertThat(control("Theirs").value()).isEqualTo("kept");
    assertThat(kinds(refused)).containsExactly(Note.Kind.SECRET_REFUSED);
  }
}
