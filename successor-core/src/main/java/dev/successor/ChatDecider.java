package dev.successor;

import dev.successor.core.decider.ChatProtocol;
import dev.successor.core.decider.HttpDecider;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * A decider behind any OpenAI-compatible chat endpoint. Immutable.
 *
 * <p>A choice's probability is that of the tokens that spell it, from the server's {@code
 * logprobs}. If the server sends none there is no probability, and a subtask stops as uncertain;
 * see {@link #withStatedConfidence}.
 */
public final class ChatDecider implements Decider {
  private static final int DEFAULT_OUTPUT_TOKENS = 2048;

  private final ChatProtocol protocol;

  private ChatDecider(ModelService service, boolean stated, boolean constrained) {
    this.protocol = new ChatProtocol(service, stated, constrained);
  }

  /** Returns a decider for a model of OpenAI's, whose key is read from {@code OPENAI_API_KEY}. */
  public static ChatDecider model(String model) {
    return new ChatDecider(
        ModelService.openAi(model).withMaxOutputTokens(DEFAULT_OUTPUT_TOKENS),
        /* stated= */ false,
        /* constrained= */ true);
  }

  /** Returns this decider at another base URL: HTTPS, or loopback, where it needs no key. */
  public ChatDecider withBaseUrl(String baseUrl) {
    return with(protocol.service().withBaseUrl(baseUrl));
  }

  /** Returns this decider with its key read from an environment variable. */
  public ChatDecider withKeyEnv(String name) {
    return with(protocol.service().withKeyEnv(name));
  }

  /** Returns this decider with its key asked of the host, once for each session. */
  public ChatDecider withKey(Supplier<String> key) {
    return with(protocol.service().withKey(key));
  }

  /**
   * Returns this decider sending its key in Azure's {@code api-key} header, or else as a bearer
   * token. By default only Azure's hosts get that header.
   */
  public ChatDecider withApiKeyHeader(boolean apiKeyHeader) {
    return with(protocol.service().withKeyHeader(apiKeyHeader ? "api-key" : "Authorization"));
  }

  /**
   * Returns this decider with a bearer token in place of a key, such as Microsoft Entra's. It is
   * asked for before every call, so the host can renew one that expires.
   */
  public ChatDecider withTokens(Supplier<String> tokens) {
    return with(protocol.service().withTokens(tokens));
  }

  /** Returns this decider reached in another way; by default, {@link Network#jvm()}. */
  public ChatDecider withNetwork(Network network) {
    return with(protocol.service().withNetwork(network));
  }

  /** Returns this decider with another deadline for each call; by default two minutes. */
  public ChatDecider withTimeout(Duration timeout) {
    return with(protocol.service().withTimeout(timeout));
  }

  /** Returns this decider with another cap on each reply's tokens; by default 2,048. */
  public ChatDecider withMaxOutputTokens(int tokens) {
    return with(protocol.service().withMaxOutputTokens(tokens));
  }

  /**
   * Returns this decider asking the model to state its own confidence, for a server or a reasoning
   * model that has no log probabilities. Models overstate it, so a threshold then protects less.
   */
  public ChatDecider withStatedConfidence() {
    return new ChatDecider(protocol.service(), /* stated= */ true, protocol.constrained());
  }

  /**
   * Returns this decider sending no {@code response_format}, for a server that refuses one. By
   * default the server is given the schema of the answer.
   */
  public ChatDecider withoutResponseFormat() {
    return new ChatDecider(protocol.service(), protocol.stated(), /* constrained= */ false);
  }

  @Override
  public SupplierIdentity identity() {
    return protocol.identity();
  }

  @Override
  public Decider open() {
    return new HttpDecider(protocol);
  }

  @Override
  public Answers decide(Inquiry inquiry) throws InterruptedException {
    return HttpDecider.decideOnce(protocol, inquiry);
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return protocol.tokenBound(inquiry);
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(protocol.service().maxOutputTokens());
  }

  private ChatDecider with(ModelService service) {
    return new ChatDecider(service, protocol.stated(), protocol.constrained());
  }
}
