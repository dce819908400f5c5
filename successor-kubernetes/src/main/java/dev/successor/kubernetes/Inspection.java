package dev.successor.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Compares the pod that was admitted with the request for it, since a webhook may change anything.
 * A field that this does not know is a fault, so that a new way to widen a pod is refused unseen.
 */
final class Inspection {
  private static final int MAX_FAULTS_TOLD = 8;
  private static final String CONTAINER = "spec.containers[0].";
  private static final Pattern QUANTITY = Pattern.compile(".*\\.(limits\\.\\w+|sizeLimit)");

  /** These say where and when the pod runs, and not what it can do. */
  private static final Set<String> FREE =
      Set.of(
          "status",
          "spec.affinity",
          "spec.dnsConfig",
          "spec.dnsPolicy",
          "spec.imagePullSecrets",
          "spec.nodeName",
          "spec.overhead",
          "spec.preemptionPolicy",
          "spec.priority",
          "spec.priorityClassName",
          "spec.schedulerName",
          "spec.schedulingGates",
          "spec.serviceAccount",
          "spec.serviceAccountName",
          "spec.tolerations",
          "spec.topologySpreadConstraints",
          CONTAINER + "imagePullPolicy",
          CONTAINER + "resizePolicy",
          CONTAINER + "resources.limits.ephemeral-storage",
          CONTAINER + "resources.requests");

  /** These may gain entries, but must keep ours. */
  private static final Set<String> OPEN =
      Set.of("metadata", "metadata.labels", "spec.nodeSelector");

  private final List<String> faults = new ArrayList<>();

  private Inspection() {}

  /** Refuses a pod that is not the one that was asked for, and names the differences. */
  static void require(JsonObject request, JsonNode admitted) throws IOException {
    var inspection = new Inspection();
    inspection.compare("", ApiServer.parse(request.toString()), admitted);
    if (!inspection.faults.isEmpty()) {
      throw new SuccessorException(
          ErrorCode.ISOLATION_FAILED,
          "no browser was started, because the cluster changed its pod: "
              + String.join("; ", inspection.faults.stream().limit(MAX_FAULTS_TOLD).toList())
              + ". Exempt the namespace from the webhook or policy that does this");
    }
  }

  private void compare(String path, JsonNode wanted, JsonNode found) {
    if (FREE.contains(path)) {
      return;
    }
    if (wanted.isObject() && found.isObject()) {
      String prefix = path.isEmpty() ? "" : path + ".";
      for (var field : wanted.properties()) {
        compare(prefix + field.getKey(), field.getValue(), found.path(field.getKey()));
      }
      for (var field : found.properties()) {
        if (!wanted.has(field.getKey()) && !OPEN.contains(path)) {
          compare(prefix + field.getKey(), wanted.path(field.getKey()), field.getValue());
        }
      }
    } else if (wanted.isArray() && found.isArray()) {
      for (int i = 0; i < Math.max(wanted.size(), found.size()); i++) {
        compare(path + "[" + i + "]", wanted.path(i), found.path(i));
      }
    } else if (wanted.isMissingNode()) {
      faults.add(Text.oneLine(path) + " was added as " + shown(found));
    } else if (!isSame(path, wanted, found)) {
      faults.add(path + " is " + shown(found) + " but must be " + shown(wanted));
    }
  }

  private static boolean isSame(String path, JsonNode wanted, JsonNode found) {
    if (path.equals(CONTAINER + "image")) {
      // A mirror may stand in for the registry: the digest names the content.
      return found.asText().endsWith(wanted.asText().substring(wanted.asText().indexOf('@')));
    }
    if (QUANTITY.matcher(path).matches() && found.isTextual()) {
      // The API server respells them, as 1Gi for 1024Mi.
      return new Quantity(wanted.asText()).compareTo(new Quantity(found.asText())) == 0;
    }
    return wanted.equals(found);
  }

  /** What a webhook adds may hold a credential, so a list or an object shows only its name. */
  private static String shown(JsonNode value) {
    if (value.isContainerNode()) {
      JsonNode name = (value.isArray() ? value.path(0) : value).path("name");
      return name.isTextual()
          ? Text.quote(name.asText())
          : value.isArray() ? "a list" : "an object";
    }
    if (value.isMissingNode()) {
      return "missing";
    }
    return value.isTextual() ? Text.quote(value.asText()) : value.toString();
  }
}
