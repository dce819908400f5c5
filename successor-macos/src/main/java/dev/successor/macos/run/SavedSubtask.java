package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.macos.audit.AuditRules;
import dev.successor.macos.setup.App;

/**
 * A subtask as its folder keeps it for later turns.
 *
 * @param app what it is aimed at
 * @param task what was asked
 * @param settings how it is launched
 */
public record SavedSubtask(App app, TaskDescription task, LaunchSettings settings) {
  static SavedSubtask fromJson(JsonObject json) {
    return new SavedSubtask(
        App.fromJson(json.object("target")),
        TaskDescription.fromJson(json.object("task")),
        LaunchSettings.fromJson(json));
  }

  AuditRules rules(String confirmedQuestion) {
    return new AuditRules(
        app.names(), task.allow(), task.forbid(), task.preapproved(), confirmedQuestion);
  }

  JsonObject toJson() {
    return settings.toJson().toBuilder()
        .put("target", app.toJson())
        .put("task", task.toJson())
        .build();
  }
}
