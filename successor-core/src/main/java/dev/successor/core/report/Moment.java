package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.EventType;
import java.time.Duration;
import java.util.Optional;

/**
 * An event, as the report needs it.
 *
 * @param position its place in the run
 * @param type what happened
 * @param name the type as it was recorded, which matters if it is unknown
 * @param data the details
 * @param sinceStart when, if the folder says
 */
record Moment(
    long position, EventType type, String name, JsonObject data, Optional<Duration> sinceStart) {
  String anchor() {
    return "event-" + position;
  }

  String effect() {
    return data.string("effect");
  }
}
