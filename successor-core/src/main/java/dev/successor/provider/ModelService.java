package dev.successor.provider;

import static java.util.Objects.requireNonNullElse;

import dev.successor.api.JsonObject;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Endpoint;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Vendor;
import dev.successor.internal.Require;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A model behind an HTTP API: whom to call, with what credentials, and within what bounds.
 * Immutable. Only {@link #open} looks for a key, so a run can be prepared without one.
 */
public final class ModelService {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
  private static final int DEFAULT_MAX_OUTPUT_TOKENS = 8192;

  private record Address(Endpoint endpoint, Network network, Route route) {
    Address(Endpoint endpoint, Network network) {
      this(endpoint, network, network.to(endpoint));
    }
  }

  /**
   * How the caller is known.
   *
   * @param header where the key goes, or null for the endpoint's usual place
   * @param perCall what replaces the key, if anything does
   */
  private record Access(KeySource key, @Nullable String header, @Nullable Credentials perCall) {}

  private record Bounds(Duration timeout, int maxOutputTokens) {}

  private final String model;
  private final Address address;
  private final Access access;
  private final Bounds bounds;

  private ModelService(String model, Address address, Access access, Bounds bounds) {
    this.model = Require.nonBlank("model", model, 160);
    this.address = address;
    this.access = access;
    this.bounds = bounds;
  }

  /**
   * Returns a model at its maker's own service.
   *
   * @param baseUrl HTTPS, unless its host is loopback, with no login or query
   * @param keyVariable the environment variable that usually holds the key, which is sent to no
   *     other origin unless it is named again with {@link #withKeyEnv}
   */
  public static ModelService of(String model, String baseUrl, String keyVariable) {
    return of(model, new Vendor(Endpoint.parse(baseUrl), keyVariable));
  }

  /** Returns a model at OpenAI, whose key is in {@code OPENAI_API_KEY}. */
  public static ModelService openAi(String model) {
    return of(model, Vendor.OPENAI);
  }

  private static ModelService of(String model, Vendor vendor) {
    return new ModelService(
        model,
        new Address(vendor.endpoint(), Network.jvm()),
        new Access(KeySource.byDefault(vendor), null, null),
        new Bounds(DEFAULT_TIMEOUT, DEFAULT_MAX_OUTPUT_TOKENS));
  }

  /** Returns this service at another base URL. Only a loopback server may go without a key. */
  public ModelService withBaseUrl(String baseUrl) {
    return new ModelService(
        model, new Address(Endpoint.parse(baseUrl), address.network), access, bounds);
  }

  /** Returns this service reached in another way; by default, {@link Network#jvm()}. */
  public ModelService withNetwork(Network network) {
    return new ModelService(model, new Address(address.endpoint, network), access, bounds);
  }

  /** Returns this service with its key read from an environment variable as each run opens. */
  public ModelService withKeyEnv(String name) {
    return with(new Access(KeySource.variable(name), access.header, null));
  }

  /** Returns this service with its key asked of the host as each run opens. */
  public ModelService withKey(Supplier<String> key) {
    return with(new Access(KeySource.host(key), access.header, null));
  }

  /**
   * Returns this service with its key sent in a header. {@code Authorization} carries it as a
   * bearer token, and is the default but for Azure's hosts, which get {@code api-key}.
   */
  public ModelService withKeyHeader(String name) {
    String header = Exchange.requireHeaderName(name).toLowerCase(Locale.ROOT);
    return with(new Access(access.key, header, access.perCall));
  }

  /**
   * Returns this service with a bearer token in place of a key. It is asked for before every call,
   * as a {@link RequestSigner} is, so the host can renew one that expires.
   */
  public ModelService withTokens(Supplier<String> tokens) {
    return with(new Access(access.key, access.header, Credentials.tokens(tokens)));
  }

  /** Returns this service with each request signed by the host, in place of a key. */
  public ModelService withSigner(RequestSigner signer) {
    return with(new Access(access.key, access.header, Credentials.signer(signer)));
  }

  /**
   * Returns this service with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default.
   */
  public ModelService withTimeout(Duration timeout) {
    Require.that(
        timeout.compareTo(Duration.ofMillis(1)) >= 0 && timeout.compareTo(Duration.ofHours(1)) <= 0,
        "the timeout must be from a millisecond to an hour, but is " + timeout);
    return new ModelService(model, address, access, new Bounds(timeout, bounds.maxOutputTokens));
  }

  /**
   * Returns this service with a cap on each reply: 16 to 128,000 tokens, and 8,192 by default. It
   * is for the supplier to put in its request.
   */
  public ModelService withMaxOutputTokens(int tokens) {
    Require.inRange("the output cap", tokens, 16, 128_000);
    return new ModelService(model, address, access, new Bounds(bounds.timeout, tokens));
  }

  /** Returns the model's name. */
  public String model() {
    return model;
  }

  /** Returns the base URL, with no trailing slash. */
  public String baseUrl() {
    return address.endpoint.toString();
  }

  /** Returns the cap on one reply's tokens. */
  public int maxOutputTokens() {
    return bounds.maxOutputTokens;
  }

  /**
   * Returns an identity that binds these settings but for the credentials, the words of {@link
   * Prompting}, and a supplier's own settings.
   */
  public SupplierIdentity identity(String mode, JsonObject ownSettings) {
    JsonObject.Builder settings =
        ownSettings.toBuilder()
            .put("key_header", access.perCall == null ? keyHeader() : Credentials.AUTHORIZATION)
            .put("timeout_milliseconds", bounds.timeout.toMillis())
            .put("max_output_tokens", bounds.maxOutputTokens)
            .put("max_reply_bytes", Exchange.MAX_REPLY_BYTES)
            .put("phrases_sha256", Instructions.digest())
            .put("action_schema_sha256", ActionSchema.digest());
    address.route.bindIn(settings);
    return SupplierIdentity.of(mode, model, baseUrl()).withSettings(settings.build());
  }

  /**
   * Opens an exchange with a path under the base URL, such as {@code /chat/completions}. Nothing is
   * sent. The caller closes it.
   *
   * @throws dev.successor.api.SuccessorException if the key is missing or malformed, or would
   *     travel unencrypted
   */
  public Exchange open(String path) {
    return open(path, Map.of());
  }

  /** Is like {@link #open(String)}, with the protocol's own headers, which hold no secret. */
  public Exchange open(String path, Map<String, String> headers) {
    Endpoint endpoint = address.endpoint;
    HttpProxy proxy = address.route.proxy();
    Require.that(path.startsWith("/"), "the path must start with a slash");
    Require.that(
        proxy == null || proxy.mayCarry(endpoint),
        "a plain HTTP endpoint is on this machine, and cannot be reached through a proxy elsewhere");
    Credentials credentials =
        access.perCall != null
            ? access.perCall
            : Credentials.key(access.key.find(endpoint, System::getenv), keyHeader());
    var destination = new Destination(endpoint, endpoint.resolve(path), address.route);
    return new Exchange(destination, headers, credentials, bounds.timeout);
  }

  @Override
  public String toString() {
    return "model " + model + " at " + baseUrl();
  }

  private String keyHeader() {
    return requireNonNullElse(
        access.header, address.endpoint.isAzure() ? "api-key" : Credentials.AUTHORIZATION);
  }

  private ModelService with(Access access) {
    return new ModelService(model, address, access, bounds);
  }
}
