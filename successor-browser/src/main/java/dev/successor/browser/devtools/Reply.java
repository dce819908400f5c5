package dev.successor.browser.devtools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.internal.Text;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The answer to a command, which may not have come yet. Thread-safe. */
public final class Reply {
  private static final int INVALID_PARAMETERS = -32602;

  private final String session;
  private final String method;
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private volatile @Nullable JsonNode message;

  Reply(String session, String method) {
    this.session = session;
    this.method = method;
  }

  /** Tells whether the browser has answered, or never will because the target is gone. */
  public boolean isDone() {
    return message != null;
  }

  /** Returns the result, if the command has succeeded. */
  public Optional<JsonNode> result() {
    return Optional.ofNullable(message).map(answer -> answer.get("result"));
  }

  /** Tells whether the command failed for its parameters, as when they name something gone. */
  public boolean hasInvalidParameters() {
    JsonNode answer = message;
    return answer != null && answer.at("/error/code").asInt() == INVALID_PARAMETERS;
  }

  /** Runs a task, which must not block, once it is done and before any later message is read. */
  public void whenDone(Runnable task) {
    var unused = done.thenRun(task);
  }

  /** Says why there is no result. It leaves out the parameters, which may hold a secret. */
  public String problem() {
    JsonNode answer = message;
    String reason = answer == null ? "" : answer.at("/error/message").asText("");
    return method + (reason.isEmpty() ? " got no answer" : " failed: " + Text.quote(reason));
  }

  String session() {
    return session;
  }

  void complete(JsonNode answer) {
    message = answer;
    done.complete(true);
  }

  void abandon() {
    complete(MissingNode.getInstance());
  }
}
