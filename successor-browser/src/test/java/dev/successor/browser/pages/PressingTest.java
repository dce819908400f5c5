package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A press reaches what was located, or the view says that it did not. */
@ControlsInChrome.Enabled
class PressingTest extends ControlsInChrome {
  private static final String CARD =
      """
      <style>
        article { position: relative; width: 300px }
        article a { display: block; height: 150px }
        article > :not(a) { position: absolute; left: 50px; top: 50px; width: 200px; height: 50px; visibility: hidden }
        article:hover > :not(a) { visibility: visible }
      </style>
      <article><a href=# onclick="log('opened')">Oak desk</a><button onpointerdown="log('ordered')">Order</button></article>
      """;

  static Stream<String> cards() {
    String shadow =
        "<div id=host></div><script>host.attachShadow({ mode: '%s' }).innerHTML = `%s`</script>";
    return Stream.of(
        CARD,
        shadow.formatted("open", CARD),
        shadow.formatted("closed", CARD),
        "<iframe src='" + OTHER + "/card' width=400 height=300></iframe>",
        CARD.replaceFirst("<button.*</button>", "<iframe src='" + OTHER + "/order'></iframe>"),
        CARD.replace("article:hover", "article.on")
            .replace(
                "<article>",
                "<article onmouseenter=\"requestAnimationFrame(() => this.className = 'on')\">"));
  }

  @ParameterizedTest
  @MethodSource("cards")
  void whatHoveringPutsOnTopIsNeverPressed(String page) throws Exception {
    other.page("/card", CARD);
    other.page("/order", "<button class=row onpointerdown=\"log('ordered')\">Order</button>");
    visit(page);
    Action middle = Action.click(150, 75);
    assertThat(target(middle).name()).isEqualTo("Oak desk");

    Observation view = act(middle);

    assertThat(kinds(view)).containsExactly(Note.Kind.NOT_SENT);
    assertThat(notes(view)).contains("Order", "Oak desk");
    assertThat(view.text()).doesNotContain("ordered", "opened");
    assertThat(act(Action.click(20, 20)).text()).contains("opened").doesNotContain("ordered");
  }

  @Test
  void theNextReadingAimsBesideWhatHoveringShowed() throws Exception {
    show(CARD);
    act(control("Oak desk").click());

    assertThat(lines(act(control("Oak desk").click())))
        .contains("opened")
        .doesNotContain("ordered");
  }

  @Test
  void whatCoversATargetAfterItWasLocatedGetsNothing() throws Exception {
    var cover = app.held("/cover", "");
    visit(
        """
        <button class=row onclick="log('kept'); setTimeout(show, 600)">Keep</button>
        <input id=veil class=row hidden aria-label=Erase onfocus="log('erased')" onpointerdown="log('erased')"
          onclick="log('erased')" style="position: absolute; top: 0; display: none">
        <script>const show = () => fetch('/cover').then(() => { veil.style.display = 'block'; fetch('/covered') })</script>
        """);
    act(row(0));
    assertThat(target(row(0)).name()).isEqualTo("Keep");
    cover.countDown();
    until(() -> app.requested.contains("/covered"));

    Observation view = act(row(0));

    assertThat(notes(view)).contains("not_sent", "Erase");
    assertThat(lines(view)).containsOnlyOnce("kept").doesNotContain("erased");
    assertThat(lines(act(row(0)))).contains("erased");
  }

  @Test
  void hoveringMayRedrawATargetButNotChangeItOrPutItsNamesakeThere() throws Exception {
    show(
        """
        <div onmouseenter="this.innerHTML += ''"><button class=row onclick="log('redrawn')">Save</button></div>
        <button class=row onmouseenter="this.textContent = 'Leave team'" onclick="log('left')">Member</button>
        <div class=row onmouseenter="this.style.cursor = 'pointer'"><span class=row id=s>Open</span></div>
        <button class=row onmouseenter="this.style.height = 0; this.style.display = 'none'">Delete</button>
        <button class=row onclick="log('wrong row')">Delete</button>
        <script>s.addEventListener('click', () => log('opened'))</script>
        """);

    assertThat(act(row(0)).notes()).isEmpty();
    assertThat(notes(act(row(1)))).contains("not_sent", "Leave team");
    assertThat(act(row(2)).notes()).isEmpty();
    Observation view = act(row(3));
    assertThat(kinds(view)).containsExactly(Note.Kind.NOT_SENT);
    assertThat(lines(view)).contains("redrawn", "opened").doesNotContain("left", "wrong row");
  }

  @Test
  void pressAndReleaseOnDifferentThingsIsNotedUnlessThePageTookThePress() throws Exception {
    String page =
        """
        <input class=row onblur="hint.style.display = 'block'">
        <button id=hint class=row style="display: none">Help</button>
        <button class=row onclick="log('sent')">Send</button>
        <button class=row onmousedown="event.preventDefault(); menu.hidden = false">Menu</button>
        <div id=menu hidden style="position: fixed; inset: 0"></div>
        """;
    other.page("/", page);
    for (String shown : List.of(page, "<iframe src='" + OTHER + "/' height=400></iframe>")) {
      visit(shown);

      Observation missed = act(row(0), row(1));
      assertThat(notes(missed)).contains("click_missed", "Send", "Help");
      assertThat(lines(missed)).doesNotContain("sent");
      assertThat(act(row(2)).notes()).isEmpty();
      assertThat(act(row(3)).notes()).isEmpty();
      computer.close();
    }
  }

  @Test
  void secondClickOfADoubleDoesNotConfirmWhatTheFirstOpened() throws Exception {
    show(
        """
        <button class=row onclick="this.remove()">Remove</button>
        <button class=row onclick="log('confirmed')">Yes, really</button>
        """);

    Observation view = act(Action.doubleClick(20, 20));

    assertThat(notes(view)).contains("cut_short", "Yes, really");
    assertThat(lines(view)).doesNotContain("confirmed");
  }

  @Test
  void checkboxThatDoesNotChangeIsNoted() throws Exception {
    show(
        """
        <label class=row>Refused <input type=checkbox onclick="return false"></label>
        <label class=row>Undone <input type=checkbox onchange="setTimeout(() => this.checked = false, 200)"></label>
        <label class=row>Plain <input type=checkbox></label>
        <label class=row>Chosen <input type=radio checked></label>
        <div class=row role=switch aria-checked=true>Stuck</div>
        """);

    assertThat(notes(act(row(0)))).contains("value_differs", "still unchecked");
    assertThat(notes(act(row(1)))).contains("still unchecked");
    assertThat(act(row(2)).notes()).isEmpty();
    assertThat(act(row(3)).notes()).isEmpty();
    assertThat(notes(act(row(4)))).contains("still checked");
  }
}
