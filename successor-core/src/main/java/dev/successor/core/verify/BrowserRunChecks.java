package dev.successor.core.verify;

import dev.successor.api.Download;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.core.handoff.ComputerReturn;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.journal.Head;
import dev.successor.core.permit.Commitment;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunFold;
import dev.successor.internal.Require;
import dev.successor.spi.HarnessLaunch;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the folder of a browser run must hold. A receipt with no {@code format_version} is the
 * Python implementation's, whose folder has no task, manifest or events.
 */
public final class BrowserRunChecks {
  private static final int FORMAT_VERSION = 1;

  private final FolderAudit audit;
  private final Findings findings;
  private final JsonObject receipt;
  private final boolean ours;

  private BrowserRunChecks(FolderAudit audit) {
    this.audit = audit;
    this.findings = audit.findings();
    this.receipt = audit.signed().envelope().payload();
    this.ours = receipt.has("format_version");
  }

  /** Adds what it finds to an audit. */
  public static void run(FolderAudit audit) {
    new BrowserRunChecks(audit).run();
  }

  private void run() {
    Require.that(
        !ours || receipt.integer("format_version") == FORMAT_VERSION,
        "its format is newer than this release knows; upgrade Successor");
    if (ours && receipt.object("environment").string("image").equals(HarnessLaunch.IMAGE)) {
      harnessLaunch();
      return;
    }
    RecordRules.check(receipt);
    findings.checked("the record's counters, actions, screenshots and state, against each other");

    Set<String> intact = audit.expectHashes(hashes());
    Optional<String> text =
        Optional.of(OutputFolder.VISIBLE_TEXT).filter(intact::contains).map(this::visibleText);
    Optional<RunFold> fold = intact.contains(OutputFolder.EVENTS) ? events() : Optional.empty();
    fold.ifPresent(this::downloads);
    Optional<JsonObject> record = copies(fold);

    Optional<Handoff> handoff = isHandoff(fold) ? handoff() : Optional.empty();
    Optional<JsonObject> execution = execution(handoff.isPresent());
    Optional<Task> task = ours ? ownTask(intact) : handoff.map(Handoff::task).or(this::addedTask);
    task.ifPresent(known -> RecordRules.checkLimits(receipt, known));
    if (task.isPresent() && execution.isPresent()) {
      permit(task.get().toJson(), execution.get());
    } else {
      findings.unchecked("the permit: the folder lacks the task, the image or the worker's hash");
    }
    if (handoff.isPresent() && record.isPresent() && execution.isPresent() && isWhole(text)) {
      audit.expectJson(
          OutputFolder.RETURN,
          ComputerReturn.of(
              handoff.get().identifiers(),
              execution.get(),
              record.get(),
              audit.signed().envelope(),
              text),
          "what receipt.json and handoff.json yield");
      findings.checked("the handoff, and the return that answers it");
    }
    ReportCheck.run(audit);
    if (!ours) {
      findings.unchecked(
          "the manifest, the journal's events, and revision and digest in receipt.json: a folder"
              + " from the Python implementation gives no means to");
    }
  }

  private void downloads(RunFold run) {
    Map<String, String> hashes = new LinkedHashMap<>();
    for (Download kept : run.activity().downloads(audit.files().path())) {
      hashes.put(OutputFolder.DOWNLOADS + "/" + kept.name(), kept.sha256());
    }
    if (!hashes.isEmpty()) {
      audit.expectHashes(hashes);
      findings.checked("each download, against its hash in the events");
    }
  }

  // A harness's launch has the same folder, less all that came from a screen.
  private void harnessLaunch() {
    Set<String> intact = audit.expectHashes(hashes());
    copies(intact.contains(OutputFolder.EVENTS) ? events() : Optional.empty());
    if (intact.contains(OutputFolder.TASK)) {
      permit(
          audit.files().json(OutputFolder.TASK), execution(/* hasHandoff= */ false).orElseThrow());
    }
    ReportCheck.run(audit);
    findings.unchecked(
        "the harness's prompt, output and result: only their hashes are here, and they are in the run's private folder until it is pruned");
  }

  private Map<String, String> hashes() {
    Map<String, String> hashes = new LinkedHashMap<>();
    if (ours) {
      hashes.put(OutputFolder.TASK, receipt.string("task_sha256"));
      hashes.put(OutputFolder.MANIFEST, receipt.string("manifest_sha256"));
      hashes.put(OutputFolder.EVENTS, receipt.string("events_sha256"));
    }
    receipt
        .optionalString("observed_text_sha256")
        .ifPresent(hash -> hashes.put(OutputFolder.VISIBLE_TEXT, hash));
    receipt
        .optionalString("result_sha256")
        .ifPresent(hash -> hashes.put(OutputFolder.RESULT, hash));
    receipt
        .objects("screenshots")
        .forEach(screenshot -> hashes.put(screenshot.string("file"), screenshot.string("sha256")));
    return hashes;
  }

  private String visibleText(String name) {
    byte[] text = audit.files().bytes(name);
    Require.that(
        text.length == receipt.integer("observed_text_bytes"),
        "observed_text_bytes is not the length of " + name);
    return new String(text, StandardCharsets.UTF_8);
  }

  private boolean isWhole(Optional<String> text) {
    return text.isPresent() == receipt.has("observed_text_sha256");
  }

  private Optional<RunFold> events() {
    var replay = new RunReplay(new EventSignatures(audit.keys()));
    findings.checked("each event's place and signature, and that the events add up to the receipt");
    return findings.resultOf(
        OutputFolder.EVENTS,
        () -> {
          audit.files().events(receipt.string("run_id"), replay);
          RunFold fold = replay.fold().orElseThrow(() -> Require.invalid("holds no run"));
          FolderAudit.requireSame(fold.payload(), receipt, "the signed receipt");
          return fold;
        });
  }

  /** Checks the two unsigned copies of what is signed, and returns the record if it is intact. */
  private Optional<JsonObject> copies(Optional<RunFold> fold) {
    Optional<Head> head = fold.map(run -> run.last().head());
    audit.expectJson(
        OutputFolder.RUN,
        JsonObject.builder()
            .put("commitment", receipt.string("commitment"))
            .put("run_id", receipt.string("run_id"))
            .build());
    return audit.read(
        OutputFolder.RECEIPT,
        record -> {
          JsonObject expected =
              receipt.toBuilder()
                  .put("id", "@successor-computer:" + receipt.string("run_id"))
                  .put("revision", head.map(Head::length).orElse(record.integer("revision")))
                  .put("digest", head.map(Head::digest).orElse(record.string("digest")))
                  .build();
          FolderAudit.requireSame(record, expected, "the signed receipt");
          return record;
        });
  }

  // An execution context may also stand for an attempt, so without events only the files can tell.
  private boolean isHandoff(Optional<RunFold> fold) {
    if (fold.isPresent()) {
      return fold.get().started().handoff().isPresent();
    }
    boolean present =
        audit.files().has(OutputFolder.HANDOFF) || audit.files().has(OutputFolder.RETURN);
    if (!present && receipt.has("execution_context")) {
      findings.unchecked("the execution context: the folder holds no handoff that it could be of");
    }
    return present;
  }

  private Optional<Handoff> handoff() {
    return audit.read(
        OutputFolder.HANDOFF,
        json -> {
          Handoff handoff = Handoff.fromJson(json);
          Require.that(
              handoff.executionContext().equals(receipt.value("execution_context")),
              "not the handoff that this run was permitted for");
          return handoff;
        });
  }

  /** Returns the provider, image and worker. Those in a return are proved by the permit. */
  private Optional<JsonObject> execution(boolean hasHandoff) {
    if (receipt.has("environment") && receipt.has("worker_sha256")) {
      Require.that(
          !ours || receipt.string("worker_sha256").equals(receipt.string("manifest_sha256")),
          "worker_sha256 is not the hash of the manifest");
      return Optional.of(ComputerReturn.executionOf(receipt));
    }
    if (!hasHandoff) {
      return Optional.empty();
    }
    return audit.read(
        OutputFolder.RETURN,
        json ->
            ComputerReturn.execution(
                receipt.object("provider"),
                json.object("execution").string("image"),
                json.object("execution").string("workerSha256")));
  }

  private Optional<Task> ownTask(Set<String> intact) {
    return intact.contains(OutputFolder.TASK)
        ? audit.read(OutputFolder.TASK, Task::fromJson)
        : Optional.empty();
  }

  // Someone may have put the task beside the Python files. Only the permit can vouch for it.
  private Optional<Task> addedTask() {
    return audit.files().has(OutputFolder.TASK)
            && receipt.has("environment")
            && receipt.has("worker_sha256")
        ? audit.read(OutputFolder.TASK, Task::fromJson)
        : Optional.empty();
  }

  private void permit(JsonObject task, JsonObject execution) {
    var commitment =
        new Commitment(
            task,
            execution.object("provider"),
            execution.string("image"),
            execution.string("workerSha256"),
            receipt.optionalString("execution_context"));
    if (!commitment.permit().toString().equals(receipt.string("commitment"))) {
      findings.fault(
          !ours && audit.files().has(OutputFolder.RETURN) ? OutputFolder.RETURN : OutputFolder.TASK,
          "yields another permit than the one in the receipt");
    }
    findings.checked("the permit, recomputed from the task, provider, image and worker's hash");
  }
}
