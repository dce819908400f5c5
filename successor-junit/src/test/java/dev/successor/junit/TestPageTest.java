package dev.successor.junit;

import static dev.successor.junit.PageAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestPageTest {
  // Its timers are too long for a step to wait for, so only a waiting assertion sees their work.
  private static final String PAGE =
      """
      <!doctype html><label>Port <input id="port" maxlength="9"></label>
      <label>Vessel <select id="vessel"><option>Heron<option value="p">Petrel</select></label>
      <label><input type="checkbox"> Pets</label>
      <fieldset><legend>Outward</legend><button onclick="log.append(' outward')">Book</button></fieldset>
      <fieldset><legend>Return</legend><button onclick="log.append(' return')">Book</button></fieldset>
      <fieldset><legend>Day trip</legend><button disabled>Cancel</button></fieldset>
      <fieldset disabled><legend>Paid</legend><label>Fare <input value="12"></label>
        <label>Deck <input value="A"></label><label><input type="checkbox" checked> Insured</label></fieldset>
      <label>Deck <input value="B"></label>
      <a href="#" onclick="log.append(' link'); return false">Confirm</a>
      <p id="busy">Checking fares</p><p hidden>Sold out</p><p id="log">Log:</p>
      <div style="height: 1500px"></div>
      <fieldset><legend>Night trip</legend><button onclick="log.append(' night')">Cancel</button></fieldset>
      <button id="go" disabled onclick="setTimeout(() => {
          busy.remove(); log.append(' ', port.value, ' ', vessel.value) }, 1500)">Confirm</button>
      <script>port.addEventListener('input', () => setTimeout(() => go.disabled = false, 1500))</script>
      """;

  @RegisterExtension
  final SuccessorExtension extension = SuccessorExtension.inContainerOrSkipping().withPage(PAGE);

  @Test
  void stepsAndAssertionsWaitAndScroll(TestPage quick) {
    TestPage page = quick.withTimeout(Duration.ofSeconds(30));
    page.in("Return").click("button", "Book");
    page.select("Vessel", "Petrel").click("checkbox", "Pets").fill("Port", "Tórshavn");

    page.click("button", "Confirm");

    assertThat(page)
        .doesNotShow("Checking fares")
        .shows("Log: return Tórshavn p")
        .hasValue("Port", "Tórshavn")
        .isChecked("checkbox", "Pets", true)
        .has("link", "Confirm");
  }

  @Test
  void controlsThatAreAlikeAreChosenByPosition(TestPage page) {
    page.nth(1).click("button", "Book");

    assertThat(page).shows("Log: return");
    assertThatThrownBy(() -> page.withTimeout(Duration.ZERO).nth(2).click("button", "Book"))
        .hasMessageContaining("there is no enabled button \"Book\" at index 2");
  }

  @Test
  void disabledControlOfAnotherGroupDoesNotEndTheSearch(TestPage page) {
    assertThat(page.in("Day trip")).isDisabled("button", "cancel");

    page.in("Night trip").click("button", "Cancel");

    assertThat(page).shows("Log: night").isDisabled("button", "Confirm");
    assertThatThrownBy(
            () ->
                assertThat(page.withTimeout(Duration.ZERO).in("Night trip"))
                    .isDisabled("button", "Cancel"))
        .hasMessageContaining("there is no disabled button \"Cancel\" in \"Night trip\"");
  }

  @Test
  void disabledControlsHaveValuesToo(TestPage page) {
    assertThat(page).hasValue("Fare", "12").isChecked("checkbox", "Insured", true);
    assertThat(page).hasValue("Deck", "B");
    assertThat(page.in("Paid")).hasValue("Deck", "A");

    PageAssert hasty = assertThat(page.withTimeout(Duration.ZERO));
    assertThatThrownBy(() -> hasty.isChecked("checkbox", "Insured", false))
        .hasMessageContaining("is checked");
    assertThatThrownBy(() -> hasty.hasValue("Toll", "1"))
        .hasMessageContaining("there is no field \"Toll\"");
  }

  @Test
  void failureSaysWhatWasThereInstead(TestPage patient) {
    TestPage page = patient.withTimeout(Duration.ZERO);

    assertThatThrownBy(() -> page.click("button", "Book"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("could be any of", "Outward", "Return");
    assertThatThrownBy(() -> assertThat(page).shows("Sold out"))
        .hasMessageContainingAll(
            "does not show \"Sold out\"", "Checking fares", "/run-1/report.html");
    assertThatThrownBy(() -> assertThat(page).hasValue("Vessel", "Petrel"))
        .hasMessageContaining("holds \"Heron\"");
    assertThatThrownBy(() -> assertThat(page).isChecked("checkbox", "Pets", true))
        .hasMessageContaining("is not checked");
    assertThatThrownBy(() -> assertThat(page).isAt("/orders"))
        .hasMessageContaining("not https://app.test/orders");
    assertThatThrownBy(() -> page.select("Vessel", "Petral"))
        .hasMessageContainingAll("no single option", "Petrel");
    assertThatThrownBy(() -> page.fill("Port", "Oban\n")).hasMessageContaining("only one line");
    assertThatThrownBy(() -> page.click("button", "Confirm"))
        .hasMessageContainingAll("there is no enabled button \"Confirm\"", "disabled");
  }
}
