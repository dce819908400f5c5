package dev.successor.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Daemons;
import dev.successor.kubernetes.ApiServer.Reply;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** The requests about one pod, which need not exist. */
record Pod(ApiServer api, String namespace, String name) {
  // Shorter than any wait for the answer, so that a creation that is given up has been dropped.
  private static final String CREATION = "?timeout=20s&fieldValidation=Strict";
  private static final Duration RELEASE_ATTEMPT = Duration.ofSeconds(2);
  private static final Duration RELEASE_PAUSE = Duration.ofSeconds(1);
  private static final Duration REWATCH_PAUSE = Duration.ofMillis(200);

  /** Returns the pod as it would be admitted. Rights, quota and webhooks apply; nothing is kept. */
  JsonNode rehearse(JsonObject request, Deadline deadline) throws IOException {
    return admitted(api.post(collection() + CREATION + "&dryRun=All", request, deadline));
  }

  /** Returns the pod as it was admitted. */
  JsonNode create(JsonObject request, Deadline deadline) throws IOException {
    Reply reply = api.post(collection() + CREATION, request, deadline);
    // The name is random, so it is taken only if the answer to an earlier attempt was lost.
    return reply.hasReason("AlreadyExists") ? api.get(path(), deadline).json() : admitted(reply);
  }

  Optional<PodStatus> find(Deadline deadline) throws IOException {
    Reply reply = api.get(path(), deadline);
    return reply.isNotFound() ? Optional.empty() : Optional.of(new PodStatus(reply.json()));
  }

  /**
   * Asks for the pod with a UID to be ended. The API server keeps it until its node has done so.
   */
  void delete(String uid, Deadline deadline) throws IOException {
    JsonObject options =
        JsonObject.builder()
            .put("preconditions", JsonObject.builder().put("uid", uid).build())
            // A webhook may have set the pod's own to 0, which waits for no node.
            .put("gracePeriodSeconds", 1)
            .build();
    Reply reply = api.delete(path(), options, deadline);
    if (!reply.isNotFound() && !reply.hasReason("Conflict")) {
      reply.json();
    }
  }

  /**
   * Deletes a pod whose browser has ended, on another thread, and keeps trying until a deadline. A
   * run that is waiting for its model or its host may not come to remove the pod for a long time.
   */
  void release(String uid, Deadline deadline) {
    Runnable attempts =
        () -> {
          while (!deadline.hasPassed()) {
            try {
              delete(uid, Deadline.after(RELEASE_ATTEMPT));
              return;
            } catch (IOException unreachable) {
              LockSupport.parkNanos(RELEASE_PAUSE.toNanos());
            }
          }
        };
    Daemons.start("successor-pod-release", attempts);
  }

  /**
   * Waits until the pod with a UID meets a condition or is gone, or until a deadline.
   *
   * @return the pod as it was last seen, or nothing if it is gone
   */
  Optional<PodStatus> await(String uid, Predicate<PodStatus> condition, Deadline deadline)
      throws IOException, InterruptedException {
    String watch = collection() + "?watch=true&fieldSelector=metadata.name%3D" + name;
    while (true) {
      Optional<PodStatus> seen;
      // The watch opens first, so that no change falls between the two.
      try (ApiSocket events = api.watch(watch, Deadline.after(Cluster.CALL_LIMIT))) {
        seen = find(Deadline.after(Cluster.CALL_LIMIT)).filter(pod -> pod.uid().equals(uid));
        while (seen.isPresent() && !condition.test(seen.get())) {
          Optional<ByteBuffer> message = events.next(deadline);
          if (message.isEmpty()) {
            break;
          }
          JsonNode event = ApiServer.parse(UTF_8.decode(message.get()).toString());
          var changed = new PodStatus(event.path("object"));
          if (changed.uid().equals(uid)) {
            boolean gone = event.path("type").asText().equals("DELETED");
            seen = gone ? Optional.empty() : Optional.of(changed);
          }
        }
      }
      if (seen.isEmpty() || condition.test(seen.get()) || deadline.hasPassed()) {
        return seen;
      }
      Thread.sleep(REWATCH_PAUSE.toMillis()); // An API server may end a watch at any time.
    }
  }

  /** Starts a command. Unlike that of an attach, its output does not reach the pod's log. */
  ApiSocket exec(List<String> command, Deadline deadline) throws IOException {
    String arguments =
        command.stream()
            .map(word -> "&command=" + URLEncoder.encode(word, UTF_8))
            .collect(joining());
    String streams = "/exec?stdin=true&stdout=true&stderr=true&container=" + PodSpec.CONTAINER;
    return api.exec(path() + streams + arguments, ExecStdio.PROTOCOL, deadline);
  }

  /** Returns the latest event about the pod, if there is one and the role lets it be read. */
  Optional<JsonNode> lastEvent(String uid, Deadline deadline) throws IOException {
    String events =
        "/api/v1/namespaces/" + namespace + "/events?fieldSelector=involvedObject.uid%3D";
    JsonNode items = api.get(events + URLEncoder.encode(uid, UTF_8), deadline).body().path("items");
    return Optional.ofNullable(items.get(items.size() - 1));
  }

  private JsonNode admitted(Reply reply) throws IOException {
    if (reply.isSuccess()) {
      return reply.json();
    }
    String obstacle =
        reply.toString().contains("exceeded quota")
            ? "the quota of namespace " + namespace + " has no room for the pod"
            : api + " did not admit the pod";
    throw new SuccessorException(ErrorCode.COMPUTER_UNAVAILABLE, obstacle + ": " + reply);
  }

  private String collection() {
    return "/api/v1/namespaces/" + namespace + "/pods";
  }

  private String path() {
    return collection() + "/" + name;
  }

  @Override
  public String toString() {
    return "pod " + namespace + "/" + name;
  }
}
