package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Expectation;
import dev.successor.api.Observation;
import dev.successor.api.WholeText;
import org.junit.jupiter.api.Test;

/** What is shown of a page is what the page holds, and only what can be seen proves anything. */
@ControlsInChrome.Enabled
class ExactTextTest extends ControlsInChrome {
  @Test
  void valuesAndCodeKeepEveryCharacter() throws Exception {
    Controls page =
        read(
            """
            <p>Plain   <b>words</b>
               wrap,  C:\\new [ok]</p>
            <pre><b>def</b> <i>f</i>(a):
            \t<b>if</b> a[0]:

                    return  "x"
            </pre><p>After</p>
            <textarea aria-label=Rules>a:
              - [1, "2"]\\
            </textarea><textarea readonly> kept
              too</textarea>
            <div contenteditable aria-label=Story><div>one</div><div><br></div><div>&nbsp; three</div></div>
            """);

    assertThat(page.toText())
        .contains(
            "\nPlain words wrap, C:\\new [ok]\ndef f(a):\n\tif a[0]:\n\n        return  \"x\"\nAfter\n",
            "=\"a:\\n  - [1, \\\"2\\\"]\\\\\\n\"",
            " kept\n  too");
    assertThat(control("Story").value()).isEqualTo("one\n\n  three");
  }

  @Test
  void rowsStayRowsHoweverTheyAreBuilt() throws Exception {
    Controls page =
        read(
            """
            <table><tr><th><th>Name<th>Owed<th>Note
              <tr><td><td><div>Ann</div><div>Lee</div><td><td>late<br>again
              <tr><td colspan=2>Total<td>30<td></table>
            <div style="display: grid; grid-template-columns: 90px 90px"><p>Tug<p>4<p>Barge<p>7</div>
            <div role=row style="display: flex"><div role=cell>Kiel</div><div role=cell></div><div role=cell>9</div></div>
            """);

    assertThat(page.text().lines())
        .containsExactly(
            "| Name | Owed | Note",
            "| Ann Lee | | late again",
            "Total | | 30",
            "Tug | 4",
            "Barge | 7",
            "Kiel | | 9");
  }

  @Test
  void cellsStayInTheirColumnsBesideOneThatSpansRows() throws Exception {
    Controls page =
        read(
            """
            <table><tr><th>Port<th>Ship<th>Berth<th>Fee
              <tr><td rowspan=3>Kiel<td>Tug<td rowspan=2>B1<td>4
              <tr hidden><td>Gone<td>0
              <tr><td>Barge<td>7
              <tr><td hidden rowspan=2>Unseen<td>Yawl<td>B2<td>9
              <tr><td colspan=2 rowspan=0>Laid up<td>B3<td>1
              <tr><td>B4<td>2
              <tbody><tr><td>Oslo<td>Ketch<td>B5<td>3</table>
            """);

    assertThat(page.text().lines())
        .containsExactly(
            "Port | Ship | Berth | Fee",
            "Kiel | Tug | B1 | 4",
            "| Barge | | 7",
            "| Yawl | B2 | 9",
            "Laid up | | B3 | 1",
            "| | B4 | 2",
            "Oslo | Ketch | B5 | 3");
    assertThat(computer.read().text()).contains("\n\tBarge\t\t7\n");
  }

  @Test
  void aSpanCountsFromARowThatIsScrolledAway() throws Exception {
    Controls page =
        read(
            """
            <table><tr style="height: 5000px"><td rowspan=2 valign=top>Kiel<td valign=top>Tug<td valign=top>4
              <tr><td>Barge<td>7</table><script>scrollTo(0, 9000)</script>
            """);

    assertThat(page.text().lines()).containsExactly("| Barge | 7");
  }

  @Test
  void whatHasNoWordsIsStillTold() throws Exception {
    Controls page =
        read(
            """
            <img alt=Overdue width=16 height=16><img alt="" width=16 height=16>
            <svg width=16 height=16><title>Locked</title></svg><progress value=3 max=4></progress>
            <fieldset disabled><label><input type=radio checked>Deck</label><input aria-label=Fare value=12>
              <select aria-label=Class><option>First<option selected>Second</select></fieldset>
            <div role=switch aria-checked=false aria-disabled=true>Pets</div>
            <select multiple aria-label=Stops><option selected value=o>Oslo<option>Kiel<option selected value=r>Riga</select>
            <select aria-label=Pier><option disabled selected value="">Choose<option>North</select>
            """);

    assertThat(page.toText())
        .contains(
            "[image \"Overdue\"] [image \"Locked\"] [image \"3 of 4\"]",
            "[radio \"Deck\" checked disabled]",
            "[textbox \"Fare\" =\"12\" disabled]",
            "[combobox \"Class\" =\"Second\" disabled]",
            "[switch \"Pets\" unchecked disabled]",
            "\"Stops\" =\"Oslo\",\"Riga\" multiple of",
            "\"Pier\" =\"Choose\" of \"North\"");
    assertThat(names(page)).containsExactly("Stops", "Pier");
    assertThat(control("Stops").holds("Riga")).isTrue();
    assertThat(control("Stops").holds("Kiel")).isFalse();
  }

  @Test
  void textThatNoOneCanSeeSatisfiesNoExpectation() throws Exception {
    other.page("/ghost", "ghost in a frame");
    other.page("/", "Seen framed");
    Observation view =
        visit(
            """
            <style>p { margin: 0 }</style>
            <div style="opacity: .1"><p style="opacity: .1">ghost 1</div><p style="color: transparent">ghost 2
            <p style="font-size: 0">ghost 3<p style="font-size: 1px">ghost 4<p style="color: #fefefe">ghost 5
            <p style="position: absolute; left: -9999px">ghost 6<p style="position: absolute; top: -900px">ghost 7
            <p style="position: absolute; clip: rect(0 0 0 0)">ghost 8<p style="clip-path: inset(50%)">ghost 9
            <p style="height: 0; overflow: hidden">ghost 10<p style="text-indent: -9999px">ghost 11
            <p style="scale: 0">ghost 12<p style="filter: opacity(0)">ghost 13<p style="color: navy; background: navy">ghost 14
            <p style="position: fixed; top: 2000px">ghost 15<p style="content-visibility: hidden; height: 20px">ghost 16</p>
            <details><summary>Seen summary</summary>ghost 17</details>
            <select><option>Seen option<option>ghost 18</select><input value="ghost 19">
            <div style="position: relative">ghost 20<div style="position: absolute; inset: 0; background: tan"></div></div>
            <div style="height: 18px; line-height: 18px; overflow: hidden">Seen line<br>ghost 21</div>
            <svg height=20><text y=15 fill=none>ghost 22</text><text x=90 y=15>Seen drawn</text></svg>
            <iframe src="https://other.example/ghost" style="opacity: 0; height: 30px"></iframe>
            <iframe src="https://other.example/" style="height: 40px"></iframe>
            <div style="position: relative; color: white"><div style="position: absolute; inset: 0; z-index: -1; background: black"></div>Seen on black</div>
            <p style="background: linear-gradient(red, blue); background-clip: text; color: transparent">Seen painted
            <p style="text-transform: uppercase">Seen loud<p style="visibility: hidden">ghost 23 <b style="visibility: visible">Seen within</b></p>
            <div style="height: 30px; overflow: auto"><p style="margin-top: 60px">Seen in a pane</div>
            <div style="height: 90px; background: tan"></div><p style="margin-top: 3000px">Seen far below
            """);
    Controls page = computer.controls().withVisibleText(visibleText());

    assertThat(visibleText()).doesNotContain("ghost");
    assertThat(Expectation.text("ghost 1").holdsFor(view, page)).isFalse();
    assertThat(visibleText())
        .contains(
            "Seen summary",
            "Seen option",
            "Seen line",
            "Seen drawn",
            "Seen framed",
            "Seen on black",
            "Seen painted",
            "SEEN LOUD",
            "Seen within",
            "Seen in a pane",
            "Seen far below");
  }

  @Test
  void textThatNoOneCanSeeIsLeftOutOfALongPageToo() throws Exception {
    show(
        """
            <style>.pale { color: white } tr:nth-child(700) b { opacity: 0 }</style><table id=t></table>
            <script>
              t.innerHTML = Array.from({length: 900}, (_, n) => `<tr><td>Row ${n + 1}<td><b>paid ${n + 1}.</b>`).join('');
              t.rows[799].querySelector('b').className = 'pale';
              t.rows[849].cells[1].style.fontSize = 0;
            </script>
            """);

    assertThat(visibleText())
        .contains("Row 699\tpaid 699.\nRow 700\nRow 701\tpaid 701.", "Row 900\tpaid 900.")
        .doesNotContain("paid 700.", "paid 800.", "paid 850.");
  }

  @Test
  void aDialogIsAllThatCanBeSeenWhileItIsOpen() throws Exception {
    show("<button style='width: 99px; height: 99px' onclick='alert(`Full`)'>Book</button>");
    act(Action.click(50, 50));

    assertThat(visibleText()).isEqualTo("Full");
  }

  @Test
  void anInlineTasksTextIsItsTopDocumentsAlone() throws Exception {
    Observation view = show("Outer <iframe srcdoc='Inner'></iframe>");

    assertThat(view.text() + visibleText()).contains("Outer").doesNotContain("Inner");
    assertThat(computer.controls().text()).contains("Inner");
  }

  @Test
  void aPageOrAControlCanBeReadWhole() throws Exception {
    show(
        """
        <textarea id=t aria-label=Log></textarea><input type=password value=hunter2><button onclick=t.remove()>Drop</button>
        <div aria-label=Terms style="height: 40px; overflow: auto"><p>First<p style="margin-top: 900px">Last</div>
        <select id=s aria-label=Pier></select><p style="opacity: 0">ghost</p>
        <table style="margin-top: 4000px"><tr><td>Ann<td><td><input value=" 10"><tr><td>Bob<td><img alt=Paid width=9 height=9></table>
        <script>
          t.value = '  [x]\\t😀\\n'.repeat(9000);
          for (let n = 1; n <= 1500; n++) s.add(new Option('Pier ' + n));
        </script>
        """);
    Control log = control("Log");
    String value = "  [x]\t😀\n".repeat(9000);

    assertThat(computer.controls().toText()).contains("... (cut)");
    assertThat(computer.read(log)).contains(WholeText.of(value, false));
    assertThat(computer.read(control("Terms"))).contains(WholeText.of("First\nLast", false));
    assertThat(computer.read(control("Pier")).orElseThrow().text()).hasLineCount(1500);
    assertThat(computer.read().isTruncated()).isFalse();
    assertThat(computer.read().text())
        .contains(value, "Last", "Ann\t\t 10\nBob\tPaid")
        .doesNotContain("hunter2", "ghost");
    act(control("Drop").click());
    assertThat(computer.read(log)).isEmpty();
  }

  @Test
  void aTextPastTheLimitSaysThatItWasCut() throws Exception {
    show(
        "<textarea id=t aria-label=Log></textarea><script>t.value = 'x\\n'.repeat(9); t.value = 'x'.repeat(1000001)</script>");

    assertThat(computer.read(control("Log")).orElseThrow().isTruncated()).isTrue();
    assertThat(computer.read().isTruncated()).isTrue();
  }

  private String visibleText() throws InterruptedException {
    return computer.visibleText().orElseThrow();
  }
}
