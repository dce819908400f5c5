package dev.successor.examples.langchain4j;

import static dev.successor.examples.langchain4j.ScriptedChatModel.call;
import static org.assertj.core.api.Assertions.assertThat;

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
          call("look", "{}"),
          call("click", "{'id': 't9'}"),
          call("type", "{'id': 't1', 'text': 'Oban'}"),
          call("click", "{'id': 't2'}"));

  @TempDir Path folder;

  @Test
  void agentHearsOfItsMistakeAndBooksTheFerry() {
    Outcome outcome = runAndVerify(10);

    assertThat(model.toolResults.get(0)).contains("[t1 textbox \"Port\"", "[t2 button \"Book\"");
    assertThat(model.toolResults.get(1)).contains("did not run", "[t1 textbox");
    assertThat(outcome.visibleText().orElseThrow()).contains("Booked to Oban");
    assertThat(outcome.claim()).contains(ScriptedChatModel.CLAIM);
  }

  @Test
  void agentCannotOutrunTheTasksLimits() {
    Outcome outcome = runAndVerify(2);

    assertThat(model.toolResults).last().asString().contains("The run is over");
    assertThat(outcome.error()).contains(ErrorCode.BUDGET_SPENT);
    assertThat(outcome.actionsReserved()).isOne();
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
