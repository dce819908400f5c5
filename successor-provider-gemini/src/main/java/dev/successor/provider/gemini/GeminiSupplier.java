package dev.successor.provider.gemini;

import dev.successor.api.JsonObject;
import dev.successor.core.provider.CloudNames;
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
 * A model that uses Gemini's computer-use tool, through {@code generateContent}. Immutable and
 * thread-safe.
 *
 * <p>Each request carries the history, whose thought signatures stay in memory and are never
 * recorded. When the model asks for confirmation, its batch is held for the run's authority. A
 * permit binds every setting but the source of the key.
 *
 * <p>This supplier has been tested against scripted servers and Google's SDK, and not against a
 * live provider.
 */
public final class GeminiSupplier implements ComputerSupplier {
  private static final int MAX_IMAGES = 200;

  // The API takes 20 MB in a request, and the smallest context of these models is 131,072 tokens.
  private static final int MAX_HISTORY_BYTES = 18_000_000;
  private static final int DEFAULT_HISTORY_TOKENS = 120_000;

  private final ModelService service;
  private final String models;
  private final int historyTokens;

  private GeminiSupplier(ModelService service, String models, int historyTokens) {
    this.service = service;
    this.models = models;
    this.historyTokens = historyTokens;
  }

  /**
   * Returns a supplier for a model. By default it calls {@code
   * https://generativelanguage.googleapis.com/v1beta} with the key in {@code GEMINI_API_KEY}.
   */
  public static GeminiSupplier model(String model) {
    return new GeminiSupplier(
        ModelService.of(model, "https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY")
            .withKeyHeader("x-goog-api-key"),
        "/models/",
        DEFAULT_HISTORY_TOKENS);
  }

  /**
   * Returns a supplier for a model on Vertex, in a region such as {@code global}. Its access token
   * is read from {@code GOOGLE_OAUTH_ACCESS_TOKEN} unless {@link #withTokens} gives them.
   */
  public static GeminiSupplier onVertex(String model, String project, String region) {
    return new GeminiSupplier(
        ModelService.of(
            model, CloudNames.vertex(project, region), CloudNames.VERTEX_TOKEN_VARIABLE),
        "/publishers/google/models/",
        DEFAULT_HISTORY_TOKENS);
  }

  /**
   * Returns this supplier with the URL that the model's path is added to. It must be HTTPS unless
   * its host is loopback. The default key does not follow it there: name the key.
   */
  public GeminiSupplier withBaseUrl(String baseUrl) {
    return with(service.withBaseUrl(baseUrl));
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public GeminiSupplier withKeyEnv(String name) {
    return with(service.withKeyEnv(name));
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public GeminiSupplier withKey(Supplier<String> key) {
    return with(service.withKey(key));
  }

  /**
   * Returns this supplier with an OAuth token in place of a key. It is asked for before every call,
   * so the host can renew one that expires.
   */
  public GeminiSupplier withTokens(Supplier<String> tokens) {
    return with(service.withTokens(tokens));
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public GeminiSupplier withNetwork(Network network) {
    return with(service.withNetwork(network));
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public GeminiSupplier withTimeout(Duration timeout) {
    return with(service.withTimeout(timeout));
  }

  /**
   * Returns this supplier with a cap on each reply, thoughts included: 16 to 128,000 tokens, and
   * 8,192 by default. A reply that is cut short ends the run.
   */
  public GeminiSupplier withMaxOutputTokens(int tokens) {
    return with(service.withMaxOutputTokens(tokens));
  }

  /**
   * Returns this supplier with the most tokens of input in one request: 20,000 to 10,000,000, and
   * 120,000 by default. A history that would pass it is replaced by a record in words.
   */
  public GeminiSupplier withMaxHistoryTokens(int tokens) {
    return new GeminiSupplier(
        service, models, Require.inRange("the most tokens of history", tokens, 20_000, 10_000_000));
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "gemini",
        JsonObject.builder()
            .put("path", path())
            .put("max_images", MAX_IMAGES)
            .put("max_history_bytes", MAX_HISTORY_BYTES)
            .put("max_history_tokens", historyTokens)
            .put("prompts_sha256", Prompts.digest())
            .build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    return new GeminiConversation(
        service, path(), new Cost(MAX_IMAGES, MAX_HISTORY_BYTES, historyTokens), briefing);
  }

  @Override
  public String toString() {
    return "gemini " + service;
  }

  /** Google's own listings put the collection before a model's name. */
  private String path() {
    return models
        + CloudNames.segment(service.model().replaceFirst("^models/", ""))
        + ":generateContent";
  }

  private GeminiSupplier with(ModelService service) {
    return new GeminiSupplier(service, models, historyTokens);
  }
}
