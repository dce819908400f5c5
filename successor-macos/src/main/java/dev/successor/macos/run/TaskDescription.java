package dev.successor.macos.run;

import dev.successor.api.JsonObject;

/**
 * A subtask in the person's words.
 *
 * @param goal what to achieve
 * @param done what a read then shows
 * @param start what the app shows at first
 * @param allow the allowed actions
 * @param forbid the forbidden actions
 * @param preapproved what the person approved in advance
 */
public record TaskDescription(
    String goal, String done, String start, String allow, String forbid, String preapproved) {
  static TaskDescription fromJson(JsonObject json) {
    return new TaskDescription(
        json.string("goal"),
        json.string("done"),
        json.string("start"),
        json.string("allow"),
        json.string("forbid"),
        json.string("preapproved"));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("goal", goal)
        .put("done", done)
        .put("start", start)
        .put("allow", allow)
        .put("forbid", forbid)
        .put("preapproved", preapproved)
        .build();
  }
}
