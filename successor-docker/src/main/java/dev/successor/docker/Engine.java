package dev.successor.docker;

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
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A container's life on one Docker engine: named, launched and removed. Thread-safe. */
final class Engine {
  static final Duration LIMIT = Duration.ofSeconds(30);

  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final String PREFIX = "successor-computer-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}");
  private static final Duration REMOVAL_PAUSE = Duration.ofMillis(20);

  private final EngineAddress address;
  private final Duration limit;
  private final String ownerLabel;

  Engine(EngineAddress address) {
    this(address, LIMIT, Sweeper.OWNER_LABEL);
  }

  /**
   * Makes an engine each of whose operations ends within a limit.
   *
   * @param ownerLabel the label in which containers name their owner; no others are swept
   */
  Engine(EngineAddress address, Duration limit, String ownerLabel) {
    this.address = address;
    this.limit = limit;
    this.ownerLabel = ownerLabel;
  }

  /** Checks that the engine could run the container, sweeps it, and names the container. */
  ComputerHandle allocate(ContainerSpec spec) {
    try (var client = new EngineClient(address, limit)) {
      ApiVersion version = client.version();
      if (!version.isTested()) {
        throw unavailable(
            "has API %s, and %s (Docker 20.10) is the oldest that will do"
                .formatted(version, ApiVersion.OLDEST));
      }
      JsonNode info = client.get("/info").json();
      String location = EngineIdentity.of(info).location();
      LOG.debug("{}{} is {}, with API {}", RunTag.get(), this, location, version);
      new Sweeper(address, ownerLabel).sweep(info.path("SystemTime").asText());
      int cpus = info.path("NCPU").asInt();
      if (cpus > 0 && spec.nanoCpus() > cpus * ContainerSpec.ONE_CPU) {
        throw unavailable("has only " + cpus + " CPUs; ask for no more than that");
      }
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
      return newHandle(location);
    } catch (IOException e) {
      throw unreachable(address, e);
    }
  }

  static ComputerHandle newHandle(String location) {
    return new ComputerHandle(PREFIX + UUID.randomUUID().toString().replace("-", ""), location);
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
    long began = System.nanoTime();
    try (var client = new EngineClient(address, limit);
        var watchdog = LaunchWatchdog.start(address, name)) {
      checkInterrupt();
      client.post("/containers/create?name=" + name, withOwner(request)).json();
      requireIsolation(faults(client, name, request));
      checkInterrupt();
      // Attaching first loses no output, and leaves no moment when it runs tied to nothing.
      AttachedStdio stdio = client.attach(name);
      try {
        client.post("/containers/" + name + "/start").json();
        checkInterrupt();
        LOG.info(
            "{}started {} of {} at {} in {} ms",
            RunTag.get(),
            name,
            spec.image(),
            address,
            Duration.ofNanos(System.nanoTime() - began).toMillis());
        return stdio;
      } catch (IOException | InterruptedException e) {
        stdio.close();
        throw e;
      }
    } catch (IOException e) {
      LOG.warn("{}could not start {} at {}: {}", RunTag.get(), name, address, e.getMessage());
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          this + " could not start the container: " + e.getMessage(),
          e);
    }
  }

  /** Tells whether a running container is known to have taken another name. */
  boolean renameIfRunning(ComputerHandle from, ComputerHandle to) {
    String path = "/containers/" + nameOf(from);
    try (var client = new EngineClient(address, limit)) {
      String status = client.get(path + "/json").json().at("/State/Status").asText();
      if (!status.equals("running")) {
        throw new IOException("it is " + Text.quote(status));
      }
      client.post(path + "/rename?name=" + nameOf(to)).json();
      LOG.info("{}took {}, which was started as {}", RunTag.get(), to.name(), from.name());
      return true;
    } catch (IOException e) {
      LOG.warn("{}could not take {} at {}: {}", RunTag.get(), from.name(), address, e.getMessage());
      return false;
    }
  }

  /** Removes the container, and returns once the engine that had it lists it no more. */
  void remove(ComputerHandle handle) {
    String name = nameOf(handle);
    try (var client = new EngineClient(address, limit)) {
      Reply removal = client.remove(name);
      boolean wasHere = removal.isSuccess();
      // Only the listing counts. The removal is refused while the engine's own is under way.
      while (!client.containers("name", name).isEmpty()) {
        wasHere = true;
        LockSupport.parkNanos(REMOVAL_PAUSE.toNanos());
        if (!client.hasTimeLeft()) {
          throw new IOException("it is still listed, and the removal ended with " + removal);
        }
        removal = client.remove(name);
      }
      // A name is unique everywhere, so the engine that had it is the right one, whatever its ID.
      if (!wasHere) {
        requireSameEngine(client, handle.location());
      }
      LOG.info("{}{} is gone from {}", RunTag.get(), name, address);
    } catch (IOException e) {
      LOG.warn("{}{} may still exist at {}: {}", RunTag.get(), name, address, e.getMessage());
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          name + " may still exist, for " + this + " did not show it gone: " + e.getMessage(),
          e);
    }
  }

  private static void requireSameEngine(EngineClient client, String location) throws IOException {
    EngineIdentity here = EngineIdentity.of(client.get("/info").json());
    if (here.matchesById(location)) {
      return;
    }
    boolean idChanges = !EngineIdentity.of(client.get("/info").json()).id().equals(here.id());
    if (!idChanges || !here.matchesByPlace(location)) {
      throw new IOException("it belongs to " + location + ", but this is " + here.location());
    }
  }

  /** Adds the label, which is no part of the spec because no permit may bind it. */
  private JsonObject withOwner(JsonObject request) {
    String owner = Owner.current().map(Owner::label).orElse(Owner.UNKNOWN);
    return request.toBuilder()
        .put("Labels", JsonObject.builder().put(ownerLabel, owner).build())
        .build();
  }

  private static List<String> faults(EngineClient client, String name, JsonObject request)
      throws IOException {
    JsonNode wanted = EngineClient.parse(request.toString());
    JsonNode account = client.get("/containers/" + name + "/json").json();
    if (!client.isPodman()) {
      return Inspection.faults(wanted, account);
    }
    JsonNode ownAccount = client.get("/libpod/containers/" + name + "/json").json();
    JsonNode image = client.get("/images/" + request.string("Image") + "/json").json();
    return PodmanInspection.faults(wanted, account, ownAccount, image.path("Id").asText());
  }

  private static void requireIsolation(List<String> faults) {
    if (!faults.isEmpty()) {
      LOG.warn("{}refused a container that is not isolated: {}", RunTag.get(), faults);
      throw new SuccessorException(
          ErrorCode.ISOLATION_FAILED,
          "the container was not started, because "
              + String.join("; ", faults)
              + ". Use the image that scripts/setup builds, on an engine for which 'docker info'"
              + " warns of no missing limit");
    }
  }

  static boolean isOurs(String container) {
    return NAME.matcher(container).matches();
  }

  /** A handle comes back from a journal, and must never name someone else's container. */
  private static String nameOf(ComputerHandle handle) {
    Require.that(
        isOurs(handle.name()), Text.quote(handle.name()) + " is not one of Successor's containers");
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
