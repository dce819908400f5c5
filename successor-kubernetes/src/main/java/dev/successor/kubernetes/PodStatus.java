package dev.successor.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.Optional;
import java.util.Set;

/** What a cluster says of a pod, read as how far it has come or why it will come no further. */
record PodStatus(JsonNode pod) {
  private static final Set<String> PULL_FAILURES =
      Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
  private static final Set<String> CREATION_FAILURES =
      Set.of("CreateContainerConfigError", "CreateContainerError", "RunContainerError");

  String uid() {
    return pod.at("/metadata/uid").asText();
  }

  String node() {
    return ApiServer.words(pod.at("/spec/nodeName").asText("no node"));
  }

  boolean isRunning() {
    return state().has("running");
  }

  boolean hasEnded() {
    return state().has("terminated");
  }

  boolean isDeleted() {
    return pod.at("/metadata").has("deletionTimestamp");
  }

  /** Returns the reason why the pod will never run a browser, if there is one yet. */
  Optional<SuccessorException> failure() {
    JsonNode waiting = state().path("waiting");
    JsonNode ended = state().path("terminated");
    if (PULL_FAILURES.contains(waiting.path("reason").asText())) {
      return failure(
          ErrorCode.IMAGE_MISSING,
          "node " + node() + " could not pull the image; check its name and the pull secret",
          waiting);
    }
    if (CREATION_FAILURES.contains(waiting.path("reason").asText())) {
      return unavailable("node " + node() + " could not create the container", waiting);
    }
    if (ended.path("exitCode").asInt() == PodProgram.NOT_CONFINED) {
      return failure(
          ErrorCode.ISOLATION_FAILED, "the pod could not confine itself on node " + node(), ended);
    }
    if (isDeleted()) {
      return unavailable("the pod was deleted before it was used", condition("DisruptionTarget"));
    }
    if (pod.at("/status/phase").asText().equals("Failed") && pod.at("/status").has("reason")) {
      return unavailable("node " + node() + " turned the pod out", pod.path("status"));
    }
    return hasEnded()
        ? unavailable("the pod ended with exit code " + ended.path("exitCode").asInt(), ended)
        : Optional.empty();
  }

  /** Says what a pod that has not started is waiting for. */
  String obstacle() {
    JsonNode scheduled = condition("PodScheduled");
    if (scheduled.path("reason").asText().equals("Unschedulable")) {
      return "no node has room for it" + explanation(scheduled);
    }
    return pod.at("/spec").has("nodeName")
        ? "it is waiting on node " + node() + explanation(state().path("waiting"))
        : "it has not been scheduled" + explanation(scheduled);
  }

  /** Says what keeps a pod that was deleted from going. */
  String lingering() {
    JsonNode finalizers = pod.at("/metadata/finalizers");
    return finalizers.isEmpty()
        ? "node " + node() + " has not reported its end"
        : "it is held by the finalizers " + ApiServer.words(finalizers.toString());
  }

  private JsonNode state() {
    return pod.at("/status/containerStatuses/0/state");
  }

  private JsonNode condition(String type) {
    for (JsonNode condition : pod.at("/status/conditions")) {
      if (condition.path("type").asText().equals(type)) {
        return condition;
      }
    }
    return MissingNode.getInstance();
  }

  private static Optional<SuccessorException> unavailable(String what, JsonNode account) {
    return failure(ErrorCode.COMPUTER_UNAVAILABLE, what, account);
  }

  private static Optional<SuccessorException> failure(
      ErrorCode code, String what, JsonNode account) {
    return Optional.of(new SuccessorException(code, what + explanation(account)));
  }

  /** Quotes the reason and message that a status, a condition, a state or an event may have. */
  static String explanation(JsonNode account) {
    String reason = account.path("reason").asText();
    String words =
        account.has("message") ? reason + ": " + account.get("message").asText() : reason;
    return words.isEmpty() ? "" : " (" + ApiServer.words(words) + ")";
  }
}
