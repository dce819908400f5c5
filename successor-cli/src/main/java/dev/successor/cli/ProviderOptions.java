package dev.successor.cli;

import dev.successor.provider.Network;
import dev.successor.provider.anthropic.AnthropicSupplier;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.CoordinateSpace;
import dev.successor.provider.visionjson.ResponseFormat;
import dev.successor.provider.visionjson.TokenCapField;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.ComputerSupplier;
import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a model. */
final class ProviderOptions {
  enum Protocol {
    RESPONSES,
    VISION_JSON,
    ANTHROPIC
  }

  @Option(
      names = "--model",
      required = true,
      paramLabel = "M",
      description = "The model. A task's limits are not a cap on money: set one with the provider.")
  private String model = "";

  @Option(
      names = "--provider",
      paramLabel = "P",
      description = "responses (default), vision-json or anthropic.")
  private String provider = "responses";

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The provider's base URL (default: its maker's). HTTPS, unless it is loopback.")
  private @Nullable String baseUrl;

  @Option(
      names = "--key-env",
      paramLabel = "NAME",
      description =
          "The variable that holds the key (default: OPENAI_API_KEY or ANTHROPIC_API_KEY, at its maker's URL alone).")
  private @Nullable String keyEnv;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The deadline of each call.")
  private @Nullable Integer timeout;

  @Option(names = "--max-output-tokens", paramLabel = "N", description = "The cap on each reply.")
  private @Nullable Integer maxOutputTokens;

  @Option(
      names = "--coordinates",
      paramLabel = "SPACE",
      description = "For vision-json: pixels (default), thousandths, fractions or resized-pixels.")
  private @Nullable String coordinates;

  @Option(
      names = "--response-format",
      paramLabel = "FORMAT",
      description = "For vision-json: json-schema, json-object or none.")
  private @Nullable String responseFormat;

  @Option(
      names = "--token-cap-field",
      paramLabel = "FIELD",
      description = "For vision-json: max-tokens or max-completion-tokens.")
  private @Nullable String tokenCapField;

  @Mixin private NetworkOptions networkOptions = new NetworkOptions();

  ComputerSupplier supplier(Invocation invocation) {
    Network network = networkOptions.network(invocation);
    Protocol protocol = Choice.of("--provider", provider, Protocol.values());
    boolean dialect = coordinates != null || responseFormat != null || tokenCapField != null;
    if (dialect && protocol != Protocol.VISION_JSON) {
      throw Invocation.invalid(
          "--coordinates, --response-format and --token-cap-field need --provider vision-json");
    }
    return switch (protocol) {
      case RESPONSES -> responses().withNetwork(network);
      case VISION_JSON -> visionJson().withNetwork(network);
      case ANTHROPIC -> anthropic().withNetwork(network);
    };
  }

  private AnthropicSupplier anthropic() {
    AnthropicSupplier supplier = AnthropicSupplier.model(model);
    supplier = given(supplier, baseUrl, AnthropicSupplier::withBaseUrl);
    supplier = given(supplier, keyEnv, AnthropicSupplier::withKeyEnv);
    supplier = given(supplier, timeout, (s, seconds) -> s.withTimeout(Duration.ofSeconds(seconds)));
    return given(supplier, maxOutputTokens, AnthropicSupplier::withMaxOutputTokens);
  }

  private ResponsesSupplier responses() {
    ResponsesSupplier supplier = ResponsesSupplier.model(model);
    supplier = given(supplier, baseUrl, ResponsesSupplier::withBaseUrl);
    supplier = given(supplier, keyEnv, ResponsesSupplier::withKeyEnv);
    supplier = given(supplier, timeout, (s, seconds) -> s.withTimeout(Duration.ofSeconds(seconds)));
    return given(supplier, maxOutputTokens, ResponsesSupplier::withMaxOutputTokens);
  }

  private VisionJsonSupplier visionJson() {
    VisionJsonSupplier supplier = VisionJsonSupplier.model(model);
    supplier = given(supplier, baseUrl, VisionJsonSupplier::withBaseUrl);
    supplier = given(supplier, keyEnv, VisionJsonSupplier::withKeyEnv);
    supplier = given(supplier, timeout, (s, seconds) -> s.withTimeout(Duration.ofSeconds(seconds)));
    supplier = given(supplier, maxOutputTokens, VisionJsonSupplier::withMaxOutputTokens);
    supplier =
        given(
            supplier,
            coordinates,
            (s, name) ->
                s.withCoordinates(Choice.of("--coordinates", name, CoordinateSpace.values())));
    supplier =
        given(
            supplier,
            responseFormat,
            (s, name) ->
                s.withResponseFormat(
                    Choice.of("--response-format", name, ResponseFormat.values())));
    return given(
        supplier,
        tokenCapField,
        (s, name) ->
            s.withTokenCapField(Choice.of("--token-cap-field", name, TokenCapField.values())));
  }

  private static <S, V> S given(S supplier, @Nullable V value, BiFunction<S, V, S> setting) {
    return value == null ? supplier : setting.apply(supplier, value);
  }
}
