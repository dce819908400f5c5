package dev.successor.provider.responses;

import dev.successor.api.JsonObject;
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
 * A model that uses the computer tool of the Responses API. Immutable and thread-safe.
 *
 * <p>The provider is asked to store nothing. Each request carries the history, whose encrypted
 * reasoning stays in memory and is never recorded. A safety check or an unknown tool ends the run
 * for review. A permit binds every setting but the source of the key.
 *
 * <p>This supplier has been tested against scripted servers and OpenAI's SDK, and not against a
 * live provider.
 */
public final class ResponsesSupplier implements ComputerSupplier {
  // Azure takes 50 images in a request, and the current models take 272,000 tokens.
  private static final Cost DEFAULT_HISTORY = new Cost(50, 20_000_000, 250_000);

  private final ModelService service;
  private final Cost history;

  private ResponsesSupplier(ModelService service, Cost history) {
    this.service = service;
    this.history = history;
  }

  /**
   * Returns a supplier for a model, or on Azure a deployment. By default it calls {@code
   * https://api.openai.com/v1} with the key in {@code OPENAI_API_KEY}.
   */
  public static ResponsesSupplier model(String model) {
    return new ResponsesSupplier(ModelService.openAi(model), DEFAULT_HISTORY);
  }

  /**
   * Returns this supplier with the URL that {@code /responses} is added to. It must be HTTPS unless
   * its host is loopback. {@code OPENAI_API_KEY} does not follow it there: name the key.
   */
  public ResponsesSupplier withBaseUrl(String baseUrl) {
    return new ResponsesSupplier(service.withBaseUrl(baseUrl), history);
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public ResponsesSupplier withKeyEnv(String name) {
    return new ResponsesSupplier(service.withKeyEnv(name), history);
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public ResponsesSupplier withKey(Supplier<String> key) {
    return new ResponsesSupplier(service.withKey(key), history);
  }

  /**
   * Returns this supplier sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header; a Microsoft Entra token needs false.
   */
  public ResponsesSupplier withApiKeyHeader(boolean apiKeyHeader) {
    return new ResponsesSupplier(
        service.withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"), history);
  }

  /**
   * Returns this supplier with a bearer token in place of a key, such as Microsoft Entra's. It is
   * asked for before every call, so the host can renew one that expires.
   */
  public ResponsesSupplier withTokens(Supplier<String> tokens) {
    return new ResponsesSupplier(service.withTokens(tokens), history);
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public ResponsesSupplier withNetwork(Network network) {
    return new ResponsesSupplier(service.withNetwork(network), history);
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public ResponsesSupplier withTimeout(Duration timeout) {
    return new ResponsesSupplier(service.withTimeout(timeout), history);
  }

  /**
   * Returns this supplier with a cap on each reply, reasoning included: 16 to 128,000 tokens, and
   * 8,192 by default. A reply that is cut short ends the run.
   */
  public ResponsesSupplier withMaxOutputTokens(int tokens) {
    return new ResponsesSupplier(service.withMaxOutputTokens(tokens), history);
  }

  /**
   * Returns this supplier with the most screenshots in one request: 1 to 1,500, and by default 50,
   * which is Azure's limit. When the history passes it, the oldest two thirds are dropped.
   */
  public ResponsesSupplier withMaxImages(int images) {
    Require.inRange("the most images", images, 1, 1500);
    return new ResponsesSupplier(service, new Cost(images, history.bytes(), history.tokens()));
  }

  /**
   * Returns this supplier with the most tokens of history, counted by upper bound: 10,000 to
   * 10,000,000, and 250,000 by default. Lower it for a model with a smaller context.
   */
  public ResponsesSupplier withMaxHistoryTokens(int tokens) {
    Require.inRange("the most tokens of history", tokens, 10_000, 10_000_000);
    return new ResponsesSupplier(service, new Cost(history.units(), history.bytes(), tokens));
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "responses",
        JsonObject.builder()
            .put("max_images", history.units())
            .put("max_history_bytes", history.bytes())
            .put("max_history_tokens", history.tokens())
            .put("prompts_sha256", Prompts.digest())
            .build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    return new ResponsesConversation(service, history, briefing);
  }

  @Override
  public String toString() {
    return "responses " + service;
  }
}
