package dev.successor;

import dev.successor.spi.Decider;
import dev.successor.testkit.DeciderContract;
import dev.successor.testkit.ScriptedProvider;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;

class EngineDeciderContractTest extends DeciderContract {
  private static final String REPLY =
      """
      {"result": {"status": "evaluated", "answers": {"operation": {"choice": "%s"}}},
       "meta": {"inputTokens": 200, "outputTokens": 9}}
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
    return Optional.of(EngineDecider.at(baseUrl.replace("/v1", ""), key));
  }

  @AfterEach
  void stopProvider() {
    provider.close();
  }
}
