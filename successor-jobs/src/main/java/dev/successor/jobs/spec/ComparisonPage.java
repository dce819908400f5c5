package dev.successor.jobs.spec;

import dev.successor.api.InputRights;
import dev.successor.api.JsonObject;
import dev.successor.api.Task;
import dev.successor.jobs.format.Cause;
import dev.successor.jobs.format.Resources;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns quotes into a task on the one page that ships. A verifier rebuilds the task to check a
 * permit, so changing a byte of the page, the goal or the license disowns every earlier export.
 */
final class ComparisonPage {
  private static final String TEMPLATE = Resources.text(ComparisonPage.class, "comparison.html");
  private static final String GOAL =
      "Set the delivery limit to %s, then press Compare. Finish once the result is on the page."
          + " The quotes are made up, and nothing can be bought here.";

  private ComparisonPage() {}

  /** Returns the task, with any limits that the spec sets. */
  static Task task(int maxDeliveryDays, List<Quote> quotes, JsonObject spec) {
    JsonObject data =
        JsonObject.builder()
            .put("limits", Stream.of(1, maxDeliveryDays, Quote.MAX_DAYS).distinct().toList())
            .put("quotes", quotes.stream().map(Quote::toJson).toList())
            .build();
    // No supplier's name can hold a "<". This keeps the data inert even if that rule is relaxed.
    String html = TEMPLATE.replace("{{data}}", data.toString().replace("<", "\\u003c"));
    String limit = maxDeliveryDays + (maxDeliveryDays == 1 ? " day" : " days");
    Task task =
        Task.inline(GOAL.formatted(limit), html)
            .rights(InputRights.SYNTHETIC, "Synthetic quotes, supplied with the job")
            .build();
    for (String name : List.of("max_turns", "max_actions", "max_seconds")) {
      if (spec.names().contains(name)) {
        JsonObject.Builder limited = task.toJson().toBuilder();
        task =
            Cause.BAD_LIMIT.naming(
                () -> Task.fromJson(limited.put(name, spec.integer(name)).build()), name);
      }
    }
    return task;
  }
}
