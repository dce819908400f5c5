package dev.successor.core.verify;

import dev.successor.api.JsonObject;
import dev.successor.api.RunState;
import dev.successor.api.Task;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;

/** What no honest record of a browser run says, whoever signed it. */
final class RecordRules {
  private RecordRules() {}

  /** Refuses a record that contradicts itself. */
  static void check(JsonObject record) {
    RunState state = Require.oneOf("state", record.string("state"), RunState.values());
    Require.that(state != RunState.RUNNING && state != RunState.CLOSING, "its run has not ended");
    Require.that(record.objects("authority").isEmpty(), "it claims an authority");
    Require.that(!Boolean.TRUE.equals(record.value("verified")), "it calls its claim verified");

    List<JsonObject> actions = record.objects("events");
    Require.that(
        actions.size() == record.integer("actions_reserved"),
        "actions_reserved is not the number of its events");
    int observed = countObserved(actions, record.integer("turns_reserved"));
    checkScreenshots(record.objects("screenshots"), actions.size(), observed);
    if (state == RunState.REVIEW) {
      Require.that(observed == actions.size(), "it is in review with an action unobserved");
      Require.that(
          "VERIFIED".equals(record.value("cleanup")), "it is in review with no verified cleanup");
      Require.that(
          record.has("completion_claim") && record.has("observed_text_sha256"),
          "it is in review with no claim or no final text");
    }
  }

  /** Refuses a record that spent more than its task allows. */
  static void checkLimits(JsonObject record, Task task) {
    Require.inRange("turns_reserved", record.integer("turns_reserved"), 0, task.maxTurns());
    Require.inRange("actions_reserved", record.integer("actions_reserved"), 0, task.maxActions());
  }

  private static int countObserved(List<JsonObject> actions, long turns) {
    int observed = 0;
    long turn = 0;
    for (JsonObject action : actions) {
      turn = Require.inLongRange("an event's turn", action.integer("turn"), turn, turns - 1);
      String status = action.string("status");
      if (status.equals("observed")) {
        observed++;
      } else {
        Require.that(status.equals("reserved"), "an event's status is " + Text.quote(status));
        Require.that(observed == actions.size() - 1, "an action follows one that is unobserved");
      }
    }
    return observed;
  }

  private static void checkScreenshots(List<JsonObject> screenshots, int reserved, int observed) {
    Require.inRange(
        "the number of screenshots",
        screenshots.size(),
        reserved == 0 ? 0 : observed + 1,
        reserved + 1);
    for (int i = 0; i < screenshots.size(); i++) {
      Require.that(
          screenshots.get(i).string("file").equals(OutputFolder.screenshotName(i)),
          "its screenshots are not numbered in order");
    }
  }
}
