package dev.successor.kubernetes;

import dev.successor.api.JsonObject;
import dev.successor.browser.chromium.Chromium;
import dev.successor.internal.Require;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run a fresh Chromium in a Kubernetes pod of its own. It is immutable and thread-safe,
 * and first touches the cluster in {@link #allocate}. Share one, since it keeps its connections.
 *
 * <p>The pod meets the {@code restricted} Pod Security standard, has no token and mounts only
 * memory. It is used only if it was admitted as it was asked for, and only once a seccomp filter
 * has been seen to refuse it a network socket, so it does not depend on a NetworkPolicy. It stops
 * when its stream to this process closes, or has been silent for ten seconds.
 *
 * <p>Chromium's sandbox cannot start under those restrictions, so the pod is the only boundary
 * between a page and the node's kernel. For a stronger one, see {@link #withRuntimeClass}.
 *
 * <p>A permit binds every setting but the kubeconfig and the start timeout. A pod takes up to 100
 * each of labels, node selectors, tolerations and pull secrets.
 */
public final class KubernetesBrowser implements Actuator {
  private static final Duration DEFAULT_START_TIMEOUT = Duration.ofMinutes(2);
  // Left for a run to wind up after its own time, before the node ends its pod.
  private static final Duration WINDING_UP = Duration.ofMinutes(1);
  // Kept from a run's time, so that it ends with the reason why its pod did not start.
  private static final Duration TELLING_WHY = Duration.ofSeconds(3);

  private final PodSpec spec;
  private final @Nullable Path kubeconfig;
  private final Duration startTimeout;
  private @Nullable Cluster cluster;

  private KubernetesBrowser(PodSpec spec, @Nullable Path kubeconfig, Duration startTimeout) {
    this.spec = spec;
    this.kubeconfig = kubeconfig;
    this.startTimeout = startTimeout;
  }

  /**
   * Returns a browser in a namespace, with one CPU and 1 GiB of memory. The cluster is the current
   * context of {@code KUBECONFIG} or {@code ~/.kube/config}, or else the one that this runs in.
   *
   * @param image the image of Successor's Dockerfile, as a name, {@code @sha256:} and 64 hex
   *     digits. A tag is refused: it could change after a permit was given.
   */
  public static KubernetesBrowser of(String namespace, String image) {
    return new KubernetesBrowser(
        PodSpec.of(Names.namespace(namespace), Names.image(image)), null, DEFAULT_START_TIMEOUT);
  }

  /**
   * Returns this browser with a limit on its memory, all of which is set aside on its node. The
   * files that it writes count too.
   *
   * @param bytes from 256 MiB to 1 TiB
   */
  public KubernetesBrowser withMemory(long bytes) {
    Require.that(
        bytes >= 256 * PodSpec.MIB && bytes <= 1024 * 1024 * PodSpec.MIB,
        "memory must be from 256 MiB to 1 TiB, but is " + bytes + " bytes");
    return with(spec.withLimits(bytes, spec.milliCpus()));
  }

  /**
   * Returns this browser with a limit on its processor time, a tenth of which is set aside on its
   * node.
   *
   * @param cpus from 0.1 to 1,024; rounded to thousandths
   */
  public KubernetesBrowser withCpus(double cpus) {
    Require.that(cpus >= 0.1 && cpus <= 1024, "cpus must be from 0.1 to 1024, but is " + cpus);
    return with(spec.withLimits(spec.memoryBytes(), Math.round(cpus * 1000)));
  }

  /**
   * Returns this browser with a label on its pods. A key that is given again gets the new value.
   */
  public KubernetesBrowser withLabel(String key, String value) {
    return with(spec.with(spec.placement().withLabel(key, value)));
  }

  /** Returns this browser on nodes that have a label, and every other that it was given. */
  public KubernetesBrowser withNodeSelector(String key, String value) {
    return with(spec.with(spec.placement().withNodeSelector(key, value)));
  }

  /**
   * Returns this browser with leave to run on nodes that have a taint.
   *
   * @param taint as for {@code kubectl taint}, such as {@code pool=browsers:NoSchedule}. Without
   *     the value or the effect, any is tolerated.
   */
  public KubernetesBrowser withToleration(String taint) {
    return with(spec.with(spec.placement().withToleration(taint)));
  }

  /** Returns this browser with a secret of its namespace that nodes may use to pull the image. */
  public KubernetesBrowser withPullSecret(String name) {
    return with(spec.with(spec.placement().withPullSecret(name)));
  }

  /** Returns this browser under one of the cluster's RuntimeClasses, such as one for gVisor. */
  public KubernetesBrowser withRuntimeClass(String name) {
    return with(spec.withRuntimeClass(Names.object("a runtime class", name)));
  }

  /** Returns this browser on the current context of a file, whatever the environment names. */
  public KubernetesBrowser withKubeconfig(Path file) {
    return new KubernetesBrowser(spec, file.toAbsolutePath(), startTimeout);
  }

  /**
   * Returns this browser with a limit on the wait for a node and the image, in place of two
   * minutes. The wait is part of a run's time, and ends with it.
   *
   * @param timeout from one second to one hour
   */
  public KubernetesBrowser withStartTimeout(Duration timeout) {
    Require.inRange("the start timeout, in seconds,", timeout.toSeconds(), 1, 3600);
    return new KubernetesBrowser(spec, kubeconfig, timeout);
  }

  @Override
  public ActuatorIdentity identity() {
    JsonObject settings =
        JsonObject.builder()
            .put("browser", Chromium.settings())
            .put("command", PodProgram.browser(List.of()))
            .put("pod", spec.template())
            .build();
    return ActuatorIdentity.of(spec.image(), ActuatorIdentity.Isolation.POD, Chromium.actionTypes())
        .withSettings(settings);
  }

  /**
   * Checks the rights, and that the cluster would admit the pod unchanged and within its quota.
   * Whether a node has room and can pull the image shows only in {@link #open}.
   */
  @Override
  public ComputerHandle allocate() {
    return cluster().allocate(spec);
  }

  @Override
  public Computer open(ComputerHandle handle, ComputerRequest request) throws InterruptedException {
    List<String> flags = Chromium.flags();
    Duration time = request.task().maxTime();
    Duration wait = Collections.min(List.of(startTimeout, time.minus(TELLING_WHY)));
    return Chromium.attach(
        cluster().launch(handle, spec, flags, wait, time.plus(WINDING_UP)), request);
  }

  /** Removes a pod from the namespace that its handle names, which need not be this browser's. */
  @Override
  public void ensureGone(ComputerHandle handle) {
    cluster().remove(handle);
  }

  /**
   * Tells whether a pod has ended and its host, which would delete it at once, leaves it there. It
   * watches for up to ten seconds.
   */
  @Override
  public boolean isAbandoned(ComputerHandle handle) {
    return cluster().isAbandoned(handle);
  }

  private KubernetesBrowser with(PodSpec other) {
    return new KubernetesBrowser(other, kubeconfig, startTimeout);
  }

  /** Finds the cluster once, so that switching contexts cannot move it in the middle of a run. */
  private synchronized Cluster cluster() {
    if (cluster == null) {
      cluster = new Cluster(Credentials.load(kubeconfig), Cluster.CALL_LIMIT);
    }
    return cluster;
  }

  @Override
  public String toString() {
    return "Chromium in a pod of " + spec.image() + " in namespace " + spec.namespace();
  }
}
