package dev.successor.jobs;

import dev.successor.api.Action;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import java.util.Locale;
import java.util.Optional;

/** What the journal says about one job, at one moment. */
public final class Binding {
  static final String PREFIX = "@supplier-browser:";

  /** Where the work stands. JSON spells a state in lower case. Later releases may add states. */
  public enum State {
    /** The chain showed the assignment. A permit may be prepared. */
    ADMITTED,
    /** An attempt has started. If its process has died, it stays so until it is recovered. */
    RUNNING,
    /** The page showed the right comparison, and a person has yet to judge the work. */
    REVIEW,
    /** A person approved the result, which may be exported. This is final. */
    APPROVED,
    /** A person rejected the result. This is final. */
    REJECTED,
    /** The attempt failed, or its comparison was wrong. It may be reconciled. */
    INTERRUPTED,
    /** An operator stopped the attempt. It may be reconciled. */
    STOPPED,
    /** The container could not be shown to be gone. Reconciling does not clear this. */
    QUARANTINED
  }

  private final Revision revision;
  private final Optional<RunRecord> run;
  private final boolean needsRecovery;
  private final Optional<JsonObject> export;

  Binding(
      Revision revision,
      Optional<RunRecord> run,
      boolean needsRecovery,
      Optional<JsonObject> export) {
    this.revision = revision;
    this.run = run;
    this.needsRecovery = needsRecovery;
    this.export = export;
  }

  /** Returns the name by which {@link Jobs} knows this job. */
  public String id() {
    return revision.id();
  }

  /** Returns where the work stands. */
  public State state() {
    return revision.state();
  }

  /** Returns the number of changes so far, which a review or a reconciliation must quote. */
  public long revision() {
    return revision.number();
  }

  /** Returns the hash of the result that a review must quote. It is not the hash to submit. */
  public Optional<String> resultHash() {
    return revision.document().optionalString("result_hash");
  }

  /** Returns why the attempt ended without a result to review. */
  public Optional<ErrorCode> error() {
    return revision
        .document()
        .optionalString("error")
        .map(code -> ErrorCode.valueOf(code.toUpperCase(Locale.ROOT)));
  }

  /** Returns the run of the current attempt, once there is one. */
  public Optional<RunRecord> run() {
    return run;
  }

  /** Tells whether the attempt died or is quarantined, and so waits for {@link Jobs#recover}. */
  public boolean needsRecovery() {
    return needsRecovery;
  }

  /** Returns the whole record, with the recomputed comparison and the run. */
  public JsonObject toJson() {
    Optional<JsonObject> record = run.map(RunRecord::toJson);
    return Evidence.addTo(revision.document().toBuilder(), record.orElse(JsonObject.empty()))
        .putAll(revision.summary())
        .put("needs_recovery", needsRecovery)
        .put("spec", revision.spec().summary())
        .put("run", record.orElse(null))
        .put(
            "unknown_effects",
            run.stream()
                .flatMap(each -> each.unknownEffects().stream())
                .map(Binding::describe)
                .toList())
        .put("export", export.orElse(null))
        .build();
  }

  private static JsonObject describe(EffectRecord effect) {
    return JsonObject.builder()
        .put("kind", effect.kind())
        .put("action", effect.action().map(Action::toJson).orElse(null))
        .build();
  }

  @Override
  public String toString() {
    return revision.toString();
  }
}
