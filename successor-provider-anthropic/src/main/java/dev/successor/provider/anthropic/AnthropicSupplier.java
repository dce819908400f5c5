package dev.successor.provider.anthropic;

import dev.successor.api.JsonObject;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * A model that uses the computer toolset of Anthropic's Messages API. Immutable and thread-safe.
 *
 * <p>Each request carries the history, whose thinking stays in memory and is never recorded. A tool
 * that was not offered ends the run for review. A permit binds every setting but the source of the
 * key.
 *
 * <p>A task's limits are not a cap on money: set one with the provider. This supplier has been
 * tested against scripted servers and Anthropic's SDK, and not against a live provider.
 */
public final class AnthropicSupplier implements ComputerSupplier {
  // The API takes 32 MB in a request, and the smallest context of these models is 200,000 tokens.
  private static final Cost DEFAULT_HISTORY = new Cost(100, 20_000_000, 160_000);
  private static final int MAX_PIXELS = 3_750_000;

  private final ModelService service;
  private final Cost history;

  private AnthropicSupplier(ModelService service, Cost history) {
    this.service = service;
    this.history = history;
  }

  /**
   * Returns a supplier for a model that has the tool {@code computer_toolset_20260801}. By default
   * it calls {@code https://api.anthropic.com/v1} with the key in {@code ANTHROPIC_API_KEY}.
   */
  public static AnthropicSupplier model(String model) {
    return new AnthropicSupplier(
        ModelService.of(model, "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
        DEFAULT_HISTORY);
  }

  /**
   * Returns this supplier with the URL that {@code /messages} is added to. It must be HTTPS unless
   * its host is loopback. {@code ANTHROPIC_API_KEY} does not follow it there: name the key.
   */
  public AnthropicSupplier withBaseUrl(String baseUrl) {
    return new AnthropicSupplier(service.withBaseUrl(baseUrl), history);
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public AnthropicSupplier withKeyEnv(String name) {
    return new AnthropicSupplier(service.withKeyEnv(name), history);
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public AnthropicSupplier withKey(Supplier<String> key) {
    return new AnthropicSupplier(service.withKey(key), history);
  }

  /**
   * Returns this supplier sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header.
   */
  public AnthropicSupplier withApiKeyHeader(boolean apiKeyHeader) {
    return new AnthropicSupplier(
        service.withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"), history);
  }

  /**
   * Returns this supplier with a bearer token in place of a key, such as Microsoft Entra's. It is
   * asked for before every call, so the host can renew one that expires.
   */
  public AnthropicSupplier withTokens(Supplier<String> tokens) {
    return new AnthropicSupplier(service.withTokens(tokens), history);
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public AnthropicSupplier withNetwork(Network network) {
    return new AnthropicSupplier(service.withNetwork(network), history);
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public AnthropicSupplier withTimeout(Duration timeout) {
    return new AnthropicSupplier(service.withTimeout(timeout), history);
  }

  /**
   * Returns this supplier with a cap on each reply, thinking included: 16 to 128,000 tokens, and
   * 8,192 by default. A reply that is cut short ends the run.
   */
  public AnthropicSupplier withMaxOutputTokens(int tokens) {
    return new AnthropicSupplier(service.withMaxOutputTokens(tokens), history);
  }

  /**
   * Returns this supplier with the most tokens of input in one request: 20,000 to 10,000,000, and
   * 160,000 by default. A history that would pass it is replaced by a record in words.
   */
  public AnthropicSupplier withMaxHistoryTokens(int tokens) {
    Require.inRange("the most tokens of history", tokens, 20_000, 10_000_000);
    return new AnthropicSupplier(service, new Cost(history.units(), history.bytes(), tokens));
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "anthropic",
        JsonObject.builder()
            .put("api_version", Protocol.VERSION)
            .put("toolset", Protocol.TOOLSET_TYPE)
            .put("max_images", history.units())
            .put("max_history_bytes", history.bytes())
            .put("max_history_tokens", history.tokens())
            .put("prompts_sha256", Protocol.digestOfPrompts())
            .build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    Viewport screen = briefing.task().viewport();
    Require.that(
        screen.width() * screen.height() <= MAX_PIXELS,
        "Anthropic takes screenshots of up to 3,750,000 pixels; make the viewport smaller than "
            + screen);
    return new MessagesConversation(service, history, briefing);
  }

  @Override
  public String toString() {
    return "anthropic " + service;
  }
}
