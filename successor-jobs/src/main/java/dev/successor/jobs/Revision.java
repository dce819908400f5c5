package dev.successor.jobs;

import dev.successor.Logbook;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.spec.Spec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry in a binding's history. Each holds the whole document, so the newest is enough. */
record Revision(Logbook.Entry entry) {
  String id() {
    return Binding.PREFIX + entry.name();
  }

  long number() {
    return entry.revision();
  }

  JsonObject document() {
    return entry.data();
  }

  State state() {
    return State.valueOf(document().string("state").toUpperCase(Locale.ROOT));
  }

  Spec spec() {
    return Spec.in(document());
  }

  Assignment assignment() {
    return new Assignment(document().object("observation"));
  }

  String jobId() {
    return assignment().jobId();
  }

  Optional<String> attemptId() {
    return document().optionalString("attempt_id");
  }

  Optional<String> runId() {
    return document().optionalString("run_id");
  }

  List<JsonObject> reconciliations() {
    return document().objects("reconciliations");
  }

  /** Starts the next document. */
  JsonObject.Builder next(State state) {
    return document().toBuilder().put("state", state);
  }

  /** Starts the next document, for an attempt that has ended with nothing to review. */
  JsonObject.Builder ended(State state, ErrorCode error, String message) {
    String remedy =
        state == State.QUARANTINED
            ? "Reconciling cannot clear this. Recover the job, which verifies that its container is gone."
            : "Inspect the screenshots and actions, then reconcile. Nothing is ever replayed.";
    return next(state)
        .put("error", error)
        .put("error_message", message)
        .put("reconciliation", remedy);
  }

  /** Returns this, if it is in one of the states that an operation needs. */
  Revision in(String operation, State... allowed) {
    List<String> states = Stream.of(allowed).map(Revision::spell).toList();
    Cause.OTHER_STATE.unless(
        List.of(allowed).contains(state()), jobId(), spell(state()), operation, states);
    return this;
  }

  /** Returns this, if it is the revision that someone inspected. */
  Revision at(long inspected) {
    Cause.OTHER_REVISION.unless(number() == inspected, jobId(), inspected);
    return this;
  }

  /** Returns what a list shows. */
  JsonObject summary() {
    return JsonObject.builder()
        .put("binding", id())
        .put("job_id", jobId())
        .put("state", state())
        .put("withdrawn", state() == State.STOPPED && document().has("result"))
        .put("attempt_id", attemptId().orElse(null))
        .put("revision", number())
        .put("updated_at", entry.time().toString())
        .build();
  }

  private static String spell(State state) {
    return state == State.REVIEW ? "in review" : state.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return "job " + jobId() + ", " + spell(state()) + " at revision " + number();
  }
}
