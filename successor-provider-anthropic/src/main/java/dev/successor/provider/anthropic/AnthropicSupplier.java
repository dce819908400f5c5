package dev.successor.provider.anthropic;

import dev.successor.api.JsonObject;
import dev.successor.api.Viewport;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Endpoint;
import dev.successor.core.provider.ProviderOptions;
import dev.successor.core.provider.Vendor;
import dev.successor.internal.Require;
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
  private static final Vendor ANTHROPIC =
      new Vendor(Endpoint.parse("https://api.anthropic.com/v1"), "ANTHROPIC_API_KEY");
  private static final int DEFAULT_MAX_OUTPUT_TOKENS = 8192;

  // The API takes 32 MB in a request, and the smallest context of these models is 200,000 tokens.
  private static final Cost DEFAULT_HISTORY = new Cost(100, 20_000_000, 160_000);
  private static final int MAX_PIXELS = 3_750_000;

  private final ProviderOptions options;
  private final Cost history;

  private AnthropicSupplier(ProviderOptions options, Cost history) {
    this.options = options;
    this.history = history;
  }

  /**
   * Returns a supplier for a model that has the tool {@code computer_toolset_20260801}. By default
   * it calls {@code https://api.anthropic.com/v1} with the key in {@code ANTHROPIC_API_KEY}.
   */
  public static AnthropicSupplier model(String model) {
    return new AnthropicSupplier(
        ProviderOptions.of(ANTHROPIC, model, DEFAULT_MAX_OUTPUT_TOKENS), DEFAULT_HISTORY);
  }

  /**
   * Returns this supplier with the URL that {@code /messages} is added to. It must be HTTPS unless
   * its host is loopback. {@code ANTHROPIC_API_KEY} does not follow it there: name the key.
   */
  public AnthropicSupplier withBaseUrl(String baseUrl) {
    return new AnthropicSupplier(options.withBaseUrl(baseUrl), history);
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public AnthropicSupplier withKeyEnv(String name) {
    return new AnthropicSupplier(options.withKeyEnv(name), history);
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public AnthropicSupplier withKey(Supplier<String> key) {
    return new AnthropicSupplier(options.withKey(key), history);
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it ends the run and may still be billed.
   */
  public AnthropicSupplier withTimeout(Duration timeout) {
    return new AnthropicSupplier(options.withTimeout(timeout), history);
  }

  /**
   * Returns this supplier with a cap on each reply, thinking included: 16 to 128,000 tokens, and
   * 8,192 by default. A reply that is cut short ends the run.
   */
  public AnthropicSupplier withMaxOutputTokens(int tokens) {
    return new AnthropicSupplier(options.withMaxOutputTokens(tokens), history);
  }

  /**
   * Returns this supplier with the most tokens of input in one request: 20,000 to 10,000,000, and
   * 160,000 by default. A history that would pass it is replaced by a record in words.
   */
  public AnthropicSupplier withMaxHistoryTokens(int tokens) {
    Require.inRange("the most tokens of history", tokens, 20_000, 10_000_000);
    return new AnthropicSupplier(options, new Cost(history.units(), history.bytes(), tokens));
  }

  @Override
  public SupplierIdentity identity() {
    return options.identity(
        "anthropic",
        JsonObject.builder()
            .put("api_version", Protocol.VERSION)
            .put("toolset", Protocol.TOOLSET_TYPE)
            .put("max_images", history.units())
            .put("max_history_bytes", history.bytes())
            .put("max_history_tokens", history.tokens())
            .put("prompts_sha256", Protocol.digestOfPrompts()));
  }

  @Override
  public Conversation open(Briefing briefing) {
    Viewport screen = briefing.task().viewport();
    Require.that(
        screen.width() * screen.height() <= MAX_PIXELS,
        "Anthropic takes screenshots of up to 3,750,000 pixels; make the viewport smaller than "
            + screen);
    return new MessagesConversation(options, history, briefing);
  }

  @Override
  public String toString() {
    return "anthropic model " + options.model() + " at " + options.endpoint();
  }
}
