package dev.successor.provider.anthropic;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.core.provider.CloudNames;
import dev.successor.core.provider.Cost;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.provider.RequestSigner;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * A Claude model with a computer tool, at Anthropic or on Vertex, Bedrock or Foundry. Immutable and
 * thread-safe.
 *
 * <p>Each request carries the history, whose thinking stays in memory and is never recorded. A tool
 * that was not offered ends the run for review. A permit binds every setting but the source of the
 * key.
 *
 * <p>This supplier has been tested against scripted servers and Anthropic's SDK, and not against a
 * live provider.
 */
public final class AnthropicSupplier implements ComputerSupplier {
  private static final String BEDROCK_KEY = "AWS_BEARER_TOKEN_BEDROCK";
  private static final int MAX_IMAGES = 100;

  // The smallest context of these models is 200,000 tokens.
  private static final int DEFAULT_HISTORY_TOKENS = 160_000;

  private final ModelService service;
  private final Platform platform;
  private final ComputerTool tool;
  private final int historyTokens;

  private AnthropicSupplier(
      ModelService service, Platform platform, ComputerTool tool, int historyTokens) {
    this.service = service;
    this.platform = platform;
    this.tool = requireNonNull(tool, "tool");
    this.historyTokens = historyTokens;
  }

  /**
   * Returns a supplier for a model. By default it calls {@code https://api.anthropic.com/v1} with
   * the key in {@code ANTHROPIC_API_KEY}.
   */
  public static AnthropicSupplier model(String model) {
    return on(
        Platform.ANTHROPIC,
        ModelService.of(model, "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"));
  }

  /**
   * Returns a supplier for a model on Vertex, in a region such as {@code global}. Its access token
   * is read from {@code GOOGLE_OAUTH_ACCESS_TOKEN} unless {@link #withTokens} gives them.
   */
  public static AnthropicSupplier onVertex(String model, String project, String region) {
    return on(
        Platform.VERTEX,
        ModelService.of(
            model, CloudNames.vertex(project, region), CloudNames.VERTEX_TOKEN_VARIABLE));
  }

  /**
   * Returns a supplier for a model or an inference profile of Bedrock's {@code InvokeModel}. Its
   * key is read from {@code AWS_BEARER_TOKEN_BEDROCK} unless {@link #withSigner} signs the
   * requests.
   */
  public static AnthropicSupplier onBedrock(String model, String region) {
    String url =
        "https://bedrock-runtime." + CloudNames.label("the region", region) + ".amazonaws.com";
    return on(Platform.BEDROCK, ModelService.of(model, url, BEDROCK_KEY));
  }

  /** Is like {@link #onBedrock}, for the endpoint of Bedrock's that speaks the Messages API. */
  public static AnthropicSupplier onBedrockMantle(String model, String region) {
    String url =
        "https://bedrock-mantle."
            + CloudNames.label("the region", region)
            + ".api.aws/anthropic/v1";
    return on(Platform.BEDROCK_MANTLE, ModelService.of(model, url, BEDROCK_KEY));
  }

  /**
   * Returns a supplier for a deployment in a Microsoft Foundry resource. Its key is read from
   * {@code ANTHROPIC_FOUNDRY_API_KEY} unless {@link #withTokens} gives Entra tokens.
   */
  public static AnthropicSupplier onFoundry(String deployment, String resource) {
    String url =
        "https://"
            + CloudNames.label("the resource", resource)
            + ".services.ai.azure.com/anthropic/v1";
    return on(
        Platform.FOUNDRY,
        ModelService.of(deployment, url, "ANTHROPIC_FOUNDRY_API_KEY").withKeyHeader("x-api-key"));
  }

  private static AnthropicSupplier on(Platform platform, ModelService service) {
    return new AnthropicSupplier(
        service, platform, Generation.of(service.model()).tool(platform), DEFAULT_HISTORY_TOKENS);
  }

  /**
   * Returns this supplier with a version of the computer tool. By default it is the newest that the
   * model's name and its cloud are known to take.
   */
  public AnthropicSupplier withComputerTool(ComputerTool tool) {
    return new AnthropicSupplier(service, platform, tool, historyTokens);
  }

  /** Returns this supplier with each request signed by the host in place of a key, as for AWS. */
  public AnthropicSupplier withSigner(RequestSigner signer) {
    return with(service.withSigner(signer));
  }

  /**
   * Returns this supplier with the URL that {@code /messages}, or its cloud's path, is added to. It
   * must be HTTPS unless its host is loopback. The default key does not follow it there: name the
   * key.
   */
  public AnthropicSupplier withBaseUrl(String baseUrl) {
    return with(service.withBaseUrl(baseUrl));
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public AnthropicSupplier withKeyEnv(String name) {
    return with(service.withKeyEnv(name));
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public AnthropicSupplier withKey(Supplier<String> key) {
    return with(service.withKey(key));
  }

  /**
   * Returns this supplier sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header.
   */
  public AnthropicSupplier withApiKeyHeader(boolean apiKeyHeader) {
    return with(service.withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"));
  }

  /**
   * Returns this supplier with a bearer token in place of a key, such as Microsoft Entra's. It is
   * asked for before every call, so the host can renew one that expires.
   */
  public AnthropicSupplier withTokens(Supplier<String> tokens) {
    return with(service.withTokens(tokens));
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public AnthropicSupplier withNetwork(Network network) {
    return with(service.withNetwork(network));
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public AnthropicSupplier withTimeout(Duration timeout) {
    return with(service.withTimeout(timeout));
  }

  /**
   * Returns this supplier with a cap on each reply, thinking included: 16 to 128,000 tokens, and
   * 8,192 by default. A reply that is cut short ends the run.
   */
  public AnthropicSupplier withMaxOutputTokens(int tokens) {
    return with(service.withMaxOutputTokens(tokens));
  }

  /**
   * Returns this supplier with the most tokens of input in one request: 20,000 to 10,000,000, and
   * 160,000 by default. A history that would pass it is replaced by a record in words.
   */
  public AnthropicSupplier withMaxHistoryTokens(int tokens) {
    Require.inRange("the most tokens of history", tokens, 20_000, 10_000_000);
    return new AnthropicSupplier(service, platform, tool, tokens);
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "anthropic",
        JsonObject.builder()
            .put("platform", platform)
            .put("api_version", platform.version())
            .put("toolset", tool.type())
            .put("max_images", MAX_IMAGES)
            .put("max_history_bytes", platform.maxHistoryBytes())
            .put("max_history_tokens", historyTokens)
            .put("prompts_sha256", Protocol.digestOfPrompts())
            .build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    Generation.of(service.model()).requireFits(briefing.task().viewport(), tool);
    var limit = new Cost(MAX_IMAGES, platform.maxHistoryBytes(), historyTokens);
    return new MessagesConversation(service, platform, tool, limit, briefing);
  }

  @Override
  public String toString() {
    return "anthropic " + service;
  }

  private AnthropicSupplier with(ModelService service) {
    return new AnthropicSupplier(service, platform, tool, historyTokens);
  }
}
