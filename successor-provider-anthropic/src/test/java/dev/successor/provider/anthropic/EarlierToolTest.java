package dev.successor.provider.anthropic;

import static dev.successor.provider.anthropic.Talk.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.InputRights;
import dev.successor.api.Modifier;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Usage;
import dev.successor.testkit.ComputerSupplierContract;
import dev.successor.testkit.ScriptedProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The computer tools that came before the toolset, which also meet the whole contract. */
class EarlierToolTest extends ComputerSupplierContract {
  private static final AnthropicSupplier PLAIN = AnthropicSupplier.model("claude-sonnet-4-5");

  @AutoClose private ScriptedProvider provider = ScriptedProvider.builder().start();

  @Override
  protected boolean offersFiles() {
    return true;
  }

  @Override
  protected ComputerSupplier supplier(List<List<Action>> batches, String summary) {
    provider.close();
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    batches.forEach(script::act);
    provider = script.done(summary).start();
    return provider.label(PLAIN.withBaseUrl(provider.baseUrl()));
  }

  @Override
  protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
    return Optional.of(
        AnthropicSupplier.onBedrock("claude-sonnet-4-5", "us-east-1")
            .withBaseUrl(baseUrl)
            .withTokens(() -> key));
  }

  @ParameterizedTest
  @CsvSource({
    "COMPUTER_20250124, computer-use-2025-01-24",
    "COMPUTER_20251124, computer-use-2025-11-24"
  })
  void isDeclaredWithItsBetaAndScreenAndAnsweredWithNoToolset(ComputerTool tool, String beta)
      throws Exception {
    Action click = Action.click(4, 9).holding(List.of(Modifier.SHIFT));
    String reply =
        Oracle.callingEarlierTool(
            Map.of("action", "left_click", "coordinate", List.of(4, 9), "key", "shift"));
    try (var talk =
        new Talk(
            ScriptedProvider.builder().raw(200, reply).done("Done."),
            Talk.WEB,
            it -> it.withComputerTool(tool))) {
      Advice advice = talk.advise(after());
      talk.advise(after(click));

      assertThat(advice.actions()).containsExactly(click);
      assertThat(advice.usage()).contains(Usage.of(100, 4000, 900, 70));
      assertThat(talk.sent().header("anthropic-beta")).contains(beta);
      assertThat(talk.request().at("/tools/0/display_width_px").asInt()).isEqualTo(1024);
      assertThat(talk.sent().body()).doesNotContain("toolset_name");
    }
  }

  @Test
  void refusesAScreenThatAnEarlierModelWouldShrink() {
    Task task =
        Task.web("Look.", Talk.URL)
            .rights(InputRights.SYNTHETIC, "CC0-1.0")
            .viewport(new Viewport(1440, 900))
            .build();
    Briefing briefing = Briefing.of(task, ActionPolicy.STANDARD, List.of(Action.Type.CLICK));

    assertThatThrownBy(() -> PLAIN.open(briefing)).hasMessageContaining("1280x800");
  }
}
