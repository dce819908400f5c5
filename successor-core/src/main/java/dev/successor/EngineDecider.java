package dev.successor;

import dev.successor.core.decider.DecideProtocol;
import dev.successor.core.decider.HttpDecider;
import dev.successor.core.json.JsonFile;
import dev.successor.core.provider.Endpoint;
import dev.successor.internal.Require;
import dev.successor.provider.ModelService;
import dev.successor.provider.Network;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * A decider behind the {@code /v1/decide} protocol of a System One engine, which chooses its own
 * model. A permit binds the engine's URL and never its token. Immutable.
 */
public final class EngineDecider implements Decider {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
  private static final int OUTPUT_TOKENS = 4096;

  private final ModelService service;

  private EngineDecider(ModelService service) {
    this.service = service;
  }

  /** Reads a connection file, which is a JSON object with a {@code url} and a {@code token}. */
  public static EngineDecider connection(Path file) {
    return JsonFile.readPrivate(file, json -> at(json.string("url"), json.string("token")));
  }

  /**
   * Returns the decider at an engine.
   *
   * @param url an origin with no path: HTTPS, or HTTP on {@code localhost}, {@code 127.0.0.1} or
   *     {@code [::1]}
   * @param token 1 to 4,096 printable ASCII characters
   */
  public static EngineDecider at(String url, String token) {
    Endpoint endpoint = Endpoint.parse(url.strip());
    Require.that(
        endpoint.toString().matches("[^/]++//[^/]++"),
        "the engine's URL must be a bare origin, as in http://127.0.0.1:4319");
    String key = token.strip();
    Require.that(
        key.matches("[!-~]{1,4096}"),
        "the token must be 1 to 4,096 printable ASCII characters, with no space");
    return new EngineDecider(
        ModelService.of("engine", endpoint.origin().toString(), "SYSONE_TOKEN")
            .withMaxOutputTokens(OUTPUT_TOKENS)
            .withKey(() -> key)
            .withKeyHeader("Authorization")
            .withTimeout(DEFAULT_TIMEOUT));
  }

  /** Returns this decider reached in another way; by default, {@link Network#jvm()}. */
  public EngineDecider withNetwork(Network network) {
    return new EngineDecider(service.withNetwork(network));
  }

  /** Returns this decider with another deadline for each call; by default ten seconds. */
  public EngineDecider withTimeout(Duration timeout) {
    return new EngineDecider(service.withTimeout(timeout));
  }

  @Override
  public SupplierIdentity identity() {
    return new DecideProtocol(service).identity();
  }

  @Override
  public Decider open() {
    return new HttpDecider(new DecideProtocol(service));
  }

  @Override
  public Answers decide(Inquiry inquiry) throws InterruptedException {
    return HttpDecider.decideOnce(new DecideProtocol(service), inquiry);
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return new DecideProtocol(service).tokenBound(inquiry);
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(service.maxOutputTokens());
  }
}
