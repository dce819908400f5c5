package dev.successor.api;

import dev.successor.internal.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Reads a task file's fields into the builder, which holds the rules. */
final class TaskFields {
  private static final List<String> SHARED =
      List.of(
          "schema_version",
          "kind",
          "goal",
          "allowed_urls",
          "input_rights",
          "license",
          "max_turns",
          "max_actions",
          "max_seconds",
          "review_minutes");

  private TaskFields() {}

  static Task read(JsonObject json) {
    Task.Kind kind =
        json.names().contains("kind")
            ? Require.oneOf("kind", json.string("kind"), Task.Kind.values(), Task.Kind::toString)
            : Task.Kind.INLINE;
    Require.that(
        kind == Task.Kind.WEB || !json.has("start_url"),
        "start_url needs \"kind\": \"" + Task.Kind.WEB + "\"");
    List<String> known = new ArrayList<>(SHARED);
    known.addAll(
        kind == Task.Kind.WEB ? List.of("start_url", "viewport", "max_tokens") : List.of("html"));
    json.requireOnly(known);
    ifGiven(json, "schema_version", v -> Require.that(v == 1, "schema_version must be 1"));

    Task.Builder task =
        kind == Task.Kind.WEB
            ? Task.web(json.string("goal"), json.string("start_url"))
            : Task.inline(json.string("goal"), json.string("html"));
    task.rights(inputRights(json), json.string("license"));
    if (json.names().contains("allowed_urls")) {
      json.strings("allowed_urls").forEach(task::allowUrl);
    }
    if (json.names().contains("viewport")) {
      task.viewport(viewport(json));
    }
    ifGiven(json, "max_turns", task::maxTurns);
    ifGiven(json, "max_actions", task::maxActions);
    ifGiven(json, "max_tokens", task::maxTokens);
    ifGiven(json, "max_seconds", seconds -> task.maxTime(Duration.ofSeconds(seconds)));
    ifGiven(json, "review_minutes", minutes -> task.reviewTime(Duration.ofMinutes(minutes)));
    return task.build();
  }

  static InputRights inputRights(JsonObject json) {
    return Require.oneOf(
        "input_rights", json.string("input_rights"), InputRights.values(), InputRights::toString);
  }

  static Viewport viewport(JsonObject json) {
    JsonObject viewport = json.object("viewport");
    viewport.requireOnly(List.of("width", "height"));
    return new Viewport(integer(viewport, "width"), integer(viewport, "height"));
  }

  private static void ifGiven(JsonObject json, String field, IntConsumer setter) {
    if (json.names().contains(field)) {
      setter.accept(integer(json, field));
    }
  }

  private static int integer(JsonObject json, String field) {
    long value = json.integer(field);
    Require.that(value == (int) value, field + " is far out of range: " + value);
    return (int) value;
  }
}
