package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import java.util.List;

/**
 * What a turn is held to.
 *
 * @param appNames the target's bundle ID and then its other names, or none to take the first app
 *     that the turn addresses
 * @param anyApp whether the turn has no target, and may go from one app to another
 * @param allow the allowed actions
 * @param forbid the forbidden actions
 * @param preapproved the person's words from before the run
 * @param confirmedQuestion the question that the person has just said yes to
 */
public record AuditRules(
    List<String> appNames,
    boolean anyApp,
    String allow,
    String forbid,
    String preapproved,
    String confirmedQuestion) {
  /** Makes the rules for a turn that must keep to one app. */
  public AuditRules(
      List<String> appNames,
      String allow,
      String forbid,
      String preapproved,
      String confirmedQuestion) {
    this(appNames, /* anyApp= */ false, allow, forbid, preapproved, confirmedQuestion);
  }

  /** Reads what {@link #toJson} wrote. */
  public static AuditRules fromJson(JsonObject json) {
    return new AuditRules(
        json.strings("app_names"),
        json.has("any_app") && json.bool("any_app"),
        json.string("allow"),
        json.string("forbid"),
        json.string("preapproved"),
        json.string("confirmed_question"));
  }

  /** Returns the rules as the gate is given them. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("app_names", appNames)
        .put("any_app", anyApp)
        .put("allow", allow)
        .put("forbid", forbid)
        .put("preapproved", preapproved)
        .put("confirmed_question", confirmedQuestion)
        .build();
  }
}
