package dev.successor.junit;

import static dev.successor.junit.PageAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Session;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.provider.Prompting;
import dev.successor.testkit.ScriptedSupplier;
import dev.successor.tools.BrowserTools;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Lists in which one option's label is another's value. */
class ShownLabelsTest {
  private static final String PAGE =
      """
      <!doctype html><select aria-label=Guests><option value=0>1<option value=1 selected>2<option value=2>3
        <option value=many>More<option value=4>Twin<option value=5>Twin<option value=Twin>Single</select>
      <select aria-label=Decks multiple><option value=0>1<option value=1>2<option value=2>3</select>
      <select aria-label=Cars><option value=0 disabled>1<option value=1>2<option value=2 selected>3</select>
      <select aria-label=Pets disabled><option value=0>1<option value=1 selected>2</select>
      <p id=log>Log:</p>
      <script>onchange = (e) => log.append(` (${[...e.target.selectedOptions].map((o) => o.label)})`)</script>
      """;

  @RegisterExtension
  final SuccessorExtension extension = SuccessorExtension.inContainerOrSkipping().withPage(PAGE);

  @Test
  void toolChoosesByLabelAndThenByValue(Session session) {
    BrowserTools tools = BrowserTools.over(session);
    tools.look(/* screenshot= */ false);

    assertThat(select(tools, "t1", "'option': '1'")).contains("Log: (1)");
    assertThat(select(tools, "t1", "'option': 'many'")).contains("(1) (More)");
    assertThat(select(tools, "t1", "'option': 'Twin'")).contains("no single option");
    assertThat(select(tools, "t2", "'options': ['1', '2']")).contains("(More) (1) (1,2)");
    assertThat(select(tools, "t2", "'options': ['2']")).contains("(1,2) (2)");
    assertThat(select(tools, "t2", "'option': '1'")).contains("(2) (1,2)");
  }

  @Test
  void subtaskChoosesAndVerifiesByLabel(Session session) {
    String run =
        """
        {"goal": "Book.", "allowedOperations": ["select"], "screenshot": false,
         "selections": [{"name": "Guests", "option": "1"}],
         "expect": {"control": {"name": "Guests", "value": "1"}}}""";

    String result = BrowserTools.over(session).call("computer_run", run).json();

    assertThat(session.read().text()).contains("Log: (1)");
    assertThat(result).contains("\"verified\":true", "\"heldAtStart\":false");
  }

  @Test
  void subtaskInJavaGoesByValueUnlessAsked(Session session) {
    Subtask.Input guests = Subtask.Input.selection("Guests", "2");

    for (Subtask.Input input : List.of(guests, guests.byLabel())) {
      session.run(Subtask.builder("Book.", List.of(Step.Operation.SELECT)).input(input).build());
    }

    assertThat(session.read().text()).contains("Log: (3) (2)");
  }

  @Test
  void actionThatAModelWritesGoesByLabel(TestHost host) {
    String written = "[{\"type\": \"select\", \"x\": 20, \"y\": %d, \"option\": \"1\"}]";
    var model =
        ScriptedSupplier.builder()
            .on(
                "Guests",
                list -> Prompting.actions(written.formatted(list.point().y())).actions().get(0))
            .done("Chosen.");

    OutcomeAssert.assertThat(host.run("Choose.", model)).shows("Log: (1)");
  }

  @Test
  void pageChoosesAndAssertsByLabel(TestPage page) {
    TestPage hasty = page.withTimeout(Duration.ZERO);
    assertThatThrownBy(() -> assertThat(hasty).hasValue("Guests", "1"))
        .hasMessageContaining("holds \"2\" and not \"1\"");

    page.select("Guests", "1");
    assertThat(page).shows("Log: (1)").hasValue("Guests", "1").hasValue("Guests", "0");

    assertThatThrownBy(() -> page.select("Cars", "1")).isInstanceOf(AssertionError.class);
    assertThat(page).hasValue("Cars", "3").hasValue("Pets", "2");
    assertThatThrownBy(() -> assertThat(hasty).hasValue("Pets", "1"))
        .hasMessageContaining("holds \"2\" and not \"1\"");
  }

  @Test
  void plainStepAndActionGoByValue(Session session) {
    Controls seen = session.controls();
    Control guests = seen.named("Guests").get(0);

    session.act(seen, Step.select(guests.id(), "2"));
    session.act(guests.select("1"));

    assertThat(session.read().text()).contains("Log: (3) (2)");
  }

  private static String select(BrowserTools tools, String list, String choice) {
    String arguments = "{'operation': 'select', 'target': '%s', %s}".formatted(list, choice);
    return tools.call("computer_act", arguments.replace('\'', '"')).text();
  }
}
