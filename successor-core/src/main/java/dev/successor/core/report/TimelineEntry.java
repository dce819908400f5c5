package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import java.time.Duration;
import java.util.Optional;

/**
 * An event, as the report needs it.
 *
 * @param position its place in the run
 * @param type the name under which it was stored
 * @param event what happened
 * @param stored its fields as they were recorded, some of which a later release may have added
 * @param sinceStart when, if the folder says
 */
record TimelineEntry(
    long position, String type, RunEvent event, JsonObject stored, Optional<Duration> sinceStart) {
  /** Tells whether a screenshot was saved. */
  boolean isView() {
    return (event instanceof RunEvent.Finished end ? end.result() : event)
        instanceof Result.Observed;
  }

  String anchor() {
    return "event-" + position;
  }
}
