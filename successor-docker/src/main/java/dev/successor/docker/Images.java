package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.docker.EngineClient.Reply;
import dev.successor.internal.Text;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds or builds an image on one engine, by the names that {@code scripts/setup} uses. */
final class Images {
  private static final Logger LOG = LoggerFactory.getLogger(Images.class);
  private static final String REGISTRY_BASE = "debian:bookworm-slim";
  private static final String LOCAL_BASE = "successor-base:bookworm";
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(30);
  private static final int MAX_LINE_LENGTH = 500;
  private static final Pattern BOOKKEEPING = Pattern.compile("--->|Removing intermediate ");

  // Tests that start together would otherwise each build an image, with an ID of its own.
  private static final Lock BUILDING = new ReentrantLock();

  /** The network that a build's steps use. */
  enum Network {
    DEFAULT,
    HOST
  }

  private final EngineAddress address;
  private final Network network;
  private final Consumer<String> progress;
  private String lastLine = "";

  Images(EngineAddress address, Network network, Consumer<String> progress) {
    this.address = address;
    this.network = network;
    this.progress = progress;
  }

  /** Returns the ID of the recipe's image. */
  String findOrBuild(Recipe recipe) {
    Optional<String> found;
    try (var client = new EngineClient(address, Engine.LIMIT)) {
      found = idOf(client, recipe.tag());
    } catch (IOException e) {
      throw Engine.unreachable(address, e);
    }
    return found.orElseGet(() -> buildAlone(recipe));
  }

  private String buildAlone(Recipe recipe) {
    try {
      BUILDING.lockInterruptibly();
      try (var client = new EngineClient(address, BUILD_LIMIT)) {
        Optional<String> builtMeanwhile = idOf(client, recipe.tag());
        return builtMeanwhile.isPresent() ? builtMeanwhile.get() : build(client, recipe);
      } finally {
        BUILDING.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw notBuilt("this thread was interrupted", e);
    } catch (IOException e) {
      throw notBuilt(e.getMessage() + ". Its last output was: " + lastLine + networkAdvice(), e);
    }
  }

  private String build(EngineClient client, Recipe recipe)
      throws IOException, InterruptedException {
    String base = base(client);
    report("building " + recipe.tag() + " from " + base);
    JsonObject arguments = JsonObject.builder().put("BASE_IMAGE", base).build();
    LOG.info("building {} from {} at {}, on network {}", recipe.tag(), base, address, network);
    client.follow(
        "/build?forcerm=true"
            + (network == Network.HOST ? "&networkmode=host" : "")
            + "&t="
            + URLEncoder.encode(recipe.tag(), UTF_8)
            + "&buildargs="
            + URLEncoder.encode(arguments.toString(), UTF_8),
        recipe.context(),
        this::report);
    String id =
        idOf(client, recipe.tag()).orElseThrow(() -> new IOException("the build left no image"));
    LOG.info("built {} as {}", recipe.tag(), id);
    return id;
  }

  private String networkAdvice() {
    return network == Network.HOST
        ? ""
        : ". If the engine's network does not reach Debian, use 'successor image build"
            + " --host-network' or DockerBrowser.findOrBuildOnHostNetwork";
  }

  /** Names a Debian image that the engine holds, pulling one only if it holds none. */
  private String base(EngineClient client) throws IOException, InterruptedException {
    for (String name : List.of(REGISTRY_BASE, LOCAL_BASE)) {
      Optional<JsonNode> held = inspect(client, name);
      if (held.isPresent()) {
        return held.get().path("RepoDigests").path(0).asText(name);
      }
    }
    report("pulling " + REGISTRY_BASE);
    try {
      client.follow("/images/create?fromImage=" + REGISTRY_BASE, new byte[0], line -> {});
      JsonNode pulled = client.get("/images/" + REGISTRY_BASE + "/json").json();
      return pulled.path("RepoDigests").path(0).asText(REGISTRY_BASE);
    } catch (IOException e) {
      throw notBuilt(
          ("it has no %s and could not pull it (%s). Supply it with 'docker pull' or 'docker load',"
                  + " or make a base from Debian's packages with scripts/setup --install")
              .formatted(REGISTRY_BASE, e.getMessage()),
          e);
    }
  }

  private static Optional<String> idOf(EngineClient client, String name) throws IOException {
    return inspect(client, name).map(image -> image.path("Id").asText());
  }

  private static Optional<JsonNode> inspect(EngineClient client, String name) throws IOException {
    Reply reply = client.get("/images/" + name + "/json");
    return reply.isNotFound() ? Optional.empty() : Optional.of(reply.json());
  }

  private void report(String output) {
    // The engine colours what a step wrote to stderr.
    for (String line : output.replaceAll("\\e\\[[0-9;]*m", "").lines().toList()) {
      String text = Text.oneLine(Text.bounded(line.strip(), MAX_LINE_LENGTH));
      if (!text.isEmpty() && !BOOKKEEPING.matcher(text).lookingAt()) {
        lastLine = text;
        progress.accept(text);
      }
    }
  }

  private SuccessorException notBuilt(String reason, Exception cause) {
    return new SuccessorException(
        ErrorCode.IMAGE_MISSING,
        "the Docker engine at " + address + " did not build the image: " + reason,
        cause);
  }
}
