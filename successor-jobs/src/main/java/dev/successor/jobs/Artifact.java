package dev.successor.jobs;

import static dev.successor.jobs.format.Input.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Json;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.format.Hashes;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Reviewer;
import dev.successor.jobs.spec.Spec;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The signed file that carries a job's result: how it is made, and how it is checked offline. */
final class Artifact {
  private static final String SCHEMA = "agialpha.reviewed-supplier-browser-delivery.v1";

  private final byte[] bytes;
  private final JsonObject statement;

  /** Reads an artifact, and believes nothing in it yet. */
  Artifact(byte[] bytes) {
    this.bytes = bytes;
    this.statement = Json.parseSaved(bytes);
    require(
        statement.value("body") instanceof JsonObject body && SCHEMA.equals(body.value("schema")),
        "this is not an exported artifact; write one with jobs export --output");
    require(
        Arrays.equals(bytes, statement.toString().getBytes(UTF_8)),
        "the artifact was saved again with another layout, line ending or byte order mark, which"
            + " changes its result hash; use the file exactly as it was exported");
  }

  /** Signs an approved binding. The same binding always gives the same bytes. */
  static Artifact sign(Successor successor, Revision approved) {
    JsonObject document = approved.document();
    JsonObject body =
        body(
            document.string("spec_base64"),
            approved.assignment(),
            document.object("result"),
            document.object("local_review"));
    return new Artifact(successor.sign(body).toString().getBytes(UTF_8));
  }

  private static JsonObject body(
      String specBase64, Assignment assignment, JsonObject result, JsonObject review) {
    return JsonObject.builder()
        .put("schema", SCHEMA)
        .put("spec_base64", specBase64)
        .put("binding", assignment.json())
        .put("result", result)
        .put("local_review", review)
        .put("authority", List.of())
        .put("productionApproved", false)
        .put("settlementApproved", false)
        .build();
  }

  /**
   * Checks all that can be checked without a chain.
   *
   * @param page the verifier's own way from a spec to a task
   * @param pinnedWorkers the workers to accept besides this release's
   */
  Delivery verify(Verifier verifier, Function<Spec, Task> page, Collection<String> pinnedWorkers) {
    try {
      return new Delivery(bytes, findings(verifier, page, pinnedWorkers));
    } catch (SuccessorException e) {
      throw new SuccessorException(ErrorCode.VERIFICATION_FAILED, e.getMessage(), e);
    }
  }

  private JsonObject findings(
      Verifier verifier, Function<Spec, Task> page, Collection<String> pinnedWorkers) {
    JsonObject body = verifier.verifyStatement(statement);
    String signer = statement.string("public_key");
    Spec spec = Spec.in(body);
    var assignment = new Assignment(body.object("binding"));
    JsonObject result = body.object("result");
    JsonObject review = body.object("local_review");
    require(
        body.equals(body(spec.base64(), assignment, result, review)),
        "it claims an authority, an approval or a field that no delivery has");
    require(
        assignment.claim().specHash().equals(spec.hash()),
        "its spec is not the one that the assignment commits");
    require(
        review.bool("approved") && review.string("result_hash").equals(Hashes.sha256(result)),
        "its result is not the one that was approved");

    JsonObject receipt = completedRun(result, signer);
    Reviewer.confirm(spec, result.string("visible_text"), result.object("delivery"));

    JsonObject permission = result.object("permission");
    var order =
        new Order(
            assignment,
            permission.integer("binding_revision"),
            new ExecutorProfile(permission.object("executor_profile")),
            page.apply(spec));
    String worker = worker(order, receipt, pinnedWorkers);
    require(
        permission.equals(
            order.permission(receipt.string("commitment")).toBuilder()
                .put("billing", permission.string("billing"))
                .build()),
        "its permission is not the one for its assignment, profile and run");

    return Evidence.addTo(JsonObject.builder(), receipt)
        .put("source_key", signer)
        .put("binding", permission.string("binding"))
        .put("assignment", assignment.json())
        .put("permit", permission.string("permit"))
        .put("worker_sha256", worker)
        .put("run_id", receipt.string("run_id"))
        .put("comparison", spec.comparison())
        .put("independentProof", false)
        .put("authority", List.of())
        .build();
  }

  /** Returns the receipt, if it is the signer's own and is of a run that ended on this text. */
  private static JsonObject completedRun(JsonObject result, String signer) {
    result.requireOnly(
        List.of(
            "computer_receipt", "observed_text_sha256", "visible_text", "delivery", "permission"));
    JsonObject envelope = result.object("computer_receipt");
    JsonObject receipt =
        Input.within(
            "its receipt", () -> Verifier.trusting(signer).verifyReceipt(envelope).receipt());
    require(
        "computer-receipt".equals(envelope.value("domain"))
            && "review".equals(receipt.value("state"))
            && "VERIFIED".equals(receipt.value("cleanup")),
        "its run did not complete with verified cleanup");
    byte[] text = result.string("visible_text").getBytes(UTF_8);
    require(
        Hashes.sha256(text).equals(receipt.string("observed_text_sha256"))
            && Hashes.sha256(text).equals(result.string("observed_text_sha256"))
            && text.length == receipt.integer("observed_text_bytes"),
        "its text is not the text that the run observed");
    return receipt;
  }

  /** Returns the accepted worker under which this verifier's own task gives the run's permit. */
  private static String worker(Order order, JsonObject receipt, Collection<String> pinned) {
    JsonObject own;
    // Preparing touches no home, engine or provider, so any path will do.
    try (Successor offline = Successor.builder().home(Path.of("")).build()) {
      own = order.prepare(offline, DockerBrowser::image, unused -> {}).toJson();
    }
    require(
        own.string("execution_context").equals(receipt.value("execution_context"))
            && own.object("provider").equals(receipt.value("provider"))
            && own.string("image").equals(receipt.object("environment").value("image")),
        "its run was for another assignment, revision, provider or image");
    List<String> accepted =
        Stream.concat(Stream.of(own.string("worker_sha256")), pinned.stream()).toList();
    receipt
        .optionalString("worker_sha256")
        .ifPresent(
            worker ->
                require(
                    accepted.contains(worker),
                    "it was made by the worker "
                        + worker
                        + ", which is not this release's; if you trust that one, pin its digest"
                        + " (--worker-sha256)"));
    return accepted.stream()
        .filter(worker -> commitment(own, worker).equals(receipt.string("commitment")))
        .findFirst()
        .orElseThrow(
            () -> Input.invalid("it was made on another page, or by a worker that is not pinned"));
  }

  private static String commitment(JsonObject prepared, String worker) {
    JsonObject.Builder parts = JsonObject.builder().put("worker_sha256", worker);
    Stream.of("task", "provider", "image", "execution_context")
        .forEach(name -> parts.put(name, prepared.value(name)));
    return Json.digest("computer-task", parts.build());
  }
}
