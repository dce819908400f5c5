package dev.successor.examples.adk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.adk.models.BaseLlm;
import com.google.adk.models.BaseLlmConnection;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.genai.types.Content;
import com.google.genai.types.Part;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.tools.BrowserTools;
import io.reactivex.rxjava3.core.Flowable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
class BrowsingAgentTest {
  private static final String PAGE =
      "<button onclick=\"this.textContent = `Booked to Oban`\">Book</button>";
  private static final String CLAIM = "SCRIPTED: no model took part in this run.";

  private final List<LlmRequest> requests = new ArrayList<>();

  /** A double that looks, clicks, and says what it is. */
  private final class ScriptedModel extends BaseLlm {
    ScriptedModel() {
      super("scripted");
    }

    @Override
    public Flowable<LlmResponse> generateContent(LlmRequest request, boolean stream) {
      requests.add(request);
      Part reply =
          switch (requests.size()) {
            case 1 -> Part.fromFunctionCall("computer_observe", Map.of());
            case 2 ->
                Part.fromFunctionCall("computer_act", Map.of("operation", "click", "target", "t1"));
            default -> Part.fromText(CLAIM);
          };
      return Flowable.just(
          LlmResponse.builder()
              .content(Content.builder().role("model").parts(reply).build())
              .build());
    }

    @Override
    public BaseLlmConnection connect(LlmRequest request) {
      throw new UnsupportedOperationException();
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
    LlmRequest second = requests.get(1);
    assertThat(second.config().orElseThrow().toJson()).contains("computer_act", "scroll_down");
    assertThat(second.contents().get(2).toJson()).contains("t1 button");
    assertThat(second.contents().get(3).toJson()).contains("image/png", "iVBORw0KGgo");
  }
}
