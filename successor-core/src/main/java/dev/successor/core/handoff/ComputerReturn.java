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
    JsonObject execution =
        JsonObject.builder()
            .put("provider", receipt.object("provider"))
            .put("image", receipt.object("environment").string("image"))
            .put("workerSha256", receipt.string("worker_sha256"))
            .build();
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
}
