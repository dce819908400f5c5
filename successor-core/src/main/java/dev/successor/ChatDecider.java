package dev.successor;

import dev.successor.core.decider.ChatProtocol;
import dev.successor.core.decider.HttpDecider;
import dev.successor.core.provider.ProviderOptions;
import dev.successor.core.provider.Vendor;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.time.Duration;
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

  private ChatDecider(ProviderOptions options, boolean stated) {
    this.protocol = new ChatProtocol(options, stated);
  }

  /** Returns a decider for a model of OpenAI's, whose key is read from {@code OPENAI_API_KEY}. */
  public static ChatDecider model(String model) {
    return new ChatDecider(ProviderOptions.of(Vendor.OPENAI, model, DEFAULT_OUTPUT_TOKENS), false);
  }

  /** Returns this decider at another base URL: HTTPS, or loopback, where it needs no key. */
  public ChatDecider withBaseUrl(String baseUrl) {
    return with(protocol.options().withBaseUrl(baseUrl));
  }

  /** Returns this decider with its key read from an environment variable. */
  public ChatDecider withKeyEnv(String name) {
    return with(protocol.options().withKeyEnv(name));
  }

  /** Returns this decider with its key asked of the host, once for each session. */
  public ChatDecider withKey(Supplier<String> key) {
    return with(protocol.options().withKey(key));
  }

  /** Returns this decider with another deadline for each call; by default two minutes. */
  public ChatDecider withTimeout(Duration timeout) {
    return with(protocol.options().withTimeout(timeout));
  }

  /** Returns this decider with another cap on each reply's tokens; by default 2,048. */
  public ChatDecider withMaxOutputTokens(int tokens) {
    return with(protocol.options().withMaxOutputTokens(tokens));
  }

  /**
   * Returns this decider asking the model to state its own confidence, for a server or a reasoning
   * model that has no log probabilities. Models overstate it, so a threshold then protects less.
   */
  public ChatDecider withStatedConfidence() {
    return new ChatDecider(protocol.options(), /* stated= */ true);
  }

  @Override
  public SupplierIdentity identity() {
    return protocol.identity();
  }

  @Override
  public Decider open() {
    return new HttpDecider(protocol.options(), protocol);
  }

  @Override
  public Answers decide(Inquiry inquiry) throws InterruptedException {
    return open().decide(inquiry);
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return protocol.tokenBound(inquiry);
  }

  private ChatDecider with(ProviderOptions options) {
    return new ChatDecider(options, protocol.stated());
  }
}
