package dev.successor.kubernetes;

import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.kubernetes.ApiServer.Reply;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pod's life on one cluster: named, launched and removed. Thread-safe. */
final class Cluster {
  static final Duration CALL_LIMIT = Duration.ofSeconds(30);

  // From a host's death until the node has reported the end of its pod.
  private static final Duration TIME_TO_END = Duration.ofSeconds(5);
  // Longer than a live host leaves between two attempts to delete a pod.
  private static final Duration TIME_TO_RELEASE = Duration.ofSeconds(5);

  private static final String PREFIX = "successor-computer-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}");
  private static final Pattern LOCATION =
      Pattern.compile("namespace (" + Names.NAMESPACE + ") with UID \\S+");

  private final ApiServer api;
  private final Duration removalLimit;
  private final Set<String> namespacesWithRights = ConcurrentHashMap.newKeySet();

  Cluster(ApiServer api, Duration removalLimit) {
    this.api = api;
    this.removalLimit = removalLimit;
  }

  /** Checks that the cluster would admit such a pod unchanged, and names one. */
  ComputerHandle allocate(PodSpec spec) {
    String namespace = spec.namespace();
    var pod = new Pod(api, namespace, PREFIX + UUID.randomUUID().toString().replace("-", ""));
    Deadline deadline = Deadline.after(CALL_LIMIT);
    try {
      Reply found = readNamespace(namespace, deadline);
      if (!namespacesWithRights.contains(namespace)) {
        Rights.require(api, namespace, deadline);
        namespacesWithRights.add(namespace);
      }
      var handle = new ComputerHandle(pod.name(), location(namespace, found));
      JsonObject request = spec.request(pod.name(), CALL_LIMIT);
      Inspection.require(request, pod.rehearse(request, deadline));
      return handle;
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE, api + " cannot be used: " + e.getMessage(), e);
    }
  }

  /** Starts a browser. Its node ends the pod after a lifetime, whatever else happens. */
  BrowserProcess launch(
      ComputerHandle handle, PodSpec spec, List<String> flags, Duration wait, Duration lifetime)
      throws InterruptedException {
    Pod pod = podOf(handle);
    try {
      return new Launch(pod, spec.request(pod.name(), lifetime), Deadline.after(wait)).start(flags);
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE, pod + " could not be started: " + e.getMessage(), e);
    }
  }

  /** Deletes the pod, and returns once the namespace that had it holds none with its UID. */
  void remove(ComputerHandle handle) {
    Pod pod = podOf(handle);
    Deadline deadline = Deadline.after(removalLimit);
    try {
      Optional<PodStatus> found = find(pod, handle, deadline);
      if (found.isPresent()) {
        pod.delete(found.get().uid(), deadline);
        awaitAbsence(pod, found.get().uid(), deadline);
      }
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.CLEANUP_FAILED,
          pod + " may still exist, for " + api + " did not show it gone: " + e.getMessage(),
          e);
    }
  }

  /** Tells whether a pod has ended, or does so shortly, and is then not {@link Pod#release}d. */
  boolean isAbandoned(ComputerHandle handle) {
    Pod pod = podOf(handle);
    try {
      Optional<PodStatus> seen = find(pod, handle, Deadline.after(CALL_LIMIT));
      if (seen.isPresent()) {
        seen = pod.await(seen.get().uid(), PodStatus::hasEnded, Deadline.after(TIME_TO_END));
      }
      if (seen.isEmpty() || !seen.get().hasEnded()) {
        return false;
      }
      return pod.await(seen.get().uid(), PodStatus::isDeleted, Deadline.after(TIME_TO_RELEASE))
          .filter(left -> !left.isDeleted())
          .isPresent();
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE, api + " did not show " + pod + ": " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private Optional<PodStatus> find(Pod pod, ComputerHandle handle, Deadline deadline)
      throws IOException {
    String here = location(pod.namespace(), readNamespace(pod.namespace(), deadline));
    if (!here.equals(handle.location())) {
      throw new IOException("it belongs to " + handle.location() + ", but this is " + here);
    }
    return pod.find(deadline);
  }

  private static void awaitAbsence(Pod pod, String uid, Deadline deadline) throws IOException {
    Optional<PodStatus> left;
    try {
      left = pod.await(uid, status -> false, deadline);
    } catch (InterruptedException e) {
      // A stopped run needs its cleanup most of all.
      try {
        awaitAbsence(pod, uid, deadline);
        return;
      } finally {
        Thread.currentThread().interrupt();
      }
    }
    if (left.isPresent()) {
      throw new IOException("after " + deadline + ", " + left.get().lingering());
    }
  }

  private Reply readNamespace(String namespace, Deadline deadline) throws IOException {
    Reply reply = api.get("/api/v1/namespaces/" + namespace, deadline);
    if (reply.status() == HTTP_UNAUTHORIZED) {
      throw new IOException("it does not accept the credentials, which may have expired");
    }
    return reply;
  }

  /**
   * Names a namespace so that no other cluster's, and no later one of its name, is taken for it.
   */
  private static String location(String namespace, Reply reply) throws IOException {
    if (reply.isNotFound()) {
      throw new IOException("it has no namespace " + namespace + "; deploy/kubernetes makes one");
    }
    String location =
        "namespace " + namespace + " with UID " + reply.json().at("/metadata/uid").asText();
    if (!LOCATION.matcher(location).matches()) {
      throw new IOException("the answer names no namespace");
    }
    return location;
  }

  /** A handle comes back from a journal, and must never name someone else's pod. */
  private Pod podOf(ComputerHandle handle) {
    Matcher location = LOCATION.matcher(handle.location());
    Require.that(
        NAME.matcher(handle.name()).matches() && location.matches(),
        Text.quote(handle.name()) + " is not one of Successor's pods");
    return new Pod(api, location.group(1), handle.name());
  }
}
