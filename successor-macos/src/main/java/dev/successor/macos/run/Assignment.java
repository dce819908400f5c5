package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.macos.audit.Rules;
import dev.successor.macos.setup.App;

/**
 * A subtask as its folder keeps it for later turns.
 *
 * @param app what it is aimed at
 * @param task what was asked
 * @param settings how it is launched
 */
public record Assignment(App app, Request task, Settings settings) {
  static Assignment fromJson(JsonObject json) {
    return new Assignment(
        App.fromJson(json.object("target")),
        Request.fromJson(json.object("task")),
        Settings.fromJson(json));
  }

  Rules rules(String confirmedQuestion) {
    return new Rules(
        app.names(), task.allow(), task.forbid(), task.preapproved(), confirmedQuestion);
  }

  JsonObject toJson() {
    return settings.toJson().toBuilder()
        .put("target", app.toJson())
        .put("task", task.toJson())
        .build();
  }
}
