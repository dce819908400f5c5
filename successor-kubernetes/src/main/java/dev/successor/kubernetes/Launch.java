package dev.successor.kubernetes;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.browser.chromium.BrowserProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The way from a request to a confined browser: create, inspect, wait, inspect again, exec. After a
 * failure the pod is left to remove.
 */
record Launch(Pod pod, JsonObject request, Deadline deadline) {
  // How long a node takes to report that a container has ended.
  private static final Duration LAST_WORDS = Duration.ofSeconds(5);

  BrowserProcess start(List<String> flags) throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    var admitted = new PodStatus(pod.create(request, Deadline.after(Cluster.CALL_LIMIT)));
    Inspection.require(request, admitted.pod());
    // The image, the limits and the list of containers can all be changed after admission.
    Inspection.require(request, awaitRunning(admitted.uid()).pod());
    try {
      ExecStdio stdio = exec(flags);
      Deadline lifetime =
          Deadline.after(
              Duration.ofSeconds(request.object("spec").integer("activeDeadlineSeconds")));
      stdio.whenClosed(() -> pod.release(admitted.uid(), lifetime));
      return stdio;
    } catch (IOException e) {
      // If the first process failed in the same way, the pod's status has the better account.
      throwAnyFailure(
          pod.await(admitted.uid(), it -> it.failure().isPresent(), Deadline.after(LAST_WORDS)));
      throw e;
    }
  }

  private PodStatus awaitRunning(String uid) throws IOException, InterruptedException {
    Optional<PodStatus> seen =
        pod.await(uid, it -> it.isRunning() || it.failure().isPresent(), deadline);
    throwAnyFailure(seen);
    PodStatus status = seen.orElseThrow();
    if (!status.isRunning()) {
      String event =
          pod.lastEvent(uid, Deadline.after(LAST_WORDS))
              .filter(last -> !last.path("reason").asText().equals("FailedScheduling"))
              .map(last -> "; its last event" + PodStatus.explanation(last))
              .orElse("");
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          pod + " did not start within " + deadline + ": " + status.obstacle() + event);
    }
    return status;
  }

  private ExecStdio exec(List<String> flags) throws IOException, InterruptedException {
    Deadline answer = Deadline.after(Cluster.CALL_LIMIT);
    var stdio = ExecStdio.over(pod.exec(PodProgram.browser(flags), answer));
    try {
      if (!stdio.awaitConfinement(answer)) {
        throw new IOException(
            "it did not report its filter in force: " + ApiServer.words(stdio.diagnostics()));
      }
      return stdio;
    } catch (IOException | InterruptedException e) {
      stdio.close();
      throw e;
    }
  }

  private void throwAnyFailure(Optional<PodStatus> seen) throws IOException {
    Optional<SuccessorException> failure =
        seen.orElseThrow(() -> new IOException("it was deleted before it was used")).failure();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }
}
