package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Note;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the documents of a tab are still doing. Times are in milliseconds from now.
 *
 * @param changed whether a document has changed since the last report, other than by a ticker
 * @param undrawn whether such a change may have come after the latest frame
 * @param needsFrame whether the page waits for a frame
 * @param working whether tasks, a database or a worker are still busy
 * @param restless whether something on the screen moves with no end in sight
 * @param next when the first short timer or animation ends, or {@link #NEVER}
 * @param nextForKey when the first timer fires that a person's next key would come after
 * @param lastLongTimer when the last of the longer timers that input set fires, or 0
 */
record Activity(
    boolean changed,
    boolean undrawn,
    boolean needsFrame,
    boolean working,
    boolean restless,
    int next,
    int nextForKey,
    int lastLongTimer) {
  static final int NEVER = Integer.MAX_VALUE;

  private static final Activity NONE =
      new Activity(false, false, false, false, false, NEVER, NEVER, 0);
  private static final Activity CUT_SHORT =
      new Activity(true, true, false, true, false, NEVER, NEVER, 0);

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

  /** Lets the tasks that are due run in each document, and notes what the documents remark on. */
  static Activity of(Tab tab, Notes notes) throws InterruptedException {
    List<Reply> replies =
        tab.pageWorlds().stream()
            .map(world -> tab.evaluate(world, "__successor.report()"))
            .toList();
    Activity all = NONE;
    for (Reply reply : replies) {
      Optional<JsonNode> report = tab.awaitUnlessLeaving(reply).map(r -> r.at("/result/value"));
      report.ifPresent(found -> remark(found, notes));
      all = all.and(report.map(Activity::read).orElse(CUT_SHORT));
    }
    return all;
  }

  boolean isQuiet() {
    return !working && !needsFrame && next == NEVER;
  }

  private Activity and(Activity other) {
    return new Activity(
        changed || other.changed,
        undrawn || other.undrawn,
        needsFrame || other.needsFrame,
        working || other.working,
        restless || other.restless,
        Math.min(next, other.next),
        Math.min(nextForKey, other.nextForKey),
        Math.max(lastLongTimer, other.lastLongTimer));
  }

  private static Activity read(JsonNode report) {
    return new Activity(
        report.path("changed").asBoolean(),
        report.path("undrawn").asBoolean(),
        report.path("needsFrame").asBoolean(),
        report.path("working").asBoolean(),
        // A page that broke the script gives no report, and is not known to be at rest.
        report.path("restless").asBoolean(true),
        time(report.path("next")),
        time(report.path("nextForKey")),
        Math.max(0, report.path("lastLongTimer").asInt()));
  }

  private static int time(JsonNode millis) {
    return millis.asInt(-1) < 0 ? NEVER : millis.asInt();
  }

  private static void remark(JsonNode report, Notes notes) {
    Stream.of(report.path("remarks").asText("").split(",", REMARKS.size()))
        .filter(REMARKS::containsKey)
        .forEach(remark -> notes.add(Note.Kind.NO_EFFECT, REMARKS.getOrDefault(remark, "")));
  }

  private static String picker(String example) {
    return "This field opens no picker here. It has the focus: type " + example + ".";
  }
}
