package dev.successor.jobs.format;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A refusal's {@link Cause} and the values of its blanks. It travels as the cause of a {@link
 * SuccessorException}, so that a host sees the one type of exception that it knows.
 */
public final class Explanation extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient JsonObject json;

  Explanation(JsonObject json, @Nullable Throwable cause) {
    super(json.string("name"), cause, false, false);
    this.json = json;
  }

  /** Returns a refusal's cause as {@code {name, values, inner}}, unless it is the library's own. */
  public static Optional<JsonObject> of(SuccessorException refusal) {
    return refusal.getCause() instanceof Explanation explanation
        ? Optional.of(explanation.json)
        : Optional.empty();
  }

  /** Returns all that a client is told of a refusal. */
  public static JsonObject describe(SuccessorException refusal) {
    return JsonObject.builder()
        .put("error", refusal.getMessage())
        .put("code", refusal.code())
        .put("cause", of(refusal).orElse(null))
        .build();
  }
}
