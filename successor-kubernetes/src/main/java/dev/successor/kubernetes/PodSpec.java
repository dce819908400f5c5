package dev.successor.kubernetes;

import dev.successor.api.JsonObject;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pod that is asked for. The manifest, the request and the {@link Inspection} all come from
 * here, so a restriction cannot be in one and missing from another.
 *
 * @param runtimeClass null for the cluster's default
 */
record PodSpec(
    String namespace,
    String image,
    long memoryBytes,
    long milliCpus,
    @Nullable String runtimeClass,
    Placement placement) {
  static final long MIB = 1 << 20;
  static final String CONTAINER = "browser";

  private static final int USER = 1000;
  // A browser mostly waits for its model, so only this fraction of its limit is set aside for it.
  private static final int CPU_OVERCOMMIT = 10;

  static PodSpec of(String namespace, String image) {
    return new PodSpec(namespace, image, 1024 * MIB, 1000, null, Placement.ANYWHERE);
  }

  PodSpec withLimits(long bytes, long thousandths) {
    return new PodSpec(namespace, image, bytes, thousandths, runtimeClass, placement);
  }

  PodSpec withRuntimeClass(String name) {
    return new PodSpec(namespace, image, memoryBytes, milliCpus, name, placement);
  }

  PodSpec with(Placement other) {
    return new PodSpec(namespace, image, memoryBytes, milliCpus, runtimeClass, other);
  }

  /** Returns all that is the same for every run. */
  JsonObject template() {
    return pod(metadata(), spec());
  }

  /** Returns the body of the request that creates a pod, which its node ends after a lifetime. */
  JsonObject request(String name, Duration lifetime) {
    return pod(
        metadata().put("name", name), spec().put("activeDeadlineSeconds", lifetime.toSeconds()));
  }

  private static JsonObject pod(JsonObject.Builder metadata, JsonObject.Builder spec) {
    return JsonObject.builder()
        .put("apiVersion", "v1")
        .put("kind", "Pod")
        .put("metadata", metadata.build())
        .put("spec", spec.build())
        .build();
  }

  private JsonObject.Builder metadata() {
    return JsonObject.builder().put("namespace", namespace).put("labels", placement.labels());
  }

  private JsonObject.Builder spec() {
    JsonObject.Builder spec =
        JsonObject.builder()
            .put("containers", List.of(container()))
            .put("volumes", List.of(memoryVolume("tmp", 512), memoryVolume("shm", 128)))
            .put("securityContext", identity())
            .put("automountServiceAccountToken", false)
            .put("enableServiceLinks", false)
            .put("restartPolicy", "Never")
            // With 0, the API server would forget the pod without waiting for its node.
            .put("terminationGracePeriodSeconds", 1)
            .put("nodeSelector", placement.nodeSelector())
            .put("tolerations", placement.tolerations())
            .put("imagePullSecrets", placement.pullSecrets());
    return runtimeClass == null ? spec : spec.put("runtimeClassName", runtimeClass);
  }

  private JsonObject container() {
    JsonObject resources =
        JsonObject.builder()
            .put("limits", resources(milliCpus))
            .put("requests", resources(milliCpus / CPU_OVERCOMMIT))
            .build();
    JsonObject privileges =
        JsonObject.builder()
            .put("privileged", false)
            .put("allowPrivilegeEscalation", false)
            .put("readOnlyRootFilesystem", true)
            .put("capabilities", JsonObject.builder().put("drop", List.of("ALL")).build())
            .build();
    return JsonObject.builder()
        .put("name", CONTAINER)
        .put("image", image)
        .put("imagePullPolicy", "IfNotPresent")
        .put("command", PodProgram.FIRST_PROCESS)
        .put("env", PodProgram.environment())
        .put("resources", resources)
        .put("securityContext", privileges)
        .put("volumeMounts", List.of(mount("tmp", "/tmp"), mount("shm", "/dev/shm")))
        // Every container gets this file from the node's disk. Here its user cannot reach it.
        .put("terminationMessagePath", "/root/termination-log")
        .put("terminationMessagePolicy", "FallbackToLogsOnError")
        .build();
  }

  private JsonObject resources(long thousandths) {
    return JsonObject.builder()
        .put("cpu", thousandths + "m")
        .put("memory", memoryBytes % MIB == 0 ? memoryBytes / MIB + "Mi" : "" + memoryBytes)
        .build();
  }

  private static JsonObject identity() {
    return JsonObject.builder()
        .put("runAsNonRoot", true)
        .put("runAsUser", USER)
        .put("runAsGroup", USER)
        .put("seccompProfile", JsonObject.builder().put("type", "RuntimeDefault").build())
        .build();
  }

  private static JsonObject memoryVolume(String name, int mebibytes) {
    JsonObject memory =
        JsonObject.builder().put("medium", "Memory").put("sizeLimit", mebibytes + "Mi").build();
    return JsonObject.builder().put("name", name).put("emptyDir", memory).build();
  }

  private static JsonObject mount(String volume, String path) {
    return JsonObject.builder().put("name", volume).put("mountPath", path).build();
  }
}
