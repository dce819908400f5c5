package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.setup.App;
import java.util.List;
import java.util.Optional;

/**
 * A subtask, or an audited hire, as its folder keeps it for later turns.
 *
 * @param app what it is aimed at; a hire has no one target
 * @param task what was asked
 * @param settings how it is launched
 */
public record SavedSubtask(Optional<App> app, TaskDescription task, LaunchSettings settings) {
  static SavedSubtask fromJson(JsonObject json) {
    return new SavedSubtask(
        json.has("target") ? Optional.of(App.fromJson(json.object("target"))) : Optional.empty(),
        TaskDescription.fromJson(json.object("task")),
        LaunchSettings.fromJson(json));
  }

  boolean isHire() {
    return app.isEmpty();
  }

  /** Returns what the journal calls it, which says nothing of its content. */
  String title() {
    return isHire() ? "Hire of codex" : "Mac subtask";
  }

  AuditRules rules(String confirmedQuestion) {
    return new AuditRules(
        app.map(App::names).orElse(List.of()),
        isHire(),
        task.allow(),
        task.forbid(),
        task.preapproved(),
        confirmedQuestion);
  }

  JsonObject toJson() {
    JsonObject.Builder json =
        settings.toJson().toBuilder()
            .put("target", app.map(App::toJson).orElse(null))
            .put("task", task.toJson());
    return (isHire() ? json.put("harness", "codex") : json).build();
  }
}
