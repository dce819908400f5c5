package dev.successor.jobs;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Explanation;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The attempts that a server was asked to start, of which the journal knows nothing until a run
 * begins. It lets a page that was reloaded, or another page, see one being started or refused.
 * Thread-safe.
 */
final class Starts {
  /** A request to start from one revision, which says nothing about any later one. */
  private record Start(long revision, CompletableFuture<Optional<JsonObject>> refusal) {}

  private final Map<String, Start> latest = new ConcurrentHashMap<>();

  /** Executes, and keeps what became of that. A start that is under way stays the one on show. */
  Binding track(Binding admitted, Supplier<Binding> execution) {
    var start = new Start(admitted.revision(), new CompletableFuture<>());
    latest.merge(
        admitted.id(),
        start,
        (old, fresh) ->
            old.revision() == fresh.revision() && !old.refusal().isDone() ? old : fresh);
    try {
      return execution.get();
    } catch (SuccessorException e) {
      start.refusal().complete(Optional.of(Explanation.describe(e)));
      throw e;
    } finally {
      start.refusal().complete(Optional.empty());
    }
  }

  /** Drops a job's last refusal, since the operator has moved on from it. */
  void forgetRefusal(String binding) {
    latest.computeIfPresent(binding, (id, start) -> start.refusal().isDone() ? null : start);
  }

  /** Adds {@code starting} and {@code start_refusal} to a binding's record or summary. */
  JsonObject addTo(JsonObject record) {
    Optional<CompletableFuture<Optional<JsonObject>>> refusal =
        Optional.ofNullable(latest.get(record.string("binding")))
            .filter(start -> start.revision() == record.integer("revision"))
            .filter(start -> record.string("state").equals("admitted"))
            .map(Start::refusal);
    return record.toBuilder()
        .put("starting", refusal.filter(outcome -> !outcome.isDone()).isPresent())
        .put(
            "start_refusal",
            refusal.flatMap(outcome -> outcome.getNow(Optional.empty())).orElse(null))
        .build();
  }
}
