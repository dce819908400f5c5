package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Note;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves the clocks of all a tab's frames on together, and gathers what they are still doing. */
final class PageClock {
  static final int NO_TIMER = Integer.MAX_VALUE;

  // The page's script only picks from these, so a page cannot write a note of its own.
  private static final Map<String, String> REMARKS =
      Map.of(
          "date", picker("a date such as 2031-12-24"),
          "time", picker("a time such as 17:30"),
          "datetime-local", picker("a date and time such as 2031-12-24T17:30"),
          "month", picker("a month such as 2031-12"),
          "week", picker("a week such as 2031-W52"),
          "color", picker("a color such as #ff8800"),
          "disabled", "The control under the pointer is disabled.",
          "print", "The page asked to print, and there is no printer.");

  private final Deadline deadline;
  private final Notes notes;

  PageClock(Deadline deadline, Notes notes) {
    this.deadline = deadline;
    this.notes = notes;
  }

  /**
   * What a tab is doing.
   *
   * @param changed whether a document has changed since the last report
   * @param needsFrame whether the page waits for a frame, as to hear that an animation has ended
   * @param working whether tasks, a database or a worker are still busy
   * @param restless whether something on the screen moves with no end in sight
   * @param nextTimer milliseconds to the first timer worth waiting for, or {@link #NO_TIMER}
   * @param spare milliseconds that the clock may still be put ahead of real time
   */
  record Activity(
      boolean changed,
      boolean needsFrame,
      boolean working,
      boolean restless,
      int nextTimer,
      int spare) {
    private static final Activity NONE =
        new Activity(false, false, false, false, NO_TIMER, Integer.MAX_VALUE);
    private static final Activity CUT_SHORT = new Activity(true, false, true, false, NO_TIMER, 0);

    private Activity and(Activity other) {
      return new Activity(
          changed || other.changed,
          needsFrame || other.needsFrame,
          working || other.working,
          restless || other.restless,
          Math.min(nextTimer, other.nextTimer),
          Math.min(spare, other.spare));
    }
  }

  /**
   * Skips some time, lets the tasks that are then due run, and reports.
   *
   * @param stirred whether something has just happened, so that the next half second matters
   */
  Activity advance(Tab tab, int millis, boolean stirred) throws InterruptedException {
    String call = "__successor.advance(" + millis + ", " + stirred + ")";
    List<Reply> replies = tab.pageWorlds().stream().map(w -> tab.evaluate(w, call)).toList();
    Activity all = Activity.NONE;
    for (Reply reply : replies) {
      deadline.until(() -> reply.isDone() || tab.isOutOfReach() || tab.isNavigating());
      Optional<JsonNode> result = reply.result();
      all = all.and(result.isEmpty() ? Activity.CUT_SHORT : read(result.get().at("/result/value")));
    }
    return all;
  }

  private Activity read(JsonNode report) {
    List<String> remarks = List.of(report.path("remarks").asText("").split(",", REMARKS.size()));
    remarks.stream()
        .filter(REMARKS::containsKey)
        .forEach(remark -> notes.add(Note.Kind.NO_EFFECT, REMARKS.getOrDefault(remark, "")));
    int next = report.path("next").asInt(-1);
    return new Activity(
        report.path("changed").asBoolean(),
        report.path("needsFrame").asBoolean(),
        report.path("working").asBoolean(),
        // A page that broke the script gives no report, and is not known to be at rest.
        report.path("restless").asBoolean(true),
        next < 0 ? NO_TIMER : next,
        Math.max(0, report.path("spare").asInt(Integer.MAX_VALUE)));
  }

  private static String picker(String example) {
    return "This field opens no picker here. It has the focus: type " + example + ".";
  }
}
