package dev.successor.provider.gemini;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Action;
import dev.successor.provider.Network;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ComputerSupplierContract;
import dev.successor.testkit.ScriptedProvider;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GeminiSupplierTest extends ComputerSupplierContract {
  private static final GeminiSupplier PLAIN = GeminiSupplier.model("gemini-3.8-flash");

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
    return Optional.of(PLAIN.withBaseUrl(baseUrl).withKey(() -> key));
  }

  @Test
  void identityBindsEverySettingButTheKey() {
    assertThat(
            Stream.of(
                PLAIN,
                PLAIN.withTimeout(Duration.ofSeconds(5)),
                PLAIN.withMaxOutputTokens(100),
                PLAIN.withMaxHistoryTokens(50_000),
                PLAIN.withNetwork(Network.proxy("http://proxy.invalid")),
                GeminiSupplier.onVertex("gemini-3.8-flash", "acme", "global")))
        .map(supplier -> supplier.identity().settings())
        .doesNotHaveDuplicates();
    assertThat(PLAIN.withKeyEnv("OTHER_KEY").identity())
        .usingRecursiveComparison()
        .isEqualTo(PLAIN.identity());
  }

  @Test
  void keepsGooglesKeyFromAnotherHost() {
    assertThatThrownBy(() -> PLAIN.withBaseUrl("https://gateway.test/v1").open(Talk.WEB))
        .hasMessageContaining("GEMINI_API_KEY is sent only to https://generativelanguage");
  }
}
