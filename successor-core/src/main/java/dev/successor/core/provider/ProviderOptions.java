package dev.successor.core.provider;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The settings that every supplier has: whom to call, with what key, and within what bounds. */
public final class ProviderOptions {
  /**
   * The most bytes in a reply. Encrypted reasoning makes honest ones far larger than their text.
   */
  static final int MAX_REPLY_BYTES = 2_000_000;

  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

  private final String model;
  private final Endpoint endpoint;
  private final KeySource keySource;
  private final @Nullable Boolean apiKeyHeader;
  private final Duration timeout;
  private final int maxOutputTokens;

  private ProviderOptions(
      String model,
      Endpoint endpoint,
      KeySource keySource,
      @Nullable Boolean apiKeyHeader,
      Duration timeout,
      int maxOutputTokens) {
    this.model = Require.nonBlank("model", model, 160);
    this.endpoint = endpoint;
    this.keySource = keySource;
    this.apiKeyHeader = apiKeyHeader;
    this.timeout = timeout;
    this.maxOutputTokens = Require.inRange("the output cap", maxOutputTokens, 16, 128_000);
  }

  /** Returns the options for a model of a vendor's own service. */
  public static ProviderOptions of(Vendor vendor, String model, int maxOutputTokens) {
    KeySource keySource = KeySource.byDefault(vendor);
    return new ProviderOptions(
        model, vendor.endpoint(), keySource, null, DEFAULT_TIMEOUT, maxOutputTokens);
  }

  /** Returns these options with another endpoint. */
  public ProviderOptions withBaseUrl(String baseUrl) {
    return new ProviderOptions(
        model, Endpoint.parse(baseUrl), keySource, apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns these options with the key read from an environment variable. */
  public ProviderOptions withKeyEnv(String name) {
    return new ProviderOptions(
        model, endpoint, KeySource.variable(name), apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns these options with the key asked of the host. */
  public ProviderOptions withKey(Supplier<String> key) {
    return new ProviderOptions(
        model, endpoint, KeySource.host(key), apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns these options with the key sent as {@code api-key}, or else as a bearer token. */
  public ProviderOptions withApiKeyHeader(boolean apiKeyHeader) {
    return new ProviderOptions(model, endpoint, keySource, apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns these options with another deadline for one whole exchange. */
  public ProviderOptions withTimeout(Duration timeout) {
    Require.that(
        timeout.compareTo(Duration.ofMillis(1)) >= 0 && timeout.compareTo(Duration.ofHours(1)) <= 0,
        "the timeout must be from a millisecond to an hour, but is " + timeout);
    return new ProviderOptions(model, endpoint, keySource, apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns these options with another cap on one reply's tokens. */
  public ProviderOptions withMaxOutputTokens(int maxOutputTokens) {
    return new ProviderOptions(model, endpoint, keySource, apiKeyHeader, timeout, maxOutputTokens);
  }

  /** Returns the model's name. */
  public String model() {
    return model;
  }

  /** Returns the base URL. */
  public Endpoint endpoint() {
    return endpoint;
  }

  /** Returns the cap on one reply's tokens. */
  public int maxOutputTokens() {
    return maxOutputTokens;
  }

  /**
   * Returns an identity that binds these options, the shared words and a supplier's own settings.
   */
  public SupplierIdentity identity(String mode, JsonObject.Builder ownSettings) {
    return SupplierIdentity.of(mode, model, endpoint.toString())
        .withSettings(
            ownSettings
                .put("key_header", usesApiKeyHeader() ? "api-key" : "authorization")
                .put("timeout_milliseconds", timeout.toMillis())
                .put("max_output_tokens", maxOutputTokens)
                .put("max_reply_bytes", MAX_REPLY_BYTES)
                .put("phrases_sha256", Phrase.digest())
                .put("action_schema_sha256", ActionSchema.digest())
                .build());
  }

  Duration timeout() {
    return timeout;
  }

  boolean usesApiKeyHeader() {
    return apiKeyHeader == null ? endpoint.isAzure() : apiKeyHeader;
  }

  Optional<ApiKey> findKey() {
    return keySource.find(endpoint, System::getenv);
  }
}
