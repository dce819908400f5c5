package dev.successor.cli;

import dev.successor.ChatDecider;
import dev.successor.EngineDecider;
import dev.successor.provider.Network;
import dev.successor.spi.Decider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a decider. */
final class DeciderOptions {
  private static final String USUAL_CONNECTION = ".config/systemoneengine/agent.json";

  @Option(
      names = "--connection",
      paramLabel = "FILE",
      description = "Decides through the /v1/decide engine that this file's url and token name.")
  private @Nullable Path connection;

  @Option(
      names = "--model",
      paramLabel = "M",
      description = "Decides through this model of an OpenAI-compatible chat endpoint.")
  private @Nullable String model;

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "That endpoint's base URL (default: OpenAI's). HTTPS, unless it is loopback.")
  private @Nullable String baseUrl;

  @Option(
      names = "--key-env",
      paramLabel = "NAME",
      description = "The variable that holds its key (default for OpenAI's URL: OPENAI_API_KEY).")
  private @Nullable String keyEnv;

  @Option(
      names = "--stated-confidence",
      description = "Takes the model's word for its confidence, where there are no logprobs.")
  private boolean statedConfidence;

  @Option(
      names = "--no-response-format",
      description = "Sends no schema of the answer, for a server that refuses one.")
  private boolean noResponseFormat;

  @Mixin private NetworkOptions networkOptions = new NetworkOptions();

  /** Returns the decider, if one is named, having checked that its key can be found. */
  Optional<Decider> decider(Invocation invocation) {
    if (model != null && connection != null) {
      throw Invocation.invalid("name one decider: --connection or --model");
    }
    if (model == null
        && (baseUrl != null || keyEnv != null || statedConfidence || noResponseFormat)) {
      throw Invocation.invalid(
          "--base-url, --key-env, --stated-confidence and --no-response-format need --model");
    }
    Network network = networkOptions.network(invocation);
    Optional<Decider> decider =
        model != null
            ? Optional.of(chat(model).withNetwork(network))
            : engine(invocation).map(engine -> engine.withNetwork(network));
    decider.ifPresent(
        chosen ->
            invocation.tell(
                "pages' text goes to " + chosen.open().identity().endpoint() + " for decisions"));
    return decider;
  }

  private ChatDecider chat(String name) {
    ChatDecider chat = ChatDecider.model(name);
    chat = baseUrl == null ? chat : chat.withBaseUrl(baseUrl);
    chat = keyEnv == null ? chat : chat.withKeyEnv(keyEnv);
    chat = noResponseFormat ? chat.withoutResponseFormat() : chat;
    return statedConfidence ? chat.withStatedConfidence() : chat;
  }

  private Optional<EngineDecider> engine(Invocation invocation) {
    if (connection != null) {
      return Optional.of(EngineDecider.connection(connection));
    }
    Optional<String> url = invocation.variable("SYSONE_URL");
    Optional<String> token = invocation.variable("SYSONE_TOKEN");
    if (url.isPresent() != token.isPresent()) {
      throw Invocation.invalid("set both SYSONE_URL and SYSONE_TOKEN, or neither");
    }
    return url.map(engine -> EngineDecider.at(engine, token.orElseThrow()))
        .or(
            () ->
                invocation
                    .variable("HOME")
                    .map(home -> Path.of(home, USUAL_CONNECTION))
                    .filter(Files::exists)
                    .map(EngineDecider::connection));
  }
}
