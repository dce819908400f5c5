package dev.successor.macos.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.core.json.CanonicalJson;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;

/** The model's own account of a turn. Codex does not enforce its schema, so this does. */
public record ModelReply(
    Status status,
    String summary,
    String question,
    String confirmationReason,
    String observedBefore,
    String observedAfter,
    List<String> evidence,
    List<String> actionsTaken,
    String reason) {
  /** What stands in for a reply that is missing or malformed. */
  static final ModelReply NONE =
      new ModelReply(Status.FAILED, "", "", "none", "", "", List.of(), List.of(), "");

  private static final List<String> REASONS =
      List.of(
          "none", "send", "submit", "delete", "permissions", "money", "sensitive_data", "other");
  private static final List<String> TEXTS =
      List.of("summary", "question", "observed_before", "observed_after", "reason");
  private static final List<String> LISTS = List.of("evidence", "actions_taken");

  /** Returns the JSON Schema that Codex is given. */
  public static JsonObject schema() {
    JsonObject text = JsonObject.builder().put("type", "string").build();
    JsonObject list = JsonObject.builder().put("type", "array").put("items", text).build();
    JsonObject.Builder fields =
        JsonObject.builder()
            .put("status", text.toBuilder().put("enum", List.of(Status.values())).build())
            .put("confirmation_reason", text.toBuilder().put("enum", REASONS).build());
    TEXTS.forEach(name -> fields.put(name, text));
    LISTS.forEach(name -> fields.put(name, list));
    return JsonObject.builder()
        .put("type", "object")
        .put("properties", fields.build())
        .put("required", fields.build().names())
        .put("additionalProperties", false)
        .build();
  }

  /** Reads a reply, or throws what is wrong with it. */
  static ModelReply parse(String text) {
    Require.that(!text.isBlank(), "there is none");
    JsonObject json = CanonicalJson.parseObject(text.getBytes(UTF_8));
    json.requireOnly(schema().strings("required"));
    Status status = Require.oneOf("status", json.string("status"), Status.values());
    String why = json.string("confirmation_reason");
    Require.that(REASONS.contains(why), "confirmation_reason is " + Text.quote(why));
    return new ModelReply(
        status,
        json.string("summary"),
        json.string("question"),
        status == Status.NEEDS_CONFIRMATION && why.equals("none") ? "other" : why,
        json.string("observed_before"),
        json.string("observed_after"),
        json.strings("evidence"),
        json.strings("actions_taken"),
        json.string("reason"));
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("summary", summary)
        .put("question", question)
        .put("confirmation_reason", confirmationReason)
        .put("observed_before", observedBefore)
        .put("observed_after", observedAfter)
        .put("model_actions_claimed", actionsTaken)
        .build();
  }
}
