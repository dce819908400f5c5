package dev.successor.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares the engine's account of a container with the request for it. They can differ: an engine
 * drops limits that its kernel cannot enforce, an image adds volumes, and a proxy may add anything.
 */
final class Inspection {
  private static final List<String> MUST_BE_EMPTY =
      List.of(
          "/Mounts",
          "/Config/Volumes",
          "/Config/ExposedPorts",
          "/HostConfig/Binds",
          "/HostConfig/Mounts",
          "/HostConfig/VolumesFrom",
          "/HostConfig/PortBindings",
          "/HostConfig/Links",
          "/HostConfig/CapAdd",
          "/HostConfig/GroupAdd",
          "/HostConfig/Devices",
          "/HostConfig/DeviceRequests",
          "/HostConfig/DeviceCgroupRules",
          "/HostConfig/Sysctls",
          "/HostConfig/PidMode",
          "/HostConfig/UTSMode",
          "/HostConfig/UsernsMode");

  // Of these, only what was asked for is compared.
  private static final List<String> FILLED_WITH_DEFAULTS =
      List.of("Healthcheck", "HostConfig", "HostConfig.LogConfig");

  private final List<String> faults = new ArrayList<>();

  private Inspection() {}

  /** Returns each way in which the container is not the one that was asked for. */
  static List<String> faults(JsonNode request, JsonNode account) {
    var inspection = new Inspection();
    for (var field : request.properties()) {
      String name = field.getKey();
      JsonNode section = name.equals("HostConfig") ? account : account.path("Config");
      inspection.compare(name, field.getValue(), section.path(name));
    }
    for (String pointer : MUST_BE_EMPTY) {
      JsonNode found = account.at(pointer);
      if (!found.isEmpty() || !found.asText("").isEmpty()) {
        inspection.fault(pointer.substring(1).replace('/', '.'), found, "empty");
      }
    }
    JsonNode networks = account.at("/NetworkSettings/Networks");
    if (networks.properties().stream().anyMatch(network -> !network.getKey().equals("none"))) {
      inspection.fault("NetworkSettings.Networks", networks, "none");
    }
    return inspection.faults;
  }

  private void compare(String name, JsonNode wanted, JsonNode found) {
    if (FILLED_WITH_DEFAULTS.contains(name)) {
      for (var field : wanted.properties()) {
        compare(name + "." + field.getKey(), field.getValue(), found.path(field.getKey()));
      }
    } else if (!wanted.equals(found)) {
      fault(name, found, wanted.toString());
    }
  }

  private void fault(String name, JsonNode found, String wanted) {
    String shown = found.isMissingNode() ? "missing" : Text.bounded(found.toString(), 200);
    faults.add(name + " is " + Text.oneLine(shown) + " but must be " + wanted);
  }
}
