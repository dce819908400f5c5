package dev.successor.macos.run;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A question that waits for the person, as {@code pending.json} holds it.
 *
 * @param sessionId the Codex session that asked
 * @param text the exact question
 * @param lastVerifiedState what the model last saw
 * @param turn the turn that asked, from 1
 * @param hadEffect whether any turn so far may have had an effect
 * @param created when it was asked
 */
record PendingQuestion(
    String sessionId,
    String text,
    String lastVerifiedState,
    int turn,
    boolean hadEffect,
    Instant created) {
  /** How long a yes stays a yes to what the person was shown. */
  static final Duration LIFETIME = Duration.ofHours(24);

  // Given anything but a UUID, Codex would silently start a new session.
  static final Pattern SESSION_ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static PendingQuestion fromJson(JsonObject json) {
    Require.that(
        SESSION_ID.matcher(json.string("session_id")).matches(), "session_id is not a UUID");
    Instant created;
    try {
      created = Instant.parse(json.string("created"));
    } catch (java.time.format.DateTimeParseException e) {
      throw Require.invalid("created is not a UTC time");
    }
    return new PendingQuestion(
        json.string("session_id"),
        json.string("question"),
        json.string("last_verified_state"),
        json.integer("turn", 1, 10_000),
        json.bool("run_may_have_had_effect"),
        created);
  }

  /** Returns the file for a result that needs confirmation. */
  static JsonObject pendingOf(JsonObject result, Instant now) {
    JsonObject.Builder pending = JsonObject.builder();
    Stream.of(
            "session_id",
            "question",
            "confirmation_reason",
            "evidence",
            "run_dir",
            "target",
            "effort",
            "turn",
            "run_may_have_had_effect")
        .forEach(name -> pending.put(name, result.value(name)));
    String after = result.string("observed_after");
    return pending
        .put("last_verified_state", after.isBlank() ? result.string("observed_before") : after)
        .put("created", now.toString())
        .put("expires", now.plus(LIFETIME).toString())
        .build();
  }

  boolean hasExpired(Instant now) {
    return now.isAfter(created.plus(LIFETIME));
  }
}
