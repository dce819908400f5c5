package dev.successor.core.handoff;

import dev.successor.api.JsonObject;
import dev.successor.core.signing.Envelope;
import java.util.Optional;

/** The file that carries a run's evidence back to whoever handed the task over. */
public final class ComputerReturn {
  private ComputerReturn() {}

  /**
   * Returns the file's content.
   *
   * @param identifiers the handoff's {@linkplain Handoff#identifiers() hashes}
   * @param receipt the final record
   */
  public static JsonObject of(
      JsonObject identifiers, JsonObject receipt, Envelope signed, Optional<String> observedText) {
    return of(identifiers, executionOf(receipt), receipt, signed, observedText);
  }

  /** Returns the file's content for a receipt that may not itself name its image and worker. */
  public static JsonObject of(
      JsonObject identifiers,
      JsonObject execution,
      JsonObject receipt,
      Envelope signed,
      Optional<String> observedText) {
    return identifiers.toBuilder()
        .put("schema", "successor-alpha-computer-return/v1")
        .put("taskCommitment", receipt.string("commitment"))
        .put("execution", execution)
        .put("receipt", receipt)
        .put("signedReceipt", signed.toJson())
        .put("observedText", observedText.orElse(null))
        .put("authority", "none")
        .put("settlement", "not_connected")
        .put("verified", false)
        .build();
  }

  /** Returns what a permit binds besides the handoff, as a receipt states it. */
  public static JsonObject executionOf(JsonObject receipt) {
    return execution(
        receipt.object("provider"),
        receipt.object("environment").string("image"),
        receipt.string("worker_sha256"));
  }

  /** Returns what a permit binds besides the handoff. */
  public static JsonObject execution(JsonObject provider, String image, String workerSha256) {
    return JsonObject.builder()
        .put("provider", provider)
        .put("image", image)
        .put("workerSha256", workerSha256)
        .build();
  }
}
