package dev.successor.jobs.studio;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Explanation;

/** An answer, whose text is sent as UTF-8. */
public record Response(int status, String mediaType, String text) {
  /** Answers with an object. */
  public static Response json(int status, JsonObject body) {
    return new Response(status, "application/json", body.toString());
  }

  static Response error(int status, String message) {
    return json(status, JsonObject.builder().put("error", message).build());
  }

  static Response error(SuccessorException e) {
    int status =
        switch (e.code()) {
          case INVALID_INPUT -> 422;
          case NOT_FOUND -> 404;
          case CONFLICT, PAUSED, PERMIT_IN_USE, PERMIT_MISMATCH, VERIFICATION_FAILED -> 409;
          case SERVICE_UNAVAILABLE, COMPUTER_UNAVAILABLE, IMAGE_MISSING, CLEANUP_FAILED -> 503;
          default -> 500;
        };
    return json(status, Explanation.describe(e));
  }

  /** Says that the caller has the wrong token or journal, and must connect again. */
  public static Response stranger(int status, String message) {
    return json(status, JsonObject.builder().put("detail", message).build());
  }
}
