package dev.successor.examples.langchain4j;

import static dev.successor.examples.langchain4j.ScriptedChatModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class BrowsingAgentTest {
  private static final String PAGE =
      """
      <label>Port <input id=port></label>
      <button onclick="booked.value = 'Booked to ' + port.value">Book</button>
      <output id=booked></output>
      """;

  private final ScriptedChatModel model =
      new ScriptedChatModel(
          call("computer_observe", "{}"),
          call("computer_act", "{'operation': 'click', 'target': 't9'}"),
          call("computer_act", "{'operation': 'type', 'target': 't1', 'text': 'Oban'}"),
          call("computer_act", "{'operation': 'click', 'target': 't2'}"));

  @TempDir Path folder;

  @Test
  void agentHearsOfItsMistakeAndBooksTheFerry() {
    Outcome outcome = runAndVerify(10);

    assertThat(model.requests.get(0).toolSpecifications())
        .filteredOn(tool -> tool.name().equals("computer_act"))
        .singleElement()
        .satisfies(act -> assertThat(act.toJson()).contains("scroll_down", "Takes one step"));
    assertThat(model.toolResults.get(0).contents())
        .satisfiesExactly(
            text ->
                assertThat(((TextContent) text).text())
                    .contains("[t1 textbox \"Port\"", "[t2 button \"Book\""),
            picture -> assertThat(picture).isInstanceOf(ImageContent.class));
    assertThat(model.toolResults.get(1).isError()).isTrue();
    assertThat(model.toolResults.get(1).text()).contains("did not run");
    assertThat(outcome.visibleText().orElseThrow()).contains("Booked to Oban");
    assertThat(outcome.claim()).contains(ScriptedChatModel.CLAIM);
  }

  @Test
  void agentCannotOutrunTheTasksLimits() {
    Outcome outcome = runAndVerify(3);

    assertThat(model.toolResults.get(3).text()).contains("The session is over");
    assertThat(outcome.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(outcome.actionsReserved()).isEqualTo(2);
  }

  private Outcome runAndVerify(int maxTurns) {
    Task task =
        Task.inline("Book the ferry to Oban.", PAGE)
            .rights(InputRights.SYNTHETIC, "Our own page")
            .maxTurns(maxTurns)
            .build();
    var browser = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
    try (var successor = Successor.builder().home(folder).actuator(browser).build()) {
      Outcome outcome = BrowsingAgent.run(successor, model, task, folder.resolve("result"));
      Verifier.trusting(successor.publicKey()).verify(outcome.folder());
      return outcome;
    }
  }
}
