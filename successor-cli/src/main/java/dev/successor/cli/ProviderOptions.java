package dev.successor.cli;

import static java.util.stream.Collectors.joining;

import dev.successor.provider.Network;
import dev.successor.provider.anthropic.AnthropicSupplier;
import dev.successor.provider.anthropic.ComputerTool;
import dev.successor.provider.chat.ChatSupplier;
import dev.successor.provider.gemini.GeminiSupplier;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.provider.visionjson.CoordinateSpace;
import dev.successor.provider.visionjson.ResponseFormat;
import dev.successor.provider.visionjson.TokenCapField;
import dev.successor.provider.visionjson.VisionJsonSupplier;
import dev.successor.spi.ComputerSupplier;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a model. */
final class ProviderOptions {
  enum Protocol {
    RESPONSES,
    VISION_JSON,
    ANTHROPIC,
    GEMINI,
    CHAT
  }

  private static final int PICTURES = 20;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "M",
      description = "The model, or its deployment.")
  private String model = "";

  @Option(
      names = "--provider",
      paramLabel = "P",
      description = "responses (default), vision-json, anthropic, gemini or chat.")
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
          "The variable that holds the key (default: the maker's usual one, at its maker's URL alone).")
  private @Nullable String keyEnv;

  @Option(
      names = "--bearer",
      description = "Sends the key as a bearer token, as Microsoft Entra's tokens need.")
  private boolean bearer;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The deadline of each call.")
  private @Nullable Integer timeout;

  @Option(names = "--max-output-tokens", paramLabel = "N", description = "The cap on each reply.")
  private @Nullable Integer maxOutputTokens;

  @Option(
      names = "--max-history-tokens",
      paramLabel = "N",
      description = "The most history in a request; lower it for a small context.")
  private @Nullable Integer maxHistoryTokens;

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
      description = "For vision-json and chat: max-tokens or max-completion-tokens.")
  private @Nullable String tokenCapField;

  @Option(
      names = "--pictures",
      description = "For chat: lets a model with vision ask for screenshots.")
  private boolean pictures;

  @Option(
      names = "--computer-tool",
      paramLabel = "TYPE",
      description =
          "For anthropic: computer_toolset_20260801, computer_20251124 or computer_20250124 (default: by the model's name).")
  private @Nullable String computerTool;

  @Mixin private CloudOptions cloud = new CloudOptions();
  @Mixin private NetworkOptions network = new NetworkOptions();

  ComputerSupplier supplier(Invocation invocation) {
    Protocol protocol = Choice.of("--provider", provider, Protocol.values());
    requireOnlyFor(
        protocol,
        coordinates != null || responseFormat != null,
        "--coordinates and --response-format need",
        Protocol.VISION_JSON);
    requireOnlyFor(
        protocol,
        tokenCapField != null,
        "--token-cap-field needs",
        Protocol.VISION_JSON,
        Protocol.CHAT);
    requireOnlyFor(protocol, pictures, "--pictures needs", Protocol.CHAT);
    requireOnlyFor(protocol, computerTool != null, "--computer-tool needs", Protocol.ANTHROPIC);
    requireOnlyFor(
        protocol,
        cloud.isGiven(),
        "--cloud and its flags need",
        Protocol.ANTHROPIC,
        Protocol.GEMINI);
    requireOnlyFor(
        protocol,
        bearer,
        "--bearer needs",
        Protocol.RESPONSES,
        Protocol.VISION_JSON,
        Protocol.ANTHROPIC,
        Protocol.CHAT);
    requireOnlyFor(
        protocol,
        maxHistoryTokens != null,
        "--max-history-tokens needs",
        Protocol.RESPONSES,
        Protocol.ANTHROPIC,
        Protocol.GEMINI,
        Protocol.CHAT);
    Network route = network.network(invocation);
    return switch (protocol) {
      case RESPONSES -> responses().withNetwork(route);
      case VISION_JSON -> visionJson().withNetwork(route);
      case ANTHROPIC -> anthropic().withNetwork(route);
      case GEMINI -> gemini().withNetwork(route);
      case CHAT -> chat().withNetwork(route);
    };
  }

  private static void requireOnlyFor(
      Protocol chosen, boolean given, String flags, Protocol... fitting) {
    if (given && !List.of(fitting).contains(chosen)) {
      String names = Stream.of(fitting).map(it -> Choice.spell(it.name())).collect(joining(" or "));
      throw Invocation.invalid(flags + " --provider " + names);
    }
  }

  private ResponsesSupplier responses() {
    return new Settings<>(ResponsesSupplier.model(model))
        .set(baseUrl, ResponsesSupplier::withBaseUrl)
        .set(keyEnv, ResponsesSupplier::withKeyEnv)
        .set(apiKeyHeader(), ResponsesSupplier::withApiKeyHeader)
        .set(timeout(), ResponsesSupplier::withTimeout)
        .set(maxOutputTokens, ResponsesSupplier::withMaxOutputTokens)
        .set(maxHistoryTokens, ResponsesSupplier::withMaxHistoryTokens)
        .supplier();
  }

  private VisionJsonSupplier visionJson() {
    return new Settings<>(VisionJsonSupplier.model(model))
        .set(baseUrl, VisionJsonSupplier::withBaseUrl)
        .set(keyEnv, VisionJsonSupplier::withKeyEnv)
        .set(apiKeyHeader(), VisionJsonSupplier::withApiKeyHeader)
        .set(timeout(), VisionJsonSupplier::withTimeout)
        .set(maxOutputTokens, VisionJsonSupplier::withMaxOutputTokens)
        .set(
            choice("--coordinates", coordinates, CoordinateSpace.values()),
            VisionJsonSupplier::withCoordinates)
        .set(
            choice("--response-format", responseFormat, ResponseFormat.values()),
            VisionJsonSupplier::withResponseFormat)
        .set(capField(), VisionJsonSupplier::withTokenCapField)
        .supplier();
  }

  private AnthropicSupplier anthropic() {
    return new Settings<>(cloud.claude(model))
        .set(baseUrl, AnthropicSupplier::withBaseUrl)
        .set(keyEnv, AnthropicSupplier::withKeyEnv)
        .set(apiKeyHeader(), AnthropicSupplier::withApiKeyHeader)
        .set(timeout(), AnthropicSupplier::withTimeout)
        .set(maxOutputTokens, AnthropicSupplier::withMaxOutputTokens)
        .set(maxHistoryTokens, AnthropicSupplier::withMaxHistoryTokens)
        .set(
            choice("--computer-tool", computerTool, ComputerTool.values()),
            AnthropicSupplier::withComputerTool)
        .supplier();
  }

  private GeminiSupplier gemini() {
    return new Settings<>(cloud.gemini(model))
        .set(baseUrl, GeminiSupplier::withBaseUrl)
        .set(keyEnv, GeminiSupplier::withKeyEnv)
        .set(timeout(), GeminiSupplier::withTimeout)
        .set(maxOutputTokens, GeminiSupplier::withMaxOutputTokens)
        .set(maxHistoryTokens, GeminiSupplier::withMaxHistoryTokens)
        .supplier();
  }

  private ChatSupplier chat() {
    return new Settings<>(ChatSupplier.model(model).withMaxImages(pictures ? PICTURES : 0))
        .set(baseUrl, ChatSupplier::withBaseUrl)
        .set(keyEnv, ChatSupplier::withKeyEnv)
        .set(apiKeyHeader(), ChatSupplier::withApiKeyHeader)
        .set(timeout(), ChatSupplier::withTimeout)
        .set(maxOutputTokens, ChatSupplier::withMaxOutputTokens)
        .set(maxHistoryTokens, ChatSupplier::withMaxHistoryTokens)
        .set(
            capField(),
            (chat, field) ->
                chat.withCompletionTokensField(field == TokenCapField.MAX_COMPLETION_TOKENS))
        .supplier();
  }

  private @Nullable Boolean apiKeyHeader() {
    return bearer ? false : null;
  }

  private @Nullable Duration timeout() {
    return timeout == null ? null : Duration.ofSeconds(timeout);
  }

  private @Nullable TokenCapField capField() {
    return choice("--token-cap-field", tokenCapField, TokenCapField.values());
  }

  private static <T extends Enum<T>> @Nullable T choice(
      String flag, @Nullable String value, T[] choices) {
    return value == null ? null : Choice.of(flag, value, choices);
  }

  /** A supplier, to which each flag that was given is applied. */
  private record Settings<S>(S supplier) {
    <V> Settings<S> set(@Nullable V value, BiFunction<S, V, S> setting) {
      return value == null ? this : new Settings<>(setting.apply(supplier, value));
    }
  }
}
