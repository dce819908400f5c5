package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What counts as a control although its markup does not say so, and what it is called. */
@ControlsInChrome.Enabled
class FindingControlsTest extends ControlsInChrome {
  private static final String LISTEN =
      """
      <script>
        const on = (selector, type) => document.querySelectorAll(selector).forEach((each) =>
          each.addEventListener(type, (event) => log(type, event.target.id || event.target.textContent)));
      </script>
      """;

  @Test
  void whatListensIsAControlAndItsContainersAreNot() throws Exception {
    Controls page =
        read(
            LISTEN
                + """
                <main><h1>Timetable</h1><p>Only words.</p>
                  <span class=press title="A tip">Pressed</span> <b class=twice>Twice</b> <a>No address</a> <a name=top>Anchor</a>
                  <div tabindex=-1 class=keys>Keys</div><div class=keys>Deaf</div><em class=over>Tip</em>
                  <div class=press><button>Wrapped</button></div>
                  <div class=press>Card <button>Inner</button></div>
                  <button><span class=press>Whole label</span></button>
                  <div role=tab>A long tab's title <i class="press icon-close" style="padding: 0 6px"></i></div>
                  <div role=tab><a href=#one>Listed once</a></div><ul class=press><li>Oslo<li>Kiel</ul>
                  <x-host></x-host><div style="height: 300px"></div></main>
                <script>
                  on('main, body, .press', 'mousedown'); on('.twice', 'dblclick'); on('.keys', 'keydown'); on('.over', 'mouseenter');
                  const root = document.querySelector('x-host').attachShadow({mode: 'open'});
                  root.innerHTML = '<p>Shadowed</p>';
                  root.firstChild.onpointerup = () => {};
                </script>
                """);

    assertThat(names(page))
        .containsExactly(
            "Pressed",
            "Twice",
            "No address",
            "Keys",
            "Tip",
            "Wrapped",
            "Card",
            "Inner",
            "Whole label",
            "A long tab's title",
            "close",
            "Listed once",
            "Oslo",
            "Kiel",
            "Shadowed");
    assertThat(page.named("No address").get(0).role()).isEqualTo("link");
    assertThat(act(control("Kiel").click()).text()).contains("mousedown Kiel");
    assertThat(act(control("Card").click()).text()).contains("mousedown Card");
  }

  @Test
  void aListenerCountsOnlyWhileItIsThereEvenFarDownALongPage() throws Exception {
    show(
        """
        <div id=list></div>
        <script>
          list.innerHTML = Array.from({length: 8000}, (_, n) => `<div><span>Item ${n}</span></div>`).join('');
          const stop = (event) => event.target.removeEventListener('click', stop);
          for (const item of list.querySelectorAll('span')) {
            for (const type of ['click', 'a', 'b', 'c', 'd', 'e', 'f', 'g']) item.addEventListener(type, stop);
          }
          list.children[7000].scrollIntoView();
        </script>
        """);

    act(control("Item 7003").click());

    Controls page = computer.controls();
    assertThat(names(page)).contains("Item 7002").doesNotContain("Item 7003");
    assertThat(page.isTruncated()).isFalse();
  }

  @Test
  void aShapeIsClickedWhereItIsDrawn() throws Exception {
    show(
        LISTEN
            + """
            <svg width=400 height=300 fill=none stroke=black>
              <circle id=ring cx=80 cy=80 r=60 stroke-width=6 /><circle id=dot cx=80 cy=80 r=9 fill=red><title>Hub</title></circle>
              <line id=rule x1=200 x2=380 y1=20 y2=20 stroke-width=3 /><path id=arc d="M200 60 Q380 60 380 240" stroke-width=3 />
              <rect x=10 y=200 width=40 height=40 fill=gray />
            </svg>
            <svg width=200 height=40 onclick=""><circle cx=20 cy=20 r=9 fill=teal /><text x=90 y=20>Q</text></svg>
            <img usemap=#m width=80 height=40 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
            <map name=m><area id=east alt=East href=#e coords="40,0,80,40"></map>
            <script>on('circle, line, path, area', 'click')</script>
            """);

    assertThat(names(computer.controls()))
        .containsExactly("ring", "Hub", "rule", "arc", "teal circle", "Q", "East");
    for (String name : List.of("ring", "Hub", "rule", "arc")) {
      act(control(name).click());
    }
    assertThat(lines(act(control("East").click())))
        .containsSubsequence("click ring", "click dot", "click rule", "click arc", "click east");
  }

  @Test
  void aChartOfManyShapesDoesNotCrowdOutWhatFollowsIt() throws Exception {
    Controls page =
        read(
            "<svg width=900 height=20>"
                + repeat(150, n -> "<rect onclick='' width=4 height=9 x=%d />".formatted(5 * n))
                + "</svg><a href=#s>Settings</a> <a href=#f style='pointer-events: none'>Fork</a>");

    assertThat(page.all()).hasSize(151);
    assertThat(page.shown().get(0).name()).isEqualTo("Settings");
    assertThat(page.disabled()).map(Control::name).containsExactly("Fork");
  }

  @Test
  void aNamelessControlGetsTheBestNameThereIs() throws Exception {
    Controls page =
        read(
            """
            <style>i, button, img, svg { display: inline-block; width: 20px; height: 20px } .glyph::before { content: '\\e900' }</style>
            <div>Port of call: <input></div><div>Remarks</div><div><textarea></textarea></div>
            <div><input type=checkbox> Insured <input type=checkbox> Fragile</div>
            <table><tr><th>Item<th>Crates<tr><td>Tea<td><input></table>
            <p><button><i class="fa fa-fw fa-trash-can"></i></button><button class="glyph js-refresh-all"></button>
            <button><img src="/icons/printer_small.png"></button><button><svg><use href="#anchor"/></svg></button>
            <button><i title=Archive></i></button><p><button class=zq></button>
            """);

    assertThat(names(page))
        .containsExactly(
            "Port of call:",
            "Remarks",
            "Insured",
            "Fragile",
            "Crates",
            "trash can",
            "refresh",
            "printer small",
            "anchor",
            "Archive",
            "zq");
  }

  @Test
  void aPagesOwnDropdownShowsItsChoice() throws Exception {
    Controls page =
        read(
            """
            <div role=combobox tabindex=0 aria-label=Cabin><span>Outside [2]</span></div>
            <button aria-haspopup=listbox aria-label=Meal>Fish</button>
            <input aria-label=Day readonly value=Monday onfocus=""><input aria-label=Total readonly value=12>
            <input aria-label=From onclick=""><input aria-label=To>
            <span id=n>Close</span><button aria-labelledby=n>Not now</button>
            """);

    assertThat(page.all())
        .map(it -> it.name() + "=" + it.value())
        .containsExactly("Cabin=Outside [2]", "Meal=Fish", "Day=Monday", "From=", "To=", "Close=");
    assertThat(page.all())
        .filteredOn(it -> it.is("clickable"))
        .map(Control::name)
        .containsExactly("From");
    assertThat(page.text()).contains("12", "Not now");
  }

  @Test
  void anEditorOfThePagesOwnMakingIsAField() throws Exception {
    show(
        """
        <div style="position: relative; height: 90px" onmousedown="event.preventDefault(); keys.focus()"><pre id=drawn>x = [1]</pre>
          <textarea id=keys aria-label=Script style="position: absolute; top: 0; opacity: 0; pointer-events: none"
            oninput="drawn.innerText = value">x = [1]</textarea></div>
        <div style="position: relative"><textarea aria-label=Plain></textarea><textarea style="visibility: hidden; position: absolute"></textarea></div>
        <div style="position: relative"><b>_ _ _</b><input aria-label=Code style="position: absolute; inset: 0; opacity: 0"></div>
        <input aria-label=Trap style="position: absolute; top: 600px; opacity: 0">
        <textarea style="position: absolute; left: -9999px; width: 1px; height: 1px"></textarea>
        """);
    assertThat(names(computer.controls())).containsExactly("Script", "Plain", "Code");
    assertThat(control("Script").holds("x = [1]")).isTrue();

    assertThat(act(control("Script").fill("if y:\n\tx = 2")).notes()).isEmpty();

    assertThat(control("Script").holds("if y:\n\tx = 2")).isTrue();
  }

  @Test
  void whatAHoverShowsCanBeReached() throws Exception {
    show(
        """
        <style>
          .mail .tools, nav ul { display: none } .mail:hover .tools { display: inline }
          @media (min-width: 1px) { nav { & li:hover > ul { display: block } } }
          .photo button { opacity: 0 } .photo:hover button { opacity: 1 }
        </style>
        <div class="mail row">From Ann <span class=tools><button>Archive</button></span></div>
        <div class="photo row">Sunset <button>Crop</button></div><a href=#p>Plain</a>
        <nav><li><a href=#f>Fleet</a><ul><li><a href=#t>Tugs</a></ul></nav>
        """);

    assertThat(computer.controls().all())
        .filteredOn(it -> it.is("hoverable"))
        .map(Control::name)
        .containsExactly("From Ann", "Sunset", "Fleet");
    for (List<String> pair :
        List.of(
            List.of("From Ann", "Archive"), List.of("Sunset", "Crop"), List.of("Fleet", "Tugs"))) {
      assertThat(computer.controls().named(pair.get(1))).isEmpty();
      act(control(pair.get(0)).hover());
      assertThat(control(pair.get(1)).coveredBy()).isEmpty();
    }
  }

  @Test
  void noNameThatAPageChoosesBreaksTheReading() throws Exception {
    visit(
        """
        <form style="cursor: pointer; overflow: auto; height: 90px">Berth <input aria-label=Berth value=7>
          <button>Moor</button><ul><li>Line <a href=#c>Cast</a></ul><div style="height: 200px"></div></form>
        <iframe name=controls srcdoc="<button>Framed</button>"></iframe><iframe name=reader hidden></iframe>
        <div id=names hidden></div>
        <script>
          const members = (object) => { const all = []; for (const name in object) all.push(name); return all };
          const form = document.forms[0], box = document.getElementById('names');
          const ofForm = [...members(form), 'control', 'labels', 'form', 'value', 'options', 'assignedNodes', 'placeholder', 'colSpan'];
          const ofDocument = members(document), ofWindow = [...Object.getOwnPropertyNames(window), 'controls', 'reader', 'jQuery'];
          form.insertAdjacentHTML('beforeend', ofForm.map((name) => `<input type=hidden name=${name}>`).join(''));
          box.innerHTML = ofWindow.map((name) => `<b id=${name}></b>`).join('') + ofDocument.map((name) => `<img name=${name}>`).join('');
        </script>
        """);

    Controls page = computer.controls();

    assertThat(names(page)).containsSubsequence("Berth", "Moor", "Cast", "Framed");
    assertThat(page.isTruncated()).isFalse();
    assertThat(target(control("Moor").click()).name()).isEqualTo("Moor");
    assertThat(computer.read().text()).contains("Berth 7", "Framed");
    act(control("Berth").fill("8"));
    assertThat(computer.visibleText().orElseThrow()).contains("Moor");
    assertThat(control("Berth").value()).isEqualTo("8");
  }

  @Test
  void aControlKeepsItsIdWhileItsPageLasts() throws Exception {
    app.page("/next", "<button>First</button>");
    visit(
        """
        <button onclick="this.before(Object.assign(document.createElement('button'), {innerText: 'New'}))">Add</button>
        <a href=/next>Next</a><div style="height: 1200px"></div><button>Far</button>
        """);
    assertThat(computer.controls().all()).map(Control::id).containsExactly("t1", "t2");

    act(control("Add").click());
    assertThat(computer.controls().all()).map(Control::id).containsExactly("t3", "t1", "t2");
    act(computer.controls().scrollDown().orElseThrow());
    assertThat(computer.controls().all()).map(Control::id).containsExactly("t4");
    act(computer.controls().scrollUp().orElseThrow());
    assertThat(computer.controls().all()).map(Control::id).containsExactly("t3", "t1", "t2");
    act(control("Next").click());
    assertThat(control("First").id()).isEqualTo("t1");
  }
}
