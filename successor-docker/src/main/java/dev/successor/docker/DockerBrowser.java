package dev.successor.docker;

import dev.successor.api.JsonObject;
import dev.successor.browser.chromium.Chromium;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run a fresh Chromium in a Docker container of its own. It is immutable and
 * thread-safe, holds nothing between runs, and first touches the engine in {@link #allocate}.
 *
 * <p>The container has no network, mounts, ports or capabilities. It runs as an ordinary user on a
 * read-only root, with 256 processes and by default one CPU and 1 GiB of memory, and is started
 * only once the engine's own account of it shows all this. It ends by itself if this process dies.
 * In case it does not, it is labelled with its owner, and {@link #allocate} removes what dead
 * owners left on the engine.
 *
 * <p>Chromium's sandbox cannot start under those restrictions, so the container is the only
 * boundary between a page and the host's kernel. For a stronger one, see {@link #withRuntime}.
 */
public final class DockerBrowser implements Actuator {
  private final ContainerSpec spec;
  private final @Nullable String address;
  private volatile @Nullable Engine engine;

  private DockerBrowser(ContainerSpec spec, @Nullable String address) {
    this.spec = spec;
    this.address = address;
  }

  /**
   * Returns a browser in an image that the engine already holds; nothing is ever pulled. The engine
   * is the one that {@code DOCKER_HOST} names, or else the current Docker context's.
   *
   * @param image {@code sha256:} and 64 hex digits, as {@code successor image build} prints it, or
   *     a name, {@code @} and such a digest. A tag is refused: it could change after a permit was
   *     given.
   */
  public static DockerBrowser image(String image) {
    Require.that(
        image.matches("([a-zA-Z0-9][a-zA-Z0-9./:_-]{0,400}@)?sha256:[0-9a-f]{64}"),
        "image must be an ID or a digest (sha256: and 64 hex digits), never a tag, but is "
            + Text.quote(image)
            + "; 'successor image build' prints the ID");
    return new DockerBrowser(ContainerSpec.of(image), null);
  }

  /** As {@link #findOrBuild(Consumer)}, and silent. */
  public static DockerBrowser findOrBuild() {
    return findOrBuild(line -> {});
  }

  /**
   * Returns a browser in the image of this release's Dockerfile, building it first if the engine
   * lacks it. The engine is chosen as by {@link #image}, and {@code identity().image()} is the ID.
   *
   * <p>A build downloads Chromium and fonts from Debian over the engine's default network, and
   * pulls {@code debian:bookworm-slim} if the engine holds no base. It may take minutes, and is
   * given up after 30 or on an interrupt. Each build has a new ID, which permits bind: hosts that
   * share permits name one image instead.
   *
   * @param progress hears each line of a build, on this thread, and nothing if there is no build
   * @throws dev.successor.api.SuccessorException {@code COMPUTER_UNAVAILABLE} if no engine answers,
   *     or {@code IMAGE_MISSING} if the build fails
   */
  public static DockerBrowser findOrBuild(Consumer<String> progress) {
    return findOrBuild(Images.Network.DEFAULT, progress);
  }

  private static DockerBrowser findOrBuild(Images.Network network, Consumer<String> progress) {
    var images = new Images(EngineAddress.resolve(null), network, progress);
    return image(images.findOrBuild(Recipe.packaged()));
  }

  /**
   * As {@link #findOrBuild(Consumer)}, for an engine whose default network does not reach Debian.
   * The build's steps can then reach all that the engine's machine can, its loopback included. Runs
   * have no network either way.
   */
  public static DockerBrowser findOrBuildOnHostNetwork(Consumer<String> progress) {
    return findOrBuild(Images.Network.HOST, progress);
  }

  /**
   * Returns this browser with a limit on its memory, in place of 1 GiB. The files that it writes
   * count too. A permit binds the limit.
   *
   * @param bytes from 256 MiB to 1 TiB
   */
  public DockerBrowser withMemory(long bytes) {
    Require.that(
        bytes >= 256 * ContainerSpec.MIB && bytes <= 1024 * 1024 * ContainerSpec.MIB,
        "memory must be from 256 MiB to 1 TiB, but is " + bytes + " bytes");
    return new DockerBrowser(spec.withMemory(bytes), address);
  }

  /**
   * Returns this browser with a limit on its processor time, in place of one CPU. A permit binds
   * the limit, and an engine with fewer CPUs refuses the run.
   *
   * @param cpus from 0.1 to 1,024; rounded to thousandths
   */
  public DockerBrowser withCpus(double cpus) {
    Require.that(cpus >= 0.1 && cpus <= 1024, "cpus must be from 0.1 to 1024, but is " + cpus);
    long nanoCpus = Math.round(cpus * 1000) * (ContainerSpec.ONE_CPU / 1000);
    return new DockerBrowser(spec.withNanoCpus(nanoCpus), address);
  }

  /**
   * Returns this browser under a runtime that the engine knows, such as gVisor's {@code runsc}, in
   * place of its default. A permit binds the name.
   */
  public DockerBrowser withRuntime(String runtime) {
    Require.that(
        runtime.matches("[a-zA-Z0-9][a-zA-Z0-9._-]{0,99}"),
        "runtime must be a name such as runsc, but is " + Text.quote(runtime));
    return new DockerBrowser(spec.withRuntime(runtime), address);
  }

  /**
   * Returns this browser on the engine at an address, whatever the environment names. A permit does
   * not bind it. {@code DOCKER_TLS_VERIFY} and {@code DOCKER_CERT_PATH} apply to a TCP address.
   *
   * @param address as in {@code DOCKER_HOST}: {@code unix:///PATH}, {@code tcp://HOST:PORT} or
   *     {@code npipe:////./pipe/NAME}
   */
  public DockerBrowser withEngine(String address) {
    Require.that(
        address.matches(EngineAddress.SYNTAX),
        "the engine's address must be " + EngineAddress.FORMS + ", but is " + Text.quote(address));
    return new DockerBrowser(spec, address);
  }

  /**
   * Returns this browser with some containers always started ahead of need, so that a run does not
   * wait for one. It returns at once, and the caller closes the result.
   *
   * @param spares from 1 to 64: as many as the runs that may start within a second or so
   */
  public WarmBrowsers keepWarm(int spares) {
    return WarmBrowsers.start(identity(), engine(), spec, Require.inRange("spares", spares, 1, 64));
  }

  @Override
  public ActuatorIdentity identity() {
    JsonObject settings =
        JsonObject.builder()
            .put("browser", Chromium.settings())
            .put("container", spec.toJson(List.of()))
            .build();
    return ActuatorIdentity.of(
            spec.image(), ActuatorIdentity.Isolation.CONTAINER, Chromium.actionTypes())
        .withSettings(settings);
  }

  @Override
  public ComputerHandle allocate() {
    return engine().allocate(spec);
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) throws InterruptedException {
    return Chromium.attach(engine().launch(handle, spec, Chromium.flags()), request);
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    engine().remove(handle);
  }

  /** Finds the engine once, so that switching contexts cannot move it in the middle of a run. */
  private Engine engine() {
    Engine found = engine;
    if (found == null) {
      found = new Engine(EngineAddress.resolve(address));
      engine = found;
    }
    return found;
  }

  @Override
  public String toString() {
    return "Chromium in a container of " + spec.image();
  }
}
