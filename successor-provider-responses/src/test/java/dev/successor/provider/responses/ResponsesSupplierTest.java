package dev.successor.provider.responses;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.successor.api.Action;
import dev.successor.api.SuccessorException;
import dev.successor.core.provider.Wire;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.SupplierIdentity;
import dev.successor.testkit.ComputerSupplierContract;
import dev.successor.testkit.ScriptedProvider;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ResponsesSupplierTest extends ComputerSupplierContract {
  private static final ResponsesSupplier SUPPLIER = ResponsesSupplier.model("gpt-6.1-sol");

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
    return provider.label(Fixtures.supplier(provider));
  }

  @Override
  protected Optional<ComputerSupplier> supplierCalling(String baseUrl, String key) {
    return Optional.of(SUPPLIER.withBaseUrl(baseUrl).withKey(() -> key));
  }

  @Test
  void isNamedByItsProtocolModelAndEndpoint() {
    assertThat(SUPPLIER.identity())
        .returns("responses", SupplierIdentity::mode)
        .returns("gpt-6.1-sol", SupplierIdentity::model)
        .returns("https://api.openai.com/v1", SupplierIdentity::endpoint)
        .returns(false, SupplierIdentity::isTestDouble);
  }

  @Test
  void bindsEverySettingButTheSourceOfTheKey() {
    assertThat(
            Stream.of(
                SUPPLIER,
                SUPPLIER.withApiKeyHeader(true),
                SUPPLIER.withTimeout(Duration.ofSeconds(5)),
                SUPPLIER.withMaxOutputTokens(100),
                SUPPLIER.withMaxImages(10),
                SUPPLIER.withMaxHistoryTokens(50_000)))
        .map(supplier -> supplier.identity().settings())
        .doesNotHaveDuplicates();
    assertThat(List.of(SUPPLIER.withKeyEnv("OTHER_KEY"), SUPPLIER.withKey(() -> "sk-other")))
        .map(supplier -> supplier.identity().settings())
        .containsOnly(SUPPLIER.identity().settings());
  }

  @Test
  void refusesToOpenWithAMalformedKeyThoughItCanBePrepared() {
    ResponsesSupplier supplier = Fixtures.supplier(provider).withKey(() -> "hunter2\n");

    assertThat(supplier.identity().endpoint()).isEqualTo(provider.baseUrl());
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> supplier.open(Fixtures.WEB))
        .withMessageContaining("line break")
        .withMessageNotContaining("hunter2");
    assertThat(provider.requests()).isEmpty();
  }

  @Test
  void isNotLabelledAsScriptedUnlessItCallsTheScriptedProvider() {
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> provider.label(SUPPLIER))
        .withMessageContaining(provider.baseUrl());
  }

  @Test
  void statesItsIdentityWithoutLoadingJacksonOrTheHttpClient() throws Exception {
    URL[] ourClasses =
        Stream.of(Action.class, Wire.class, ResponsesSupplier.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    List<String> loaded = new ArrayList<>();
    try (var loader =
        new URLClassLoader(ourClasses, ClassLoader.getPlatformClassLoader()) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.loadClass(name);
          }
        }) {
      Class<?> type = loader.loadClass(ResponsesSupplier.class.getName());
      type.getMethod("identity").invoke(type.getMethod("model", String.class).invoke(null, "m"));
    }
    assertThat(loaded)
        .contains(SupplierIdentity.class.getName())
        .noneMatch(name -> name.contains("jackson") || name.startsWith("java.net.http"));
  }
}
