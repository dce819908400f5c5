package dev.successor.cli;

import dev.successor.kubernetes.KubernetesBrowser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that put the computer in a pod, and say where. */
final class PodOptions {
  @Option(
      names = "--kubernetes",
      paramLabel = "NAMESPACE",
      description =
          "Runs the browser as a pod, with KUBECONFIG or in-cluster credentials. --image is then"
              + " NAME@sha256:DIGEST (default: SUCCESSOR_POD_IMAGE), and --runtime a runtime class.")
  private @Nullable String namespace;

  @Option(names = "--pod-label", paramLabel = "KEY=VALUE", description = "A label for the pod.")
  private Map<String, String> labels = new LinkedHashMap<>();

  @Option(
      names = "--node-selector",
      paramLabel = "KEY=VALUE",
      description = "A label that the pod's node must have.")
  private Map<String, String> nodeSelector = new LinkedHashMap<>();

  @Option(
      names = "--toleration",
      paramLabel = "KEY[=VALUE][:EFFECT]",
      description = "A taint that the pod's node may have.")
  private List<String> tolerations = new ArrayList<>();

  @Option(
      names = "--pull-secret",
      paramLabel = "NAME",
      description = "A secret of the namespace with which to pull the image.")
  private List<String> pullSecrets = new ArrayList<>();

  @Option(
      names = "--pod-start-seconds",
      paramLabel = "N",
      description = "How long to wait for a node and the image (default: 120).")
  private @Nullable Long startSeconds;

  /** Returns the browser, if a namespace was named. */
  Optional<KubernetesBrowser> chosen(Invocation invocation, @Nullable String image) {
    if (namespace == null) {
      if (labels.size() + nodeSelector.size() + tolerations.size() + pullSecrets.size() > 0
          || startSeconds != null) {
        throw Invocation.invalid("the options for a pod need --kubernetes NAMESPACE");
      }
      return Optional.empty();
    }
    String named =
        Optional.ofNullable(image)
            .or(() -> invocation.variable("SUCCESSOR_POD_IMAGE"))
            .orElseThrow(
                () ->
                    Invocation.invalid(
                        "name the pod's image with --image NAME@sha256:DIGEST or"
                            + " SUCCESSOR_POD_IMAGE; docs/kubernetes.md says how to push it"));
    KubernetesBrowser browser = KubernetesBrowser.of(namespace.strip(), named.strip());
    for (var label : labels.entrySet()) {
      browser = browser.withLabel(label.getKey(), label.getValue());
    }
    for (var label : nodeSelector.entrySet()) {
      browser = browser.withNodeSelector(label.getKey(), label.getValue());
    }
    for (String taint : tolerations) {
      browser = browser.withToleration(taint);
    }
    for (String secret : pullSecrets) {
      browser = browser.withPullSecret(secret);
    }
    return Optional.of(
        startSeconds == null
            ? browser
            : browser.withStartTimeout(Duration.ofSeconds(startSeconds)));
  }
}
