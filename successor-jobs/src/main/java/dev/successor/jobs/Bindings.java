package dev.successor.jobs;

import dev.successor.Logbook;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.chain.Assignment;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.spec.Spec;
import java.util.List;
import java.util.Optional;

/** The bindings in a journal. Every change follows a known revision or fails. Thread-safe. */
final class Bindings {
  private final Successor successor;
  private final Logbook logbook;

  Bindings(Successor successor) {
    this.successor = successor;
    this.logbook = successor.logbook("supplier-browser");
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
    String name = Input.hex("a binding", id.replace(Binding.PREFIX, ""), "", 64);
    return new Revision(
        logbook
            .latest(name)
            .orElseThrow(
                () ->
                    new SuccessorException(
                        ErrorCode.NOT_FOUND,
                        "there is no binding "
                            + name
                            + " in this journal; check it and the home")));
  }

  /** Returns a binding whose signature is right, whoever's it is. */
  Revision signed(String id) {
    Revision revision = unverified(id);
    if (revision.entry().signer().isEmpty()) {
      throw untrusted(revision, "was changed after it was signed");
    }
    return revision;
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
        .orElseThrow(() -> from.conflict("changed meanwhile; show it, and inspect what it says"));
  }

  /** Returns a revision together with its run as that stands now. */
  Binding view(Revision revision) {
    return new Binding(revision, revision.runId().map(successor::show));
  }

  List<JsonObject> newest(int limit) {
    return logbook.names(limit).stream().map(this::unverified).map(Revision::summary).toList();
  }

  // Each change signs the whole document again, so an edited one must not get that far.
  private Revision requireOwn(Revision revision) {
    if (!revision.entry().signer().equals(Optional.of(successor.publicKey()))) {
      throw untrusted(revision, "does not bear this host's signature");
    }
    return revision;
  }

  private static SuccessorException untrusted(Revision revision, String problem) {
    return new SuccessorException(
        ErrorCode.VERIFICATION_FAILED, "the journal's record of " + revision.id() + " " + problem);
  }
}
