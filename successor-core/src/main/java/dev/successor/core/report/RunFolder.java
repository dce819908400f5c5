package dev.successor.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.receipt.EvidenceFiles;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Activity;
import dev.successor.core.record.EventCodec;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import dev.successor.internal.Sha256;
import dev.successor.spi.HarnessLaunch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A folder as its receipt describes it. A file that is not the signed one counts as absent. */
final class RunFolder {
  private final EvidenceFiles files;
  private final JsonObject receipt;

  RunFolder(EvidenceFiles files, JsonObject receipt) {
    this.files = files;
    this.receipt = receipt;
  }

  JsonObject receipt() {
    return receipt;
  }

  /** Tells a run's folder from others that hold a signed receipt. */
  boolean isOfRun() {
    return receipt.has("screenshots");
  }

  /** Tells whether this is the launch of a harness, whose own actions were not seen. */
  boolean isOfHarness() {
    return receipt.has("environment")
        && HarnessLaunch.IMAGE.equals(receipt.object("environment").value("image"));
  }

  Optional<Task> task() {
    if (isOfHarness()) {
      return Optional.empty();
    } else if (receipt.has("task_sha256")) {
      return signed(OutputFolder.TASK, "task_sha256")
          .map(unused -> Task.fromJson(files.json(OutputFolder.TASK)));
    }
    try {
      return Optional.of(Handoff.fromJson(files.json(OutputFolder.HANDOFF)))
          .filter(handoff -> handoff.executionContext().equals(receipt.value("execution_context")))
          .map(Handoff::task);
    } catch (SuccessorException absent) {
      return Optional.empty();
    }
  }

  Optional<JsonObject> manifest() {
    return signed(OutputFolder.MANIFEST, "manifest_sha256")
        .map(unused -> files.json(OutputFolder.MANIFEST));
  }

  /** Returns a text file whose hash is in a field of the receipt. */
  Optional<String> text(String name, String hashField) {
    return signed(name, hashField).map(text -> new String(text, UTF_8));
  }

  Optional<String> visibleText() {
    return text(OutputFolder.VISIBLE_TEXT, "observed_text_sha256");
  }

  /** Returns a file's size, or 0 if it cannot be read. */
  long size(String name) {
    try {
      return files.size(name);
    } catch (SuccessorException absent) {
      return 0;
    }
  }

  /** Returns a file if it has this hash. */
  Optional<byte[]> file(String name, String sha256, int maxBytes) {
    try {
      return Optional.of(files.start(name, maxBytes))
          .filter(bytes -> Sha256.of(bytes).equals(sha256));
    } catch (SuccessorException absent) {
      return Optional.empty();
    }
  }

  /** Tells whether the folder has the run's events, and with them its reads, writes and times. */
  boolean hasEvents() {
    return receipt.has("events_sha256");
  }

  /** Hands over the run's events in order, holding none, and returns the record's digest. */
  Optional<String> replay(Consumer<TimelineEntry> reader) {
    if (!hasEvents()) {
      replayReceipt(reader);
      return Optional.empty();
    }
    Instant start = Instant.parse(receipt.string("started_at"));
    return Optional.of(
        files
            .events(receipt.string("run_id"), event -> reader.accept(entry(event, start)))
            .digest());
  }

  /** Folds the run's events. */
  Activity activity() {
    var activity = new Activity(receipt.string("run_id"), isOfHarness());
    replay(entry -> activity.accept(entry.event(), entry.position()));
    return activity;
  }

  private static TimelineEntry entry(SignedEvent event, Instant start) {
    return new TimelineEntry(
        event.position(),
        event.type(),
        EventCodec.decode(event),
        event.data(),
        Optional.of(Duration.between(start, event.time())));
  }

  // The Python implementation exports no events, so they are made from its receipt's lists.
  private void replayReceipt(Consumer<TimelineEntry> reader) {
    List<JsonObject> screenshots = receipt.objects("screenshots");
    List<JsonObject> actions = receipt.objects("events");
    if (!screenshots.isEmpty()) {
      reader.accept(undated(0, view(screenshots.get(0)), screenshots.get(0)));
    }
    for (int i = 1; i <= actions.size(); i++) {
      JsonObject action = actions.get(i - 1).toBuilder().remove("status").build();
      Intent intent = JsonRecords.read(Intent.Act.class, action);
      reader.accept(
          undated(
              2L * i - 1, new RunEvent.Reserved("action-" + i, intent, Optional.empty()), action));
      if (actions.get(i - 1).string("status").equals("observed") && i < screenshots.size()) {
        var seen = new RunEvent.Finished("action-" + i, view(screenshots.get(i)));
        reader.accept(undated(2L * i, seen, screenshots.get(i)));
      }
    }
    if ("provider".equals(receipt.value("pending"))) {
      var intent = new Intent.Call((int) receipt.integer("turns_reserved") - 1, Optional.empty());
      var call = new RunEvent.Reserved("call", intent, Optional.empty());
      reader.accept(undated(2L * actions.size() + 1, call, JsonObject.empty()));
    }
  }

  private static Result.Observed view(JsonObject screenshot) {
    return new Result.Observed(
        screenshot.string("file"),
        screenshot.string("sha256"),
        "",
        true,
        true,
        List.of(),
        Optional.empty());
  }

  private static TimelineEntry undated(long position, RunEvent event, JsonObject stored) {
    return new TimelineEntry(position, EventCodec.typeOf(event), event, stored, Optional.empty());
  }

  private Optional<byte[]> signed(String name, String hashField) {
    return receipt
        .optionalString(hashField)
        .flatMap(hash -> file(name, hash, CanonicalJson.MAX_BYTES));
  }

  /**
   * Tells whether the run ended because its next step did not fit in a limit that was set for it.
   */
  boolean stoppedAtLimit() {
    return "budget_spent".equals(receipt().value("error"))
        && !isOfHarness()
        && !receipt()
            .optionalString("error_message")
            .orElse("")
            .startsWith("the receipt has no room");
  }
}
