package dev.successor.jobs;

import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.jobs.Binding.State;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What an operator decides about an attempt. None of it needs a profile or a chain. */
final class Decisions {
  private static final int MAX_RECONCILIATIONS = 16;
  private static final int MAX_NOTE = 2000;
  private static final List<String> OF_ONE_ATTEMPT =
      List.of(
          "attempt_id",
          "run_id",
          "output_directory",
          "permission",
          "observed_comparison",
          "result",
          "result_hash",
          "local_review",
          "error",
          "error_message",
          "reconciliation");

  private final Successor successor;
  private final Bindings bindings;

  Decisions(Successor successor, Bindings bindings) {
    this.successor = successor;
    this.bindings = bindings;
  }

  Revision review(String id, long revision, String resultHash, State verdict, String note) {
    String inspected = Input.digest("the result hash", resultHash);
    requireNote(note);
    Revision current = bindings.own(id).in("review", State.REVIEW).at(revision);
    Cause.OTHER_RESULT_HASH.unless(
        inspected.equals(current.document().string("result_hash")), current.jobId());
    JsonObject review =
        JsonObject.builder()
            .put("approved", verdict == State.APPROVED)
            .put("note", note)
            .put("result_hash", inspected)
            .put("scope", "The local operator's decision. The market validates separately.")
            .build();
    return bindings.change(current, "review", current.next(verdict).put("local_review", review));
  }

  /** Stops a job. Whoever saw it running may ask to keep a result that has come since. */
  Revision stop(String id, boolean keepResult) {
    while (true) {
      Revision current = bindings.unverified(id);
      if (keepResult && current.state() == State.REVIEW) {
        return current;
      }
      // The run comes first, since stopping it works even when nothing can be signed.
      Optional<RunRecord> run = current.runId().map(successor::stop);
      if (current.state() == State.STOPPED || current.state() == State.INTERRUPTED) {
        return current;
      }
      Optional<Revision> next = bindings.tryChange(current, "stop", stopped(current, run));
      if (next.isPresent()) {
        return next.get();
      }
    }
  }

  private static JsonObject.Builder stopped(Revision current, Optional<RunRecord> run) {
    if (current.state() == State.ADMITTED) {
      // A new revision is enough: it fails an execution that is still checking the chain.
      return current.next(State.ADMITTED);
    }
    if (current.state() == State.QUARANTINED) {
      requireGone(current, run.orElseThrow());
    } else {
      current.in("stop", State.RUNNING, State.REVIEW);
    }
    return current.ended(
        State.STOPPED,
        ErrorCode.STOPPED,
        current.state() == State.REVIEW
            ? "an operator withdrew the result before it was reviewed"
            : "an operator stopped the job");
  }

  Revision reconcile(String id, long revision, String note) {
    requireNote(note);
    Revision current =
        bindings.own(id).in("reconcile", State.STOPPED, State.INTERRUPTED).at(revision);
    List<JsonObject> history = new ArrayList<>(current.reconciliations());
    Cause.NO_MORE_ATTEMPTS.unless(
        history.size() < MAX_RECONCILIATIONS, current.jobId(), MAX_RECONCILIATIONS);
    RunRecord run = successor.show(current.runId().orElseThrow());
    requireGone(current, run);
    history.add(
        JsonObject.builder()
            .put("prior_revision", revision)
            .put("note", note)
            .put("new_session_required", true)
            .put("run_id", run.runId())
            .put("output_directory", current.document().string("output_directory"))
            .build());
    JsonObject.Builder admitted = current.next(State.ADMITTED).put("reconciliations", history);
    OF_ONE_ATTEMPT.forEach(field -> admitted.put(field, null));
    return bindings.change(current, "reconcile", admitted);
  }

  private static void requireGone(Revision current, RunRecord run) {
    Cause.NOT_ENDED.unless(run.hasEnded(), current.jobId(), run.runId());
    Cause.NOT_GONE.unless(
        "VERIFIED".equals(run.toJson().value("cleanup")), current.jobId(), run.runId());
  }

  private static void requireNote(String note) {
    Cause.BLANK_NOTE.unless(!note.matches("[\\h\\v\\x1c-\\x1f]*"));
    Cause.LONG_NOTE.unless(note.codePointCount(0, note.length()) <= MAX_NOTE);
  }
}
