package dev.successor.docker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** The {@link Inspection} on Podman, which gives the same container other words. */
final class PodmanInspection {
  // Podman's account has no true word of these. None is a restriction: NetworkMode holds that one.
  private static final List<String> UNREPORTED =
      List.of("AttachStdin", "AttachStdout", "AttachStderr", "StdinOnce", "NetworkDisabled");
  private static final String ADDED_TMPFS_OPTIONS = ",rprivate,nodev,tmpcopyup";

  private PodmanInspection() {}

  /**
   * Returns each way in which the container is not the one that was asked for.
   *
   * @param ownAccount the container as Podman's own API gives it
   * @param imageId the ID of the image that was asked for
   */
  static List<String> faults(
      JsonNode request, JsonNode account, JsonNode ownAccount, String imageId) {
    ObjectNode wanted = request.deepCopy();
    wanted.remove(UNREPORTED);
    wanted.put("Image", imageId);
    // It lists what was dropped from its defaults, which does not show that nothing is left.
    wanted.withObject("/HostConfig").remove("CapDrop");

    ObjectNode found = account.deepCopy();
    found.withObject("/Config").set("Image", account.path("Image"));
    ObjectNode host = found.withObject("/HostConfig");
    host.set("Runtime", ownAccount.path("OCIRuntime"));
    for (String namespace : List.of("PidMode", "UTSMode")) {
      if (host.path(namespace).asText().equals("private")) {
        host.remove(namespace);
      }
    }
    ObjectNode tmpfs = host.withObject("/Tmpfs");
    tmpfs.put("/tmp", tmpfs.path("/tmp").asText().replace(ADDED_TMPFS_OPTIONS, ""));

    List<String> faults = new ArrayList<>(Inspection.faults(wanted, found));
    JsonNode capabilities = ownAccount.path("BoundingCaps");
    if (!capabilities.isNull() && !(capabilities.isArray() && capabilities.isEmpty())) {
      faults.add("BoundingCaps is not shown to be empty");
    }
    return faults;
  }
}
