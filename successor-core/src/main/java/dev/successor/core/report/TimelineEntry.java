package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.RunEvent;
import java.time.Duration;
import java.util.Optional;

/**
 * An event, as the report needs it.
 *
 * @param position its place in the run
 * @param event what happened
 * @param stored its fields as they were recorded, some of which a later release may have added
 * @param sinceStart when, if the folder says
 */
record TimelineEntry(
    long position, RunEvent event, JsonObject stored, Optional<Duration> sinceStart) {
  static String anchor(long position) {
    return "event-" + position;
  }
}
