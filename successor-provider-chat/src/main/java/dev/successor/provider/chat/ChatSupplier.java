package dev.successor.provider.chat;

import static java.util.Objects.requireNonNullElse;

import dev.successor.ToolSupplier;
import dev.successor.api.ActionPolicy;
import dev.successor.api.JsonObject;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Endpoint;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.spi.Briefing;
import dev.successor.spi.SupplierIdentity;
import dev.successor.tools.BrowserTools;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Any model with tool calls, behind a server that speaks Chat Completions. It works a page by its
 * controls, through the library's tools, and needs no vision. Immutable and thread-safe.
 *
 * <p>A permit binds every setting but the source of the key. This supplier has been tested against
 * scripted servers, OpenAI's SDK and {@code llama-server}, and not with a trained model.
 */
public final class ChatSupplier implements ToolSupplier {
  private static final int DEFAULT_MAX_OUTPUT_TOKENS = 4096;
  private static final Cost DEFAULT_HISTORY = new Cost(0, 18_000_000, 160_000);

  private final ModelService service;
  private final Cost history;
  private final @Nullable Boolean completionTokens;

  private ChatSupplier(ModelService service, Cost history, @Nullable Boolean completionTokens) {
    this.service = service;
    this.history = history;
    this.completionTokens = completionTokens;
  }

  /**
   * Returns a supplier for a model. By default it calls {@code https://api.openai.com/v1} with the
   * key in {@code OPENAI_API_KEY}.
   */
  public static ChatSupplier model(String model) {
    return new ChatSupplier(
        ModelService.openAi(model).withMaxOutputTokens(DEFAULT_MAX_OUTPUT_TOKENS),
        DEFAULT_HISTORY,
        null);
  }

  /**
   * Returns this supplier with the URL that {@code /chat/completions} is added to. It must be HTTPS
   * unless its host is loopback. {@code OPENAI_API_KEY} does not follow it there: name the key.
   */
  public ChatSupplier withBaseUrl(String baseUrl) {
    return with(service.withBaseUrl(baseUrl));
  }

  /** Returns this supplier with the name of the environment variable that holds the key. */
  public ChatSupplier withKeyEnv(String name) {
    return with(service.withKeyEnv(name));
  }

  /** Returns this supplier with a key that the host gives as each run opens, on that thread. */
  public ChatSupplier withKey(Supplier<String> key) {
    return with(service.withKey(key));
  }

  /**
   * Returns this supplier sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header.
   */
  public ChatSupplier withApiKeyHeader(boolean apiKeyHeader) {
    return with(service.withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"));
  }

  /**
   * Returns this supplier with a bearer token in place of a key. It is asked for before every call,
   * so the host can renew one that expires.
   */
  public ChatSupplier withTokens(Supplier<String> tokens) {
    return with(service.withTokens(tokens));
  }

  /** Returns this supplier reached in another way; by default, {@link Network#jvm()}. */
  public ChatSupplier withNetwork(Network network) {
    return with(service.withNetwork(network));
  }

  /**
   * Returns this supplier with a deadline for each call, from connecting to the last byte: up to an
   * hour, and two minutes by default. A call that passes it fails, and may still be billed.
   */
  public ChatSupplier withTimeout(Duration timeout) {
    return with(service.withTimeout(timeout));
  }

  /**
   * Returns this supplier with a cap on each reply: 16 to 128,000 tokens, and 4,096 by default. A
   * reply that is cut short ends the run, and so does one that the server let pass the cap.
   */
  public ChatSupplier withMaxOutputTokens(int tokens) {
    return with(service.withMaxOutputTokens(tokens));
  }

  /**
   * Returns this supplier sending its cap as {@code max_completion_tokens}, or else as {@code
   * max_tokens}. By default only OpenAI and Azure get the first.
   */
  public ChatSupplier withCompletionTokensField(boolean completionTokens) {
    return new ChatSupplier(service, history, completionTokens);
  }

  /**
   * Returns this supplier letting its model ask for screenshots, of which a request then holds at
   * most so many: up to 100, and by default none.
   */
  public ChatSupplier withMaxImages(int images) {
    Require.inRange("the most images", images, 0, 100);
    return new ChatSupplier(
        service, new Cost(images, history.bytes(), history.tokens()), completionTokens);
  }

  /**
   * Returns this supplier with the most tokens of history, counted at one a byte, which is about
   * three times their number: 10,000 to 10,000,000, and 160,000 by default. When the history passes
   * it, the oldest two thirds are dropped.
   */
  public ChatSupplier withMaxHistoryTokens(int tokens) {
    Require.inRange("the most tokens of history", tokens, 10_000, 10_000_000);
    return new ChatSupplier(
        service, new Cost(history.units(), history.bytes(), tokens), completionTokens);
  }

  @Override
  public SupplierIdentity identity() {
    return service.identity(
        "chat",
        JsonObject.builder()
            .put("token_cap_field", capField())
            .put("max_images", history.units())
            .put("max_history_bytes", history.bytes())
            .put("max_history_tokens", history.tokens())
            .put("prompts_sha256", Prompts.digest())
            .put("tools_sha256", BrowserTools.digest())
            .build());
  }

  @Override
  public ToolConversation open(Briefing briefing) {
    Require.that(
        briefing.policy() == ActionPolicy.STANDARD,
        "the chat provider fills fields and chooses options, which needs the standard policy");
    return new ChatConversation(service, capField(), history, briefing);
  }

  @Override
  public String toString() {
    return "chat " + service;
  }

  private String capField() {
    boolean newer =
        requireNonNullElse(
            completionTokens, Endpoint.parse(service.baseUrl()).takesCompletionTokens());
    return newer ? "max_completion_tokens" : "max_tokens";
  }

  private ChatSupplier with(ModelService service) {
    return new ChatSupplier(service, history, completionTokens);
  }
}
