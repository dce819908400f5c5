package dev.successor.cli.mcp;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.InputRights;
import dev.successor.api.Origin;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.spi.Actuator;
import dev.successor.spi.Decider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/**
 * All that the operator chose. No tool's argument can widen it.
 *
 * @param actuator the computer, unless none was named
 * @param sites all that may be opened
 * @param output the folder in which each session's own is made
 */
public record Provisions(
    Successor successor,
    Optional<Actuator> actuator,
    List<Site> sites,
    List<Secret> secrets,
    Optional<Decider> decider,
    Duration maxTime,
    OptionalLong maxTokens,
    Path output) {
  static final int MAX_TURNS = 500;
  static final int MAX_ACTIONS = 2000;
  static final Viewport VIEWPORT = new Viewport(1280, 800);

  /** Refuses bad limits and clashing sites now, while the operator is there to see it. */
  public Provisions {
    task("https://example.invalid/", maxTime, maxTokens);
    options(sites, secrets);
    for (Secret secret : secrets) {
      if (sites.stream().noneMatch(site -> site.origin().equals(secret.origin()))) {
        throw new SuccessorException(
            ErrorCode.INVALID_INPUT,
            "secret " + secret.name() + " is for " + secret.origin() + ", which may not be opened");
      }
    }
  }

  /** Opens a session on a URL of one of the sites. */
  Session open(String url) {
    Task task = task(url.strip(), maxTime, maxTokens);
    requireAllowed(url.strip());
    String attempt = UUID.randomUUID().toString();
    RunOptions.Builder options =
        options(sites, secrets).attempt(attempt).actuator(requireActuator());
    decider.ifPresent(options::decider);
    return successor.openUnattended(
        successor.prepare(task, options.build()), output.resolve(attempt));
  }

  /** Refuses a well-formed URL that is on none of the sites. */
  void requireAllowed(String url) {
    Origin origin = Origin.of(url).orElseThrow();
    if (kindOf(origin).isEmpty()) {
      throw new SuccessorException(
          ErrorCode.DENIED,
          origin + " may not be opened. " + howToAllow(origin, /* toWrite= */ false));
    }
  }

  /** Returns how an origin is lent, if it is. */
  Optional<Site.Kind> kindOf(Origin origin) {
    return sites.stream().filter(site -> site.origin().equals(origin)).map(Site::kind).findFirst();
  }

  Actuator requireActuator() {
    return actuator.orElseThrow(
        () ->
            new SuccessorException(
                ErrorCode.COMPUTER_UNAVAILABLE,
                "the operator must start this server with --image ID, which 'successor image build' prints, or with --local-chrome"));
  }

  /** Names the flag that would allow an origin. */
  static String howToAllow(Origin origin, boolean toWrite) {
    String flags;
    if (origin.isLoopback()) {
      flags = "--allow-origin " + origin;
    } else if (origin.scheme().equals("https") && origin.port() == 443) {
      flags =
          "--allow-origin "
              + origin
              + (toWrite ? "" : ", or only to read it, --read-origin " + origin);
    } else {
      flags = "--site " + origin + "=" + origin;
    }
    return "The operator can allow it by starting this server with " + flags;
  }

  private static Task task(String url, Duration maxTime, OptionalLong maxTokens) {
    Task.Builder task =
        Task.web("An MCP client's session", url)
            .rights(InputRights.CONFIDENTIAL, "The sites that the operator named")
            .viewport(VIEWPORT)
            .maxTurns(MAX_TURNS)
            .maxActions(MAX_ACTIONS)
            .maxTime(maxTime);
    maxTokens.ifPresent(task::maxTokens);
    return task.build();
  }

  private static RunOptions.Builder options(List<Site> sites, List<Secret> secrets) {
    RunOptions.Builder options = RunOptions.builder().hostDriven();
    sites.forEach(options::site);
    secrets.forEach(options::secret);
    return options;
  }
}
