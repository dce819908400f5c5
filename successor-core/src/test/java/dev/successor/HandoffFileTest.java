package dev.successor;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a handoff is refused, starting from one that is right in all but its goal. */
class HandoffFileTest {
  private static final String UUID = "11111111-2222-4333-8444-555555555555";
  private static final JsonObject PROJECT =
      JsonObject.builder()
          .put("schema", "successor-alpha-project/v1")
          .put("id", UUID)
          .put("revision", 0)
          .put("name", "Harbor")
          .put("goal", "Keep the board current")
          .put("createdAt", "2026-01-01T00:00:00.000Z")
          .put("updatedAt", "2026-01-01T00:00:00.000Z")
          .put("cycles", List.of())
          .put("opportunities", List.of())
          .put("qualification", "not_independently_qualified")
          .put("authority", "none")
          .build();
  private static final JsonObject STRATEGY =
      JsonObject.builder()
          .put("originalGoal", "Name a slot")
          .put("valueHypothesis", "It saves a call")
          .put("hypotheses", List.of("Read", "Sort"))
          .put("combination", "Sort, then read")
          .put("reframing", "Post a card")
          .put("selected", "baseline")
          .put("successCriteria", List.of("A slot is named"))
          .build();

  @TempDir Path folder;

  @Test
  void theGoalMustBeWhatTheStrategyYields() throws IOException {
    refused(handoff(PROJECT), "task.goal is not the text that strategy yields");
  }

  @Test
  void itsOwnFieldsAreFixed() throws IOException {
    refused(handoff(PROJECT).put("schema", "successor-alpha-computer-handoff/v2"), "schema must");
    refused(handoff(PROJECT).put("settlement", "paid"), "settlement must");
    refused(handoff(PROJECT).put("attemptId", "1"), "attemptId must");
    refused(handoff(PROJECT).put("sourceHash", "A".repeat(64)), "sourceHash must");
    refused(handoff(PROJECT).put("note", "hello"), "unknown field \"note\"");
  }

  @Test
  void theProjectIsBoundByItsExactBytes() throws IOException {
    refused(handoff(PROJECT).put("projectRaw", PROJECT + "\n"), "projectSha256 is not the hash");
    refused(handoff(PROJECT.toBuilder().put("revision", -1).build()), "in projectRaw, revision");
    refused(
        handoff(PROJECT.toBuilder().put("cycles", Collections.nCopies(7, 0)).build()),
        "in projectRaw, cycles");
  }

  @Test
  void theTaskIsInlineAndHasNoDefaults() throws IOException {
    JsonObject task = Rig.task().build().toJson().toBuilder().remove("max_turns").build();
    refused(handoff(PROJECT).put("task", task), "in task, max_turns is required");
    refused(handoff(PROJECT).put("task", Rig.webTask().build().toJson()), "in task, kind must");
  }

  @Test
  void theStrategyIsWhole() throws IOException {
    refused(strategy("hypotheses", List.of("Read")), "in strategy, the number of hypotheses");
    refused(strategy("reframing", " "), "in strategy, reframing must not be blank");
    refused(strategy("selected", "all"), "in strategy, selected must");
  }

  private static JsonObject.Builder strategy(String field, Object value) {
    return handoff(PROJECT).put("strategy", STRATEGY.toBuilder().put(field, value).build());
  }

  private static JsonObject.Builder handoff(JsonObject project) {
    return JsonObject.builder()
        .put("schema", "successor-alpha-computer-handoff/v1")
        .put("attemptId", UUID)
        .put("projectRaw", project.toString())
        .put("projectSha256", Sha256.of(project.toString()))
        .put("sourceHash", "0".repeat(64))
        .put("task", Rig.task().build().toJson())
        .put("strategy", STRATEGY)
        .put("authority", "none")
        .put("settlement", "not_connected");
  }

  private void refused(JsonObject.Builder handoff, String why) throws IOException {
    Path file = Files.writeString(folder.resolve("handoff.json"), handoff.build().toString());
    Rig.assertFails(ErrorCode.INVALID_INPUT, () -> TaskFile.read(file))
        .hasMessageContainingAll("handoff.json: ", why);
  }
}
