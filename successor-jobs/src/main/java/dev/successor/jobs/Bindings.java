package dev.successor.jobs;

import dev.successor.Logbook;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Spec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The bindings in a journal. Every change follows a known revision or fails. Thread-safe. */
final class Bindings {
  // A live process records a binding's end just after its run's, and no lock shows that it will.
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Successor successor;
  private final Logbook logbook;
  private final Logbook exports;

  Bindings(Successor successor) {
    this.successor = successor;
    this.logbook = successor.logbook("supplier-browser");
    this.exports = successor.logbook("supplier-browser-export");
  }

  /** Starts a job's binding, or returns the one that it has. */
  Revision admit(Spec spec, Assignment assignment) {
    JsonObject document =
        JsonObject.builder()
            .put("state", Binding.State.ADMITTED)
            .put("spec_base64", spec.base64())
            .put("observation", assignment.json())
            .put("reconciliations", List.of())
            .put("authority", List.of())
            .put("productionApproved", false)
            .build();
    return logbook
        .start(assignment.bindingName(), "admit", document)
        .map(Revision::new)
        .orElseGet(() -> own(assignment.bindingName()));
  }

  /** Returns a binding as it is stored. Only stopping its run may rest on this. */
  Revision unverified(String id) {
    String name = Input.digest("a binding", id.replace(Binding.PREFIX, ""));
    return new Revision(logbook.latest(name).orElseThrow(() -> Cause.NO_BINDING.refusal(name)));
  }

  /** Returns a binding whose signature is right, whoever's it is. */
  Revision signed(String id) {
    return requireSigned(unverified(id));
  }

  /** Does the same for a binding as it stood at one revision. */
  Revision signed(String id, long revision) {
    Revision latest = signed(id);
    if (revision == latest.number()) {
      return latest;
    }
    Cause.NO_REVISION.unless(revision >= 1 && revision < latest.number(), latest.jobId(), revision);
    return requireSigned(new Revision(logbook.read(latest.entry().name()).get((int) revision - 1)));
  }

  /** Returns a binding that this host signed, and so may act on. */
  Revision own(String id) {
    return requireOwn(unverified(id));
  }

  /** Stores the next document, or returns nothing if another change came first. */
  Optional<Revision> tryChange(Revision from, String operation, JsonObject.Builder document) {
    return logbook.append(requireOwn(from).entry(), operation, document.build()).map(Revision::new);
  }

  /** Stores the next document, or fails if another change came first. */
  Revision change(Revision from, String operation, JsonObject.Builder document) {
    return tryChange(from, operation, document)
        .orElseThrow(() -> Cause.CHANGED.refusal(from.jobId()));
  }

  /** Returns a revision together with its run as that stands now. */
  Binding view(Revision revision) {
    Optional<RunRecord> run = revision.runId().map(successor::show);
    return new Binding(revision, run, needsRecovery(revision), exportOf(revision));
  }

  /** Returns a revision that later ones may have followed, and so asks for nothing to be done. */
  Binding past(Revision revision) {
    return new Binding(
        revision,
        revision.runId().map(successor::show),
        /* needsRecovery= */ false,
        exportOf(revision));
  }

  /** Tells whether a binding's attempt will get no further unless it is recovered. */
  private boolean needsRecovery(Revision revision) {
    return switch (revision.state()) {
      case QUARANTINED -> true;
      case RUNNING ->
          revision
              .runId()
              .filter(id -> successor.needsRecovery(id) || endedUnheard(successor.show(id)))
              .isPresent();
      case STOPPED ->
          revision
              .runId()
              .filter(
                  id ->
                      successor.needsRecovery(id)
                          || successor.show(id).state() == RunState.QUARANTINED)
              .isPresent();
      default -> false;
    };
  }

  private static boolean endedUnheard(RunRecord run) {
    return run.hasEnded()
        && (run.error().equals(Optional.of(ErrorCode.OWNER_LOST))
            || Instant.parse(run.toJson().string("ended_at")).plus(GRACE).isBefore(Instant.now()));
  }

  /** Keeps the hash of a job's one export. It is a record of its own, since approval is final. */
  void noteExport(Revision approved, Delivery delivery) {
    exports.start(
        approved.entry().name(),
        "export",
        JsonObject.builder()
            .put("result_hash", delivery.resultHash())
            .put("source_key", successor.publicKey())
            .build());
  }

  private Optional<JsonObject> exportOf(Revision revision) {
    if (revision.state() != Binding.State.APPROVED) {
      return Optional.empty();
    }
    return exports
        .latest(revision.entry().name())
        .filter(entry -> entry.signer().equals(revision.entry().signer()))
        .map(Logbook.Entry::data);
  }

  List<JsonObject> newest(int limit) {
    return logbook.names(limit).stream().map(this::unverified).map(this::listed).toList();
  }

  private JsonObject listed(Revision revision) {
    JsonObject.Builder summary = revision.summary().toBuilder();
    try {
      summary.put("needs_recovery", needsRecovery(revision));
    } catch (SuccessorException e) {
      // One run that cannot be read must not hide the other jobs. Showing its own says why.
      summary.put("needs_recovery", null);
    }
    return summary.build();
  }

  // Each change signs the whole document again, so an edited one must not get that far.
  private Revision requireOwn(Revision revision) {
    Cause.FOREIGN_RECORD.unless(
        revision.entry().signer().equals(Optional.of(successor.publicKey())), revision.id());
    return revision;
  }

  private static Revision requireSigned(Revision revision) {
    Cause.EDITED_RECORD.unless(revision.entry().signer().isPresent(), revision.id());
    return revision;
  }
}
