package dev.successor.provider.visionjson;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Endpoint;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A vision model that answers in JSON, behind any server that speaks Chat Completions. Immutable
 * and thread-safe.
 *
 * <p>Each request holds the action schema, the goal, the recent steps in words and one screenshot.
 * A permit binds every setting but the source of the key.
 *
 * <p>This supplier has been tested against scripted servers and OpenAI's SDK, and not against a
 * live provider.
 */
public final class VisionJsonSupplier implements ComputerSupplier {
  private static final int DEFAULT_MAX_OUTPUT_TOKENS = 4096;
  private static final int DEFAULT_MAX_STEPS = 30;
  private static final int MAX_HISTORY_BYTES = 100_000;

  private final ModelService service;
  private final CoordinateSpace coordinates;
  private final ResponseFormat format;
  private final @Nullable TokenCapField capField;
  private final int maxSteps;

  private VisionJsonSupplier(
      ModelService service,
      CoordinateSpace coordinates,
      ResponseFormat format,
      @Nullable TokenCapField capField,
      int maxSteps) {
    this.service = service;
    this.coordinates = requireNonNull(coordinates, "coordinates");
    this.format = requireNonNull(format, "format");
    this.capField = capField;
    this.maxSteps = Require.inRange("the most steps", maxSteps, 1, 500);
  }

  /**
   * Returns a supplier for a model. By default it calls {@code https://api.openai.com/v1} with the
   * key in {@code OPENAI_API_KEY}.
   */
  public static VisionJsonSupplier model(String model) {
    return new VisionJsonSupplier(
        ModelService.openAi(model).withMaxOutputTokens(DEFAULT_MAX_OUTPUT_TOKENS),
        CoordinateSpace.PIXELS,
        ResponseFormat.JSON_SCHEMA,
        null,
        DEFAULT_MAX_STEPS);
  }

  /**
   * Returns this supplier with the URL that {@code /chat/completions} is added to. It must be HTTPS
   * unless its host is loopback. {@code OPENAI_API_KEY} does not follow it there: name the key.
   */
  public VisionJsonSupplier withBaseUrl(String baseUrl) {
    return with(service.withBaseUrl(baseUrl));
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public VisionJsonSupplier withKeyEnv(String name) {
    return with(service.withKeyEnv(name));
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public VisionJsonSupplier withKey(Supplier<String> key) {
    return with(service.withKey(key));
  }

  /**
   * Returns this supplier sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header; a Microsoft Entra token needs false.
   */
  public VisionJsonSupplier withApiKeyHeader(boolean apiKeyHeader) {
    return with(service.withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"));
  }

  /**
   * Returns this supplier with a bearer token in place of a key, such as Microsoft Entra's. It is
   * asked for before every call, so the host can renew one that expires.
   */
  public VisionJsonSupplier withTokens(Supplier<String> tokens) {
    return with(service.withTokens(tokens));
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public VisionJsonSupplier withNetwork(Network network) {
    return with(service.withNetwork(network));
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public VisionJsonSupplier withTimeout(Duration timeout) {
    return with(service.withTimeout(timeout));
  }

  /**
   * Returns this supplier with a cap on each reply: 16 to 128,000 tokens, and 4,096 by default. A
   * reply that is cut short ends the run, and so does one that the server let pass the cap.
   */
  public VisionJsonSupplier withMaxOutputTokens(int tokens) {
    return with(service.withMaxOutputTokens(tokens));
  }

  /** Returns this supplier with the way its model counts; by default, {@code PIXELS}. */
  public VisionJsonSupplier withCoordinates(CoordinateSpace coordinates) {
    return new VisionJsonSupplier(service, coordinates, format, capField, maxSteps);
  }

  /** Returns this supplier with the way it asks for JSON; by default, {@code JSON_SCHEMA}. */
  public VisionJsonSupplier withResponseFormat(ResponseFormat format) {
    return new VisionJsonSupplier(service, coordinates, format, capField, maxSteps);
  }

  /**
   * Returns this supplier with the field that carries the output cap. By default OpenAI and Azure
   * get {@code MAX_COMPLETION_TOKENS}, and other servers {@code MAX_TOKENS}.
   */
  public VisionJsonSupplier withTokenCapField(TokenCapField field) {
    return new VisionJsonSupplier(service, coordinates, format, requireNonNull(field), maxSteps);
  }

  /**
   * Returns this supplier with the most steps that its model is reminded of: 1 to 500, and 30 by
   * default. When the history passes that, or 100,000 bytes, the oldest two thirds are dropped.
   */
  public VisionJsonSupplier withMaxSteps(int steps) {
    return new VisionJsonSupplier(service, coordinates, format, capField, steps);
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "vision-json",
        JsonObject.builder()
            .put("coordinates", coordinates)
            .put("response_format", format)
            .put("token_cap_field", capField())
            .put("max_steps", maxSteps)
            .put("max_history_bytes", MAX_HISTORY_BYTES)
            .put("prompts_sha256", Prompts.digest())
            .build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    return new VisionJsonConversation(
        service,
        new Dialect(coordinates, format, capField()),
        new Cost(maxSteps, MAX_HISTORY_BYTES, Long.MAX_VALUE),
        briefing);
  }

  @Override
  public String toString() {
    return "vision-json " + service;
  }

  private VisionJsonSupplier with(ModelService service) {
    return new VisionJsonSupplier(service, coordinates, format, capField, maxSteps);
  }

  private TokenCapField capField() {
    if (capField != null) {
      return capField;
    }
    return Endpoint.parse(service.baseUrl()).takesCompletionTokens()
        ? TokenCapField.MAX_COMPLETION_TOKENS
        : TokenCapField.MAX_TOKENS;
  }
}
