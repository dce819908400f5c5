package dev.successor.browser.devtools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.internal.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to a command, which may not have come yet. Thread-safe. */
public final class Reply {
  private final String session;
  private final String method;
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
  }

  void abandon() {
    message = MissingNode.getInstance();
  }
}
