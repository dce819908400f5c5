package dev.successor.core.permit;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.core.json.CanonicalJson;
import dev.successor.spi.SupplierIdentity;
import java.util.Optional;

/**
 * The five things that a permit is the digest of.
 *
 * @param task the task with its defaults
 * @param provider the mode, model and endpoint
 * @param image the computer's immutable reference
 * @param workerSha256 the hash of the manifest
 * @param executionContext the digest of an attempt's ID or of a handoff
 */
public record Commitment(
    JsonObject task,
    JsonObject provider,
    String image,
    String workerSha256,
    Optional<String> executionContext) {

  /** Returns what a permit binds of a supplier directly. The manifest has the rest. */
  public static JsonObject providerOf(SupplierIdentity supplier) {
    return JsonObject.builder()
        .put("mode", supplier.mode())
        .put("model", supplier.model())
        .put("endpoint", supplier.endpoint())
        .build();
  }

  /** Returns the digest that binds one action to one permit. */
  public static String ofAction(Permit permit, Action action) {
    return CanonicalJson.digest(
        "computer-action",
        JsonObject.builder()
            .put("session", permit.toString())
            .put("action", action.toJson())
            .build());
  }

  /** Returns the permit. */
  public Permit permit() {
    return Permit.parse(
        CanonicalJson.digest("computer-task", work().put("worker_sha256", workerSha256).build()));
  }

  /** Returns the guard's name. It leaves out the manifest, so that no upgrade reopens a task. */
  public String guard() {
    return CanonicalJson.digest("computer-guard", work().build());
  }

  private JsonObject.Builder work() {
    JsonObject.Builder work =
        JsonObject.builder().put("task", task).put("provider", provider).put("image", image);
    executionContext.ifPresent(context -> work.put("execution_context", context));
    return work;
  }
}
