package dev.successor.provider.visionjson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.SupplierIdentity;
import dev.successor.testkit.ComputerSupplierContract;
import dev.successor.testkit.ScriptedProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class VisionJsonSupplierTest extends ComputerSupplierContract {
  private static final VisionJsonSupplier SUPPLIER = VisionJsonSupplier.model("qwen3-vl");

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
    return provider.label(SUPPLIER.withBaseUrl(provider.baseUrl()));
  }

  @Override
  protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
    return Optional.of(SUPPLIER.withBaseUrl(baseUrl).withKey(() -> key));
  }

  @AfterEach
  void stopProviders() {
    providers.forEach(ScriptedProvider::close);
  }

  @Test
  void isNamedByItsProtocolModelAndEndpoint() {
    assertThat(SUPPLIER.withBaseUrl("http://localhost:11434/v1/").identity())
        .returns("vision-json", SupplierIdentity::mode)
        .returns("qwen3-vl", SupplierIdentity::model)
        .returns("http://localhost:11434/v1", SupplierIdentity::endpoint);
  }

  @Test
  void everySettingChangesItsIdentity() {
    assertThat(
            Stream.of(
                SUPPLIER,
                SUPPLIER.withCoordinates(CoordinateSpace.THOUSANDTHS),
                SUPPLIER.withResponseFormat(ResponseFormat.JSON_OBJECT),
                SUPPLIER.withTokenCapField(TokenCapField.MAX_TOKENS),
                SUPPLIER.withMaxSteps(5),
                SUPPLIER.withMaxOutputTokens(500),
                SUPPLIER.withTimeout(Duration.ofMinutes(9)),
                SUPPLIER.withApiKeyHeader(true)))
        .map(supplier -> supplier.identity().settings())
        .doesNotHaveDuplicates();
  }

  @Test
  void theDefaultCapFieldSuitsTheEndpoint() {
    assertThat(
            Stream.of(
                "https://api.openai.com/v1",
                "https://acme.openai.azure.com/openai/v1",
                "http://localhost:11434/v1"))
        .map(url -> SUPPLIER.withBaseUrl(url).identity().settings().string("token_cap_field"))
        .containsExactly("max_completion_tokens", "max_completion_tokens", "max_tokens");
  }
}
