package dev.successor.spi;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.LentFile;
import dev.successor.api.Origin;
import dev.successor.api.Task;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a supplier may tell its model about a run. It holds no secret's value. */
public final class Briefing {
  private final Task task;
  private final ActionPolicy policy;
  private final Set<Action.Type> actionTypes;
  private final List<Origin> origins;
  private final Map<String, Origin> placeholders;
  private final @Nullable String resultSchema;
  private final List<LentFile> files;

  private Briefing(
      Task task,
      ActionPolicy policy,
      Set<Action.Type> actionTypes,
      List<Origin> origins,
      Map<String, Origin> placeholders,
      @Nullable String resultSchema,
      List<LentFile> files) {
    this.files = files;
    this.task = task;
    this.policy = policy;
    this.actionTypes = actionTypes;
    this.origins = origins;
    this.placeholders = placeholders;
    this.resultSchema = resultSchema;
  }

  /** Returns a briefing with no sites or secrets, which offers at least one type of action. */
  public static Briefing of(Task task, ActionPolicy policy, Collection<Action.Type> actionTypes) {
    return new Briefing(
        task,
        policy,
        Collections.unmodifiableSet(EnumSet.copyOf(actionTypes)),
        List.of(),
        Map.of(),
        null,
        List.of());
  }

  /** Returns this briefing with the origins of the host's sites. */
  public Briefing withOrigins(List<Origin> origins) {
    return new Briefing(
        task, policy, actionTypes, List.copyOf(origins), placeholders, resultSchema, files);
  }

  /** Returns this briefing with the placeholders of the host's secrets, each with its origin. */
  public Briefing withPlaceholders(Map<String, Origin> placeholders) {
    return new Briefing(
        task,
        policy,
        actionTypes,
        origins,
        Collections.unmodifiableMap(new LinkedHashMap<>(placeholders)),
        resultSchema,
        files);
  }

  /** Returns this briefing with the JSON Schema of the run's result. */
  public Briefing withResultSchema(String schema) {
    return new Briefing(
        task, policy, actionTypes, origins, placeholders, requireNonNull(schema), files);
  }

  /** Returns this briefing with the files that the host lends. */
  public Briefing withFiles(List<LentFile> files) {
    return new Briefing(
        task, policy, actionTypes, origins, placeholders, resultSchema, List.copyOf(files));
  }

  /** Returns the files that the model may upload. It is never told their paths. */
  public List<LentFile> files() {
    return files;
  }

  /** Returns the task. The model is told its goal and viewport, and never sent its HTML. */
  public Task task() {
    return task;
  }

  /** Returns the policy that will judge each batch. */
  public ActionPolicy policy() {
    return policy;
  }

  /** Returns the types of action that this run accepts, in declaration order. */
  public Set<Action.Type> actionTypes() {
    return actionTypes;
  }

  /** Returns the origins that the model may navigate within, besides the task's listed URLs. */
  public List<Origin> origins() {
    return origins;
  }

  /** Returns each placeholder that the model may type, and the origin on which it works. */
  public Map<String, Origin> placeholders() {
    return placeholders;
  }

  /** Returns the JSON Schema that the final summary must fit, if the host wants a value. */
  public Optional<String> resultSchema() {
    return Optional.ofNullable(resultSchema);
  }
}
