package dev.successor.provider.anthropic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ComputerSupplierContract;
import dev.successor.testkit.ScriptedProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AnthropicSupplierTest extends ComputerSupplierContract {
  private static final AnthropicSupplier PLAIN = AnthropicSupplier.model("claude-opus-5-5");

  private final List<ScriptedProvider> providers = new ArrayList<>();

  @Override
  protected boolean offersFiles() {
    return true;
  }

  @Override
  protected ComputerSupplier supplier(List<List<Action>> batches, String summary) {
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    batches.forEach(script::act);
    ScriptedProvider provider = script.done(summary).start();
    providers.add(provider);
    return provider.label(PLAIN.withBaseUrl(provider.baseUrl()));
  }

  @Override
  protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
    return Optional.of(PLAIN.withBaseUrl(baseUrl).withKey(() -> key));
  }

  @AfterEach
  void stopProviders() {
    providers.forEach(ScriptedProvider::close);
  }

  @Test
  void identityBindsEverySettingButTheKey() {
    assertThat(
            Stream.of(
                PLAIN,
                PLAIN.withTimeout(Duration.ofSeconds(5)),
                PLAIN.withMaxOutputTokens(100),
                PLAIN.withMaxHistoryTokens(50_000)))
        .map(supplier -> supplier.identity().settings())
        .doesNotHaveDuplicates();
    assertThat(PLAIN.withKeyEnv("OTHER_KEY").identity())
        .usingRecursiveComparison()
        .isEqualTo(PLAIN.identity());
  }

  @Test
  void keepsAnthropicsKeyFromAnotherHost() {
    assertThatThrownBy(() -> PLAIN.withBaseUrl("https://gateway.test/v1").open(Talk.WEB))
        .hasMessageContaining("ANTHROPIC_API_KEY is sent only to https://api.anthropic.com");
  }

  @Test
  void refusesAScreenThatTheApiWouldRefuse() {
    Task task =
        Task.web("Look.", Talk.URL)
            .rights(InputRights.SYNTHETIC, "CC0-1.0")
            .viewport(new Viewport(1936, 1936))
            .build();
    Briefing briefing = Briefing.of(task, ActionPolicy.STANDARD, List.of(Action.Type.CLICK));

    assertThatThrownBy(() -> PLAIN.open(briefing)).hasMessageContaining("3,750,000 pixels");
  }
}
