package dev.successor.cli;

import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.CoordinateSpace;
import dev.successor.provider.visionjson.ResponseFormat;
import dev.successor.provider.visionjson.TokenCapField;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.ComputerSupplier;
import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a model. */
final class ProviderOptions {
  enum Protocol {
    RESPONSES,
    VISION_JSON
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
      description = "responses (default) or vision-json.")
  private String provider = "responses";

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The provider's base URL (default: OpenAI's). HTTPS, unless it is loopback.")
  private @Nullable String baseUrl;

  @Option(
      names = "--key-env",
      paramLabel = "NAME",
      description = "The variable that holds the key (default for OpenAI's URL: OPENAI_API_KEY).")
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

  ComputerSupplier supplier() {
    return switch (Choice.of("--provider", provider, Protocol.values())) {
      case RESPONSES -> responses();
      case VISION_JSON -> visionJson();
    };
  }

  private ComputerSupplier responses() {
    if (coordinates != null || responseFormat != null || tokenCapField != null) {
      throw Invocation.invalid(
          "--coordinates, --response-format and --token-cap-field need --provider vision-json");
    }
    ResponsesSupplier supplier = ResponsesSupplier.model(model);
    supplier = given(supplier, baseUrl, ResponsesSupplier::withBaseUrl);
    supplier = given(supplier, keyEnv, ResponsesSupplier::withKeyEnv);
    supplier = given(supplier, timeout, (s, seconds) -> s.withTimeout(Duration.ofSeconds(seconds)));
    return given(supplier, maxOutputTokens, ResponsesSupplier::withMaxOutputTokens);
  }

  private ComputerSupplier visionJson() {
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
