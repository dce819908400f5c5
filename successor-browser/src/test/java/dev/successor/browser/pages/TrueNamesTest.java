package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Controls;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class TrueNamesTest extends ControlsInChrome {
  @Test
  void aTargetHasItsControlsNameWhetherOrNotControlsWereRead() throws Exception {
    show(
        "<div class=row><span style='position: absolute; left: 200px'>Password</span><input type=password style='height: 35px'></div>");

    assertThat(target(Action.fill(20, 20, "x")).name()).isEqualTo("Password");
    assertThat(target(control("Password").fill("x")).name()).isEqualTo("Password");
    act(control("Password").click());
    assertThat(target(Action.type("x")).name()).isEqualTo("Password");
  }

  @Test
  void aCountIsNoNameAndNeitherIsAnItemsNextColumn() throws Exception {
    Controls page =
        read(
            """
            <fieldset><legend>Find rows <span>(3)</span></legend><div><input type=search></div></fieldset>
            <ul style="margin-top: 80px"><li><input class=renamer value=a.txt> <span>13s ago</span></ul>
            """);

    assertThat(names(page)).containsExactly("Find rows (3)", "renamer");
  }

  @Test
  void aFieldIsNamedByItsOwnColumnWhateverIsSpanned() throws Exception {
    Controls page =
        read(
            """
            <table><tr><th rowspan=2>Port<th colspan=2>Fare<th rowspan=2>Note<tr><th>Net<th>Gross
              <tr><td rowspan=2>Kiel<td><input><td><input><td><input>
              <tr><td><input><td><input><td><input>
              <tr><td colspan=3>Total<td><input></table>
            <table><tr><th colspan=2>Address<tr><td>Street<td><input></table>
            """);

    assertThat(names(page))
        .containsExactly("Net", "Gross", "Note", "Net", "Gross", "Note", "Note", "Street");
  }

  @Test
  void aLinkThatEveryRowHasNamesNoRowBesideASpan() throws Exception {
    Controls page =
        read(
            """
            <table><tr><td rowspan=2>Kiel<td><a href=#>edit</a><td>Tug<tr><td><a href=#>edit</a><td>Barge</table>
            """);

    assertThat(page.named("edit").get(1).context()).containsExactly("Barge");
  }

  @Test
  void aFieldKeepsItsLabelWhenAChoiceComesBetween() throws Exception {
    show(
        "<p>Tags <a href=# id=tag hidden>Red</a> <input class=search onclick='tag.hidden = false'>");

    act(control("Tags").click());

    assertThat(names(computer.controls())).containsExactly("Red", "Tags");
  }

  @Test
  void aMenuShowsItsTicksAndNotItsRules() throws Exception {
    Controls page =
        read(
            """
            <ul role=menu style="width: 200px">
              <li role=menuitem class=checked>Bug
              <li role=presentation tabindex=0 style="height: 9px">
              <li role=menuitem>Idea
            </ul>
            <button aria-label="This person is the owner of the shop">Owner</button>
            """);

    assertThat(page.all()).hasSize(3);
    assertThat(page.toText()).contains("\"Bug\" checked]", "\"Idea\"]", "Owner");
  }

  @Test
  void aDoubleClickSurvivesItsItemBecomingAControl() throws Exception {
    show(
        """
        <div class=row id=a><span class=row>a.txt</span></div>
        <div class=row id=b><span class=row>b.txt</span></div>
        <script>
          a.addEventListener('click', () => a.role = 'button');
          b.addEventListener('click', () => { if (!b.role) b.innerHTML += ''; b.role = 'button' });
          addEventListener('dblclick', (event) => log('opened ' + event.target.textContent));
        </script>
        """);

    assertThat(act(Action.doubleClick(20, 20)).notes()).isEmpty();
    int y = row(1).points().get(0).y();
    assertThat(lines(act(Action.doubleClick(20, y)))).contains("opened a.txt", "opened b.txt");
  }

  @Test
  void aBlinkingCaretIsNoChangeButASpinnerIs() throws Exception {
    String page =
        """
        <style>@keyframes b { 50%% { opacity: 0 } }</style>
        <div class=%s style="width: 2px; height: 16px; background: red; animation: b 1.2s steps(1) infinite"></div>
        """;

    show(page.formatted("cm-cursorLayer"));
    assertThat(act(Action.screenshot()).isSettled()).isTrue();
    show(page.formatted("cursor-wait"));
    assertThat(act(Action.screenshot()).isSettled()).isFalse();
  }

  @Test
  void aTextFragmentBringsWordsIntoView() throws Exception {
    String url = read("<p style='height: 9000px'>Top<p>Far words<p style='height: 9000px'>").url();

    act(Action.navigate(url + "#:~:text=Far%20words"));

    assertThat(computer.controls().toText()).contains("\nFar words");
  }
}
