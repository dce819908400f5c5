package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Modifier;
import dev.successor.api.MouseButton;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Point;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Clicks, hovering, scrolling and dragging, and what they are said to reach. */
public abstract class PointerSuite extends PageSuite {
  static final String LONG_PANE =
      "<main style='height: 650px; overflow: auto' onscroll=\"log('at', this.scrollTop)\">"
          + "<p>One of many parcels</p>".repeat(700)
          + "</main>";

  @Test
  void everyKindOfClickArrivesAsItself() throws Exception {
    show(
        """
        <div class=row onclick="log('click', event.detail, event.shiftKey, event.ctrlKey, event.isTrusted)"
          ondblclick="log('double')" oncontextmenu="log('menu')" onauxclick="log('aux', event.button)"></div>
        <p class=row onclick="log('selected', getSelection().toString().trim())">several words here</p>
        """);

    assertThat(lines(act(row(0).holding(List.of(Modifier.SHIFT)))))
        .contains("click 1 true false true");
    assertThat(lines(act(Action.doubleClick(20, 20))))
        .containsSubsequence("click 1 false false true", "click 2 false false true", "double");
    assertThat(lines(act(Action.click(20, 20, MouseButton.RIGHT)))).contains("menu");
    assertThat(lines(act(Action.click(20, 20, MouseButton.MIDDLE)))).contains("aux 1");
    assertThat(lines(act(Action.tripleClick(20, 58)))).contains("selected several words here");
  }

  @Test
  void hoverOpensMenuThatCanThenBeClicked() throws Exception {
    Observation first =
        show(
            """
            <style>nav:not(:hover) button { display: none }</style>
            <nav><div class=row>Menu</div><button class=row onclick="log('chosen')">Item</button></nav>
            """);

    assertThat(first.text()).doesNotContain("Item");
    assertThat(act(Action.move(20, 20)).text()).contains("Item");
    assertThat(lines(act(row(1)))).contains("chosen");
  }

  @Test
  void cornerPixelsOfAnOddViewportAreHitWhereTheyAreDrawn() throws Exception {
    app.page(
        "/",
        """
        <style>i { position: fixed; width: 2px; height: 2px; background: red }</style>
        <i style="top: 0; left: 0" onclick="log('first', innerWidth, innerHeight)"></i>
        <i style="bottom: 0; right: 0" onclick="log('last', outerWidth, outerHeight)"></i>
        """);
    Observation view = open(Task.web("Hit", APP + "/").viewport(new Viewport(333, 1501))).start();

    assertThat(image(view).getWidth()).isEqualTo(333);
    assertThat(color(view, 331, 1499)).isEqualTo(0xff0000);
    assertThat(color(view, 330, 1498)).isEqualTo(0xffffff);
    assertThat(lines(act(Action.click(330, 1498)))).isEmpty();
    assertThat(lines(act(Action.click(0, 0), Action.click(332, 1500))))
        .containsExactly("first 333 1501", "last 333 1501");
  }

  @Test
  void scrollMovesOnlyThePaneUnderThePointerBeforeTheScreenshot() throws Exception {
    show(
        """
        <style>
          section { float: left; width: 200px; height: 200px; overflow: auto; scroll-behavior: smooth }
          section div { width: 900px; height: 2000px; background: linear-gradient(red 300px, blue 300px) }
        </style>
        <section id=a onscroll="log('a', scrollLeft, scrollTop)"><div></div></section>
        <section id=b onscroll="log('b', this.scrollLeft, this.scrollTop)"><div></div></section>
        <div style="height: 3000px"></div>
        """);

    Observation view = act(Action.scroll(250, 50, 0, 400));

    assertThat(lines(view)).containsExactly("b 0 400");
    assertThat(color(view, 50, 50)).isEqualTo(0xff0000);
    assertThat(color(view, 250, 50)).isEqualTo(0x0000ff);
    assertThat(lines(act(Action.scroll(250, 50, 120, 0)))).endsWith("b 120 400");
  }

  @Test
  void longPaneWithNoBackgroundScrolls() throws Exception {
    show(LONG_PANE);
    for (int turn = 1; turn <= 6; turn++) {
      Observation view = act(Action.scroll(100, 100, 0, 400));
      assertThat(lines(view)).contains("at " + 400 * turn);
      assertThat(view.isSettled()).isTrue();
    }
  }

  @Test
  void linkFarDownIsLocatedAndClickedOnceScrolledTo() throws Exception {
    show(
        "<div style='height: 3000px'></div><a class=row href=#end>End</a><div style='height: 900px'></div>");

    act(Action.scroll(50, 50, 0, 2000), Action.scroll(50, 50, 0, 1000));

    assertThat(target(row(0))).hasToString("link \"End\"");
    assertThat(act(row(0)).url()).endsWith("#end");
  }

  @Test
  void dragOfTwoPointsDropsItsDataOnceAndReleasesTheButton() throws Exception {
    show(
        """
        <div class=row draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')"
          ondragend="log('ended')">Card</div>
        <div class=row style="margin-top: 200px" ondragover="event.preventDefault()"
          ondrop="event.preventDefault(); log('dropped', event.dataTransfer.getData('text/plain'))"
          onmousemove="window.buttons = event.buttons" onclick="log('buttons', buttons)"></div>
        """);

    Observation view = act(Action.drag(List.of(new Point(20, 20), new Point(20, 270))));

    assertThat(lines(view)).containsExactly("dropped card 7", "ended", "Card");
    assertThat(lines(act(row(5)))).contains("buttons 0");
  }

  @Test
  void dragMovesSliderAndFollowsItsPath() throws Exception {
    show(
        """
        <input class=row type=range value=0 onchange="log('slid', value)">
        <div style="width: 400px; height: 400px" onpointerdown="window.far = 0"
          onpointermove="if (event.buttons) far = Math.max(far, event.x)"
          onpointerup="log('went to', far, 'ended', event.x, event.y)"></div>
        """);

    assertThat(lines(act(Action.drag(List.of(new Point(8, 25), new Point(299, 25))))))
        .containsExactly("slid 100");
    var path = List.of(new Point(10, 100), new Point(350, 200), new Point(30, 300));
    assertThat(lines(act(Action.drag(path)))).contains("went to 350 ended 30 300");
  }

  @Test
  void nestedFramesOfOtherOriginsAreReadLocatedAndClicked() throws Exception {
    other.page("/outer", "<iframe style='margin: 50px' src='" + APP + "/inner'></iframe>");
    app.page(
        "/inner",
        """
        <button class=row onclick="setTimeout(log, 300, 'paid')"><b>Pay</b> now</button>
        <input class=row aria-label=Card oninput="log(value)">
        """);
    visit(
        "<iframe style='margin: 100px' width=500 height=300 src='"
            + OTHER
            + "/outer'></iframe>"
            + "<iframe style=display:none srcdoc='<p>unseen'></iframe><iframe sandbox srcdoc='<p>inert'></iframe>");

    assertThat(target(Action.click(170, 170))).hasToString("button \"Pay now\"");
    assertThat(act(Action.click(170, 170)).text())
        .contains("paid", "inert")
        .doesNotContain("unseen");
    act(Action.click(170, 220));
    assertThat(target(Action.type("4"))).hasToString("textbox \"Card\"");
    Observation typed = act(Action.type("42"));
    assertThat(lines(typed)).contains("42");
    assertThat(typed.isSettled()).isTrue();
  }

  @Test
  void shadowTreesAreReadLocatedAndClicked() throws Exception {
    Observation first =
        show(
            """
            <div id=shown>slotted</div><div id=shut></div>
            <script>
              shown.attachShadow({ mode: 'open' }).innerHTML =
                `<style>p {}</style><button style="display: block; height: 50px; width: 300px"
                   onclick="log('pressed')">Save <slot></slot></button><p hidden>unseen</p>`;
              shut.attachShadow({ mode: 'closed' }).innerHTML =
                '<input type=password aria-label=Code style="height: 44px">';
            </script>
            """);

    assertThat(first.text()).isEqualTo("Save slotted");
    assertThat(target(row(0))).hasToString("button \"Save slotted\"");
    assertThat(target(row(1)).kind()).isEqualTo(Target.Kind.PASSWORD);
    assertThat(lines(act(row(0), row(1)))).contains("pressed");
    assertThat(target(Action.type("1")).kind()).isEqualTo(Target.Kind.PASSWORD);
    assertThat(target(Action.type("1")).name()).isEqualTo("Code");
  }

  @Test
  void targetIsWhatWouldReallyBeHitAndKeepsItsIdentity() throws Exception {
    show(
        """
        <style>.icon::before { content: 'x'; display: block; height: 40px }</style>
        <button class=row onclick="this.remove()">Delete</button>
        <button class=row>Delete</button>
        <label class=row>Agree <input type=checkbox></label>
        <div class=row style="cursor: pointer"><span>Send money</span></div>
        <p class=row>Only words</p>
        <button class="row icon" aria-label=Close></button>
        <button class=row>Covered</button><div class=row style="position: fixed; top: 300px">Veil</div>
        """);
    Target first = target(row(0));
    Target second = target(row(1));

    assertThat(target(row(0))).isEqualTo(first).isNotEqualTo(second);
    assertThat(target(row(2))).hasToString("checkbox \"Agree\"");
    assertThat(target(row(3)).name()).isEqualTo("Send money");
    assertThat(target(row(3)).kind()).isEqualTo(Target.Kind.CONTROL);
    assertThat(target(row(4)).kind()).isEqualTo(Target.Kind.CONTENT);
    assertThat(target(row(5))).hasToString("button \"Close\"");
    assertThat(target(row(6)).name()).isEqualTo("Veil");
    assertThat(target(Action.click(900, 700)).kind()).isEqualTo(Target.Kind.CONTENT);
    act(row(0));
    assertThat(target(row(0))).isEqualTo(second);
  }

  @Test
  void clickOnDisabledControlSaysSo() throws Exception {
    show("<button class=row disabled>Send</button>");

    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.NO_EFFECT);
  }
}
