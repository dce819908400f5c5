package dev.successor.core.doctor;

import dev.successor.api.JsonObject;
import dev.successor.spi.ActuatorIdentity.Isolation;
import java.util.Locale;

/**
 * The result of one check.
 *
 * @param check what was checked
 * @param status how it went
 * @param detail what was seen
 * @param remedy what to do if it failed
 */
public record Finding(Check check, Status status, String detail, String remedy) {
  /** The checks, in the order in which they are made. */
  public enum Check {
    ENGINE(
        "Start Docker, or name a running engine in DOCKER_HOST; scripts/setup --install can start one.",
        "Name the cluster in KUBECONFIG, and apply deploy/kubernetes to it."),
    IMAGE(
        "Run scripts/setup or 'successor image build', and use the image ID that it prints.",
        "Push the image to a registry that the nodes reach, and name it by its digest there."),
    ISOLATION(
        "Use an engine that can apply every restriction: rootless ones need cgroup v2.",
        "Use a namespace whose pods nothing changes, on amd64 or arm64 nodes with seccomp."),
    SCREENSHOT(
        "Build the image again, and give the engine at least 1 GiB.",
        "Build the image again, and give the pod at least 1 GiB."),
    ACCESSIBILITY("Build the image again, for a current Chromium."),
    INPUT("Build the image again, for a current Chromium."),
    CLEANUP(
        "See that the engine still answers, and remove the named container by hand.",
        "See that the pod's node is ready, and delete the named pod by hand.");

    private final String remedy;
    private final String remedyForPod;

    Check(String remedy) {
      this(remedy, remedy);
    }

    Check(String remedy, String remedyForPod) {
      this.remedy = remedy;
      this.remedyForPod = remedyForPod;
    }

    String remedy(Isolation isolation) {
      return isolation == Isolation.POD ? remedyForPod : remedy;
    }
  }

  /** How a check went. */
  public enum Status {
    PASSED,
    /** It does not hold, by the host's own choice. */
    WAIVED,
    FAILED,
    /** An earlier failure kept it from being made. */
    NOT_CHECKED
  }

  /** Returns the finding as the command line prints it. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("check", check).put("status", status).put("detail", detail);
    return (status == Status.FAILED ? json.put("remedy", remedy) : json).build();
  }

  @Override
  public String toString() {
    String name = check.name().toLowerCase(Locale.ROOT);
    return name + ": " + detail + (status == Status.FAILED ? ". " + remedy : "");
  }
}
