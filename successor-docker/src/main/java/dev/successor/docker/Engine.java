package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.docker.EngineClient.Reply;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** A container's life on one Docker engine: named, launched and removed. Thread-safe. */
final class Engine {
  static final Duration LIMIT = Duration.ofSeconds(30);

  private static final String PREFIX = "successor-computer-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}");
  private static final Duration REMOVAL_PAUSE = Duration.ofMillis(20);

  private final EngineAddress address;
  private final Duration limit;

  Engine(EngineAddress address) {
    this(address, LIMIT);
  }

  /** Makes an engine each of whose operations ends within a limit. */
  Engine(EngineAddress address, Duration limit) {
    this.address = address;
    this.limit = limit;
  }

  /** Checks that the engine answers and has the image and the runtime, and names a container. */
  ComputerHandle allocate(ContainerSpec spec) {
    try (var client = new EngineClient(address, limit)) {
      JsonNode info = client.get("/info").json();
      String location = location(info);
      if (spec.runtime() != null && !info.path("Runtimes").has(spec.runtime())) {
        throw unavailable("has no runtime named " + spec.runtime() + "; 'docker info' lists them");
      }
      Reply image = client.get("/images/" + spec.image() + "/json");
      if (image.isNotFound()) {
        throw new SuccessorException(
            ErrorCode.IMAGE_MISSING,
            this
                + " has no image "
                + spec.image()
                + ", and a run never pulls; scripts/setup, 'successor image build' or"
                + " DockerBrowser.findOrBuild() builds one and gives its ID");
      }
      image.json();
      return new ComputerHandle(PREFIX + UUID.randomUUID().toString().replace("-", ""), location);
    } catch (IOException e) {
      throw unreachable(address, e);
    }
  }

  static SuccessorException unreachable(EngineAddress address, IOException cause) {
    return new SuccessorException(
        ErrorCode.COMPUTER_UNAVAILABLE,
        "no Docker engine answers at "
            + address
            + " ("
            + cause.getMessage()
            + "); start one or set DOCKER_HOST, as scripts/setup explains",
        cause);
  }

  /** Creates, inspects, attaches and starts. After a failure the container is left to remove. */
  BrowserProcess launch(ComputerHandle handle, ContainerSpec spec, List<String> flags)
      throws InterruptedException {
    String name = nameOf(handle);
    JsonObject request = spec.toJson(flags);
    try (var client = new EngineClient(address, limit)) {
      checkInterrupt();
      client.post("/containers/create?name=" + name, request).json();
      requireIsolation(request, client.get("/containers/" + name + "/json").json());
      checkInterrupt();
      // Attaching first loses no output, and leaves no moment when it runs tied to nothing.
      AttachedStdio stdio = client.attach(name);
      try {
        client.post("/containers/" + name + "/start").json();
        checkInterrupt();
        return stdio;
      } catch (IOException | InterruptedException e) {
        stdio.close();
        throw e;
      }
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          this + " could not start the container: " + e.getMessage(),
          e);
    }
  }

  /** Removes the container, and returns once the engine that had it lists it no more. */
  void remove(ComputerHandle handle) {
    String name = nameOf(handle);
    try (var client = new EngineClient(address, limit)) {
      String here = location(client.get("/info").json());
      if (!here.equals(handle.location())) {
        throw new IOException("it belongs to " + handle.location() + ", but this is " + here);
      }
      // Only the listing counts. The removal is refused while the engine's own is under way.
      while (true) {
        Reply removal = client.delete("/containers/" + name + "?force=true&v=true");
        if (!isListed(client, name)) {
          return;
        }
        LockSupport.parkNanos(REMOVAL_PAUSE.toNanos());
        if (!client.hasTimeLeft()) {
          throw new IOException("it is still listed, and the removal ended with " + removal);
        }
      }
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          name + " may still exist, for " + this + " did not show it gone: " + e.getMessage(),
          e);
    }
  }

  private static boolean isListed(EngineClient client, String name) throws IOException {
    JsonObject filters = JsonObject.builder().put("name", List.of(name)).build();
    Reply reply =
        client.get(
            "/containers/json?all=true&filters=" + URLEncoder.encode(filters.toString(), UTF_8));
    JsonNode containers = reply.json();
    if (!containers.isArray()) {
      throw new IOException("the listing is no list: " + reply);
    }
    return !containers.isEmpty();
  }

  private static void requireIsolation(JsonObject request, JsonNode account) throws IOException {
    List<String> faults = Inspection.faults(EngineClient.parse(request.toString()), account);
    if (!faults.isEmpty()) {
      throw new SuccessorException(
          ErrorCode.ISOLATION_FAILED,
          "the container was not started, because "
              + String.join("; ", faults)
              + ". Use the image that scripts/setup builds, on an engine for which 'docker info'"
              + " warns of no missing limit");
    }
  }

  /** Names an engine. Before Docker 23, all the engines of one machine shared an ID. */
  private static String location(JsonNode info) throws IOException {
    String id = info.path("ID").asText("");
    if (id.isEmpty()) {
      throw new IOException("the answer names no engine");
    }
    return Text.oneLine(Text.bounded(id + " " + info.path("DockerRootDir").asText(""), 1000));
  }

  /** A handle comes back from a journal, and must never name someone else's container. */
  private static String nameOf(ComputerHandle handle) {
    Require.that(
        NAME.matcher(handle.name()).matches(),
        Text.quote(handle.name()) + " is not one of Successor's containers");
    return handle.name();
  }

  private static void checkInterrupt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  private SuccessorException unavailable(String problem) {
    return new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, this + " " + problem);
  }

  @Override
  public String toString() {
    return "the Docker engine at " + address;
  }
}
