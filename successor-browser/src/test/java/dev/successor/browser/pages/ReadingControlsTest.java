package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

@ControlsInChrome.Enabled
class ReadingControlsTest extends ControlsInChrome {
  @Test
  void readsAFormAsItsUserSeesIt() throws Exception {
    Controls page =
        read(
            """
            <title>Orders</title><h1>New order</h1>
            <form aria-label="Order"><fieldset><legend>Billing</legend>
              <input id=city required aria-invalid=true aria-describedby=hint><label for=city>City</label>
              <small id=hint>As on the card</small>
              <select aria-label=Speed><option value=s>Slow<option value=f selected>Fast<option disabled>Never</select>
              <label><input type=checkbox checked>Gift</label>
            </fieldset>
            <button aria-pressed=false>Pin</button><button disabled>Pay [now]</button>
            <input aria-label=Number readonly value=A-17></form>
            <div style="cursor: pointer">Handmade</div><p hidden><a href=/x>Hidden</a>
            <div inert><button>Inert</button></div><button aria-disabled=true>Off</button>
            <details><summary>More</summary>Folded <button>Inside</button></details>
            <p role=alert style="position: absolute; top: 3000px">Out of stock
            """);

    assertThat(described(page))
        .containsExactly(
            "textbox \"City\"",
            "combobox \"Speed\"",
            "checkbox \"Gift\"",
            "button \"Pin\"",
            "generic \"Handmade\"",
            "DisclosureTriangle \"More\"");
    Control city = page.all().get(0);
    assertThat(city.states()).containsOnly(entry("required", "true"), entry("invalid", "true"));
    assertThat(city.description()).isEqualTo("As on the card");
    assertThat(city.context()).containsExactly("Order", "Billing");
    assertThat(page.all()).allMatch(Control::isComputed);
    assertThat(page.signals()).containsExactly(new Controls.Signal("alert", "Out of stock"));
    assertThat(page.text())
        .contains("New order", "A-17", "Pay [now]")
        .doesNotContain("Hidden", "Folded", "stock");
    assertThat(page.toText())
        .contains(
            "[page \"Orders\"",
            "[t2 combobox \"Speed\" =\"Fast\" of \"Slow\",\"Fast\"]",
            "[t3 checkbox \"Gift\" checked]",
            "[t4 button \"Pin\" pressed=false]",
            "[button \"Pay [now]\" disabled]",
            "[more below: scroll_down]");
  }

  @Test
  void readsThroughShadowRootsAndFrames() throws Exception {
    other.page(
        "/",
        "<fieldset><legend>Card</legend><button onclick=\"log('paid')\">Pay</button></fieldset>");
    visit(
        """
        <x-card><a href="#a">Slotted</a></x-card><x-icon style="display: block; width: 20px; height: 20px"></x-icon>
        <iframe src="https://other.example/" style="margin: 40px; padding: 9px; border: 7px solid; scale: .8"></iframe>
        <button>Last</button>
        <script>
          customElements.define('x-card', class extends HTMLElement { constructor() { super();
            this.attachShadow({mode: 'open'}).innerHTML = '<button>Shadowed</button><slot></slot>' } });
          customElements.define('x-icon', class extends HTMLElement { constructor() { super();
            Object.assign(this.attachInternals(), {role: 'button', ariaLabel: 'Star'}) } });
        </script>
        """);

    assertThat(described(computer.controls()))
        .containsExactly(
            "button \"Shadowed\"",
            "link \"Slotted\"",
            "button \"Star\"",
            "button \"Pay\"",
            "button \"Last\"");
    Control pay = control("Pay");
    assertThat(pay.context()).containsExactly("Card");
    assertThat(target(pay.click()).element()).isEqualTo(pay.element());
    assertThat(act(pay.click()).text()).contains("paid");
  }

  @Test
  void neverReadsAPassword() throws Exception {
    Controls page =
        read(
            """
            <input id=p type=password aria-label=Password value=hunter2-a>
            <input aria-label=Code autocomplete=one-time-code value=hunter2-b>
            <input aria-label=Masked style="-webkit-text-security: disc" value=hunter2-c>
            <input type=password readonly value=hunter2-d>
            <button onclick="p.type = 'text'">Show</button>
            """);
    act(control("Show").click());

    for (Controls seen : List.of(page, computer.controls())) {
      assertThat(seen.toText() + seen.toJson()).doesNotContain("hunter2");
      assertThat(seen.all().get(0).states()).containsOnlyKeys("password", "filled");
    }
  }

  @Test
  void namesWhatCoversAControl() throws Exception {
    Controls page =
        read(
            """
            <button class=row>Under</button><button class=row>Half</button>
            <iframe srcdoc="<button>Framed</button>"></iframe>
            <div role=dialog aria-label=Cookies style="position: fixed; inset: 0 0 auto; height: 80px"></div>
            <div id=veil style="position: fixed; inset: 100px 0 0"></div>
            """);

    assertThat(page.all().get(0).coveredBy()).contains("dialog \"Cookies\"");
    assertThat(page.all().get(1).coveredBy()).isEmpty();
    assertThat(target(page.all().get(1).click()).name()).isEqualTo("Half");
    assertThat(page.all().get(2).coveredBy()).contains("div#veil");
  }

  @Test
  void aTableOf25RowsTakesUnder2500Characters() throws Exception {
    Controls page =
        read(
            "<table>"
                + repeat(
                    25,
                    n ->
                        "<tr><td>SKU-10%02d<td>Widget %d<td><input aria-label=Quantity value=%d><td><a href=/items/%d>Details</a>"
                            .formatted(n, n, n, n)));

    assertThat(page.shown()).hasSize(50);
    assertThat(page.toText())
        .hasSizeLessThan(2500)
        .contains("\nSKU-1007 | Widget 7 | [t13 textbox \"Quantity\" =\"7\"] | [t14 link");
    assertThat(page.named("Quantity", "SKU-1007")).extracting(Control::id).containsExactly("t13");
  }

  @Test
  void scrollingReachesEveryControlAndEveryWord() throws Exception {
    show(
        "<p style='width: 200px'>"
            + repeat(400, n -> "w" + n + " ")
            + "</p><div style='height: 200px; overflow: auto'>"
            + repeat(20, n -> "<button class=row>b" + n + "</button>")
            + "</div>");
    Set<String> seen = new LinkedHashSet<>();
    Controls page = computer.controls();
    assertThat(page.text()).contains("w1 ").doesNotContain("w400");
    for (int turns = 0; turns < 30; turns++) {
      seen.addAll(List.of(page.text().split("\\s+")));
      page.all().forEach(control -> seen.add(control.name()));
      if (page.scrollDown().isEmpty()) {
        break;
      }
      act(page.scrollDown().get());
      page = computer.controls();
    }

    assertThat(page.scrollDown()).isEmpty();
    assertThat(page.scrollUp()).isPresent();
    assertThat(seen)
        .contains(repeat(400, n -> "w" + n + " ").split(" "))
        .contains(repeat(20, n -> "b" + n + " ").split(" "));
  }

  @Test
  void aCrowdedScreenIsBoundedAndSaysSo() throws Exception {
    Controls page =
        read(
            repeat(
                1100,
                n ->
                    "<a href='#' style='float: left; width: 12px; height: 12px' aria-label=a"
                        + n
                        + "></a>"));

    assertThat(page.all()).hasSize(Controls.MAX_CONTROLS);
    assertThat(page.shown()).hasSize(99);
    assertThat(page.toText()).endsWith("[cut after part 1 of 11: scroll_down]");
    assertThat(page.inPart(10).toText()).endsWith("[cut: not all could be read]");
  }

  @Test
  void aFingerprintFollowsTheFormAndNotTheClock() throws Exception {
    show(
        """
        <form id=f action=/a><input type=hidden name=action id=h value=1><button>Save</button></form>
        <p id=clock>0</p><button onclick="clock.innerText++">Tick</button>
        <button onclick="h.value++">Edit</button><button onclick="f.setAttribute('action', '/b')">Aim</button>
        """);
    Set<String> prints = new LinkedHashSet<>(List.of(control("Save").fingerprint()));

    act(control("Tick").click());
    assertThat(prints).contains(control("Save").fingerprint());
    for (String change : List.of("Edit", "Aim")) {
      act(control(change).click());
      assertThat(prints.add(control("Save").fingerprint())).as(change).isTrue();
    }
  }

  @Test
  void findsWhatIsInViewHoweverItIsMarkedUp() throws Exception {
    Controls page =
        read(
            """
            <form><input name=matches aria-label=Matches><input name=role type=hidden></form>
            <ul><li>Milk <button>Drop</button><li>Eggs <button>Drop</button></ul>
            <div style="cursor: pointer"><button style="width: 100%; display: block">Wrapped</button></div>
            <div style="cursor: pointer"><button>Padded</button></div>
            <div style="margin-top: 9000px"><p><button>Far</button></p>
              <p><button style="position: fixed; top: 300px">Pinned</button></p></div>
            """);

    assertThat(page.all())
        .extracting(Control::name)
        .containsExactly("Matches", "Drop", "Drop", "Wrapped", "Padded", "Pinned");
    assertThat(page.named("Drop", "Eggs")).extracting(Control::id).containsExactly("t3");
    assertThat(page.isTruncated()).isFalse();
  }

  @Test
  void aDialogHasControlsOfItsOwn() throws Exception {
    show("<button onclick=\"log(prompt('Name?', 'old'))\">Ask</button>");
    act(control("Ask").click());

    assertThat(described(computer.controls()))
        .containsExactly("textbox \"Name?\"", "button \"Cancel\"", "button \"OK\"");
    act(control("Name?").fill("new"));
    assertThat(lines(act(control("OK").click(), Action.screenshot()))).contains("new");
  }
}
