package dev.successor.examples.springai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.tools.BrowserTools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class BrowsingAgentTest {
  private static final String PAGE =
      "<button onclick=\"this.textContent = `Booked to Oban`\">Book</button>";
  private static final String CLAIM = "SCRIPTED: no model took part in this run.";

  private final List<Prompt> prompts = new ArrayList<>();

  /** A double that looks, clicks, and says what it is. */
  private final class ScriptedModel implements ChatModel {
    @Override
    public ChatOptions getOptions() {
      return ToolCallingChatOptions.builder().build();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
      prompts.add(prompt);
      AssistantMessage reply =
          switch (prompts.size()) {
            case 1 -> calling("computer_observe", "{}");
            case 2 -> calling("computer_act", "{\"operation\": \"click\", \"target\": \"t1\"}");
            default -> new AssistantMessage(CLAIM);
          };
      return new ChatResponse(List.of(new Generation(reply)));
    }
  }

  @Test
  void modelSeesTheControlsAndTheScreenAndBooks(@TempDir Path folder) {
    Task task =
        Task.inline("Book the ferry.", PAGE).rights(InputRights.SYNTHETIC, "Our own page").build();
    var browser = DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE"));
    try (var successor = Successor.builder().home(folder).actuator(browser).build();
        Session session =
            successor.openUnattended(successor.prepare(task), folder.resolve("result"))) {
      Outcome outcome =
          session.complete(
              BrowsingAgent.pursue(task.goal(), BrowserTools.over(session), new ScriptedModel()));

      assertThat(outcome.visibleText().orElseThrow()).contains("Booked to Oban");
      assertThat(outcome.claim()).contains(CLAIM);
    }
    List<Message> second = prompts.get(1).getInstructions();
    assertThat(((ToolResponseMessage) second.get(3)).getResponses().get(0).responseData())
        .contains("[t1 button \"Book\"");
    assertThat(((UserMessage) second.get(4)).getMedia().get(0).getDataAsByteArray())
        .contains('P', 'N', 'G');
  }

  private static AssistantMessage calling(String tool, String arguments) {
    var call = new AssistantMessage.ToolCall(tool, "function", tool, arguments);
    return AssistantMessage.builder().content("").toolCalls(List.of(call)).build();
  }
}
