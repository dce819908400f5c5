package dev.successor.junit;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.testkit.ScriptedSupplier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsContainer
class NamedStepsTest {
  private static final String PAGE =
      """
      <!doctype html><img src="https://elsewhere.test/pixel.png" alt="">
      <label>Port <input id="port"></label>
      <label>Vessel <select id="vessel"><option>Heron<option value="p">Petrel</select></label>
      <fieldset><legend>Outward</legend><button onclick="log.append(' outward')">Book</button></fieldset>
      <fieldset><legend>Return</legend><button onclick="log.append(' return')">Book</button></fieldset>
      <div style="position: relative"><button>Cancel</button>
        <div role="dialog" aria-label="Cookies" style="position: absolute; inset: 0; background: #fff8"></div></div>
      <div style="height: 1500px"></div>
      <button onclick="log.append(' ', port.value, ' ', vessel.value)">Confirm</button><p id="log">Log:</p>
      """;

  @RegisterExtension
  final SuccessorExtension extension = SuccessorExtension.inContainerOrSkipping().withPage(PAGE);

  @Test
  void worksAFormByItsNamesAndScrollsToWhatIsBelow(TestHost host) {
    Outcome outcome =
        host.run(
            "Book.",
            ScriptedSupplier.builder()
                .fill("Port", "Tórshavn")
                .select("Vessel", "Petrel")
                .on("Book", "Return", Control::click)
                .click("Confirm")
                .done("Booked."));

    assertThat(outcome).shows("Log: return Tórshavn p");
    assertThatThrownBy(() -> assertThat(outcome).refusedNoUrl()).hasMessageContaining("pixel.png");
  }

  @Test
  void hoversChoosesSeveralAndScrollsToTheRight(TestHost host) {
    String page =
        """
        <!doctype html><style>li button { display: none } li:hover button { display: inline }</style>
        <li>Heron <button onclick="log.append(' berthed')">Berth</button></li>
        <select id="stops" multiple aria-label="Stops"><option selected>Oslo<option>Kiel<option>Riga</select>
        <p id="log">Log:</p>
        <button style="margin-left: 1500px" onclick="log.append(...[...stops.selectedOptions].map((o) => ' ' + o.text))">Plan</button>
        """;
    Task task =
        Task.inline("Plan.", page).rights(InputRights.SYNTHETIC, "CC0-1.0").maxTurns(12).build();

    Outcome outcome =
        host.run(
            task,
            host.options(),
            ScriptedSupplier.builder()
                .hover("Heron")
                .click("Berth")
                .selectOnly("Stops", List.of("Kiel"))
                .select("Stops", "Riga")
                .click("Plan")
                .done("Planned."));

    assertThat(outcome).shows("Log: berthed Kiel Riga");
  }

  @Test
  void saysWhyAStepCannotBeTaken(TestHost host) {
    assertThat(host.run("Book.", ScriptedSupplier.builder().click("Book").done("Booked.")))
        .failedWith(ErrorCode.PROVIDER_FAILED, "could be any of", "Outward", "Return")
        .reservedActions(0);
    assertThat(host.run("Book.", ScriptedSupplier.builder().click("Cancel").done("Booked.")))
        .failedWith(ErrorCode.PROVIDER_FAILED, "is covered by", "Cookies");
    assertThat(host.run("Book.", ScriptedSupplier.builder().click("Pay").done("Booked.")))
        .failedWith(
            ErrorCode.PROVIDER_FAILED, "\"Pay\" is not on the screen", "button \"Confirm\"");
    assertThat(
            host.run(
                "Book.", ScriptedSupplier.builder().act(Action.keypress("F5")).done("Booked.")))
        .failedWith(ErrorCode.PROVIDER_FAILED, "did not run", "F5");
    assertThat(
            host.run(
                "Book.", ScriptedSupplier.builder().select("Vessel", "Petral").done("Booked.")))
        .failedWith(ErrorCode.PROVIDER_FAILED, "did not run", "option");
    assertThat(
            host.run("Book.", ScriptedSupplier.builder().act(Action.type("lost")).done("Booked.")))
        .failedWith(ErrorCode.PROVIDER_FAILED, "No field that takes text");
  }
}
