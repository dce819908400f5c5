package dev.successor;

import dev.successor.spi.Decider;
import dev.successor.testkit.DeciderContract;
import dev.successor.testkit.ScriptedProvider;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;

class ChatDeciderContractTest extends DeciderContract {
  private static final String REPLY =
      """
      {"choices": [{"finish_reason": "stop", "message": {"content": "{\\"operation\\": \\"%s\\"}"}}],
       "usage": {"prompt_tokens": 200, "completion_tokens": 9}}
      """;

  private ScriptedProvider provider;

  @Override
  protected Decider decider(List<String> choices) {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    choices.forEach(choice -> script.raw(200, REPLY.replace("%s", choice)));
    provider = script.start();
    return deciderCalling(provider.baseUrl(), "scripted-key").orElseThrow();
  }

  @Override
  protected Optional<Decider> deciderCalling(String baseUrl, String key) {
    return Optional.of(ChatDecider.model("small").withBaseUrl(baseUrl).withKey(() -> key));
  }

  @AfterEach
  void stopProvider() {
    provider.close();
  }
}
