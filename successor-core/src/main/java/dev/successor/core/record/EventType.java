package dev.successor.core.record;

import dev.successor.core.journal.Event;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a run's stream can say. The formats page lists each type's fields. */
public enum EventType {
  /** The run exists, and names its permit and its computer. Always first. */
  STARTED,
  /** The run never started and now never can. Always alone. */
  VOIDED,
  /** The authority is about to be asked about an effect. */
  ASKED,
  /** The authority denied an effect. */
  DENIED,
  /** The authority has heard how an effect ended. */
  SETTLED,
  /** A call to the model is about to be made. */
  TURN_RESERVED,
  /** The model answered. */
  TURN_ANSWERED,
  /** No answer came from a decider, in a session that went on. The call may have been billed. */
  TURN_LOST,
  /** A subtask stopped, with its expectations checked. */
  SUBTASK_ENDED,
  /** None of a batch will run. */
  BATCH_REFUSED,
  /** The rest of a batch will not run. */
  BATCH_CUT,
  /** An action is about to be sent. */
  ACTION_RESERVED,
  /** A screenshot was saved: the first view, or the one after the reserved action. */
  OBSERVED,
  /** A write is about to be forwarded to a site. */
  WRITE_RESERVED,
  /** The site answered a write, or did not. */
  WRITE_ENDED,
  /** A reserved effect was given up before it was sent. */
  WITHDRAWN,
  /** The page's reads and refusals since the last such event. */
  TRAFFIC,
  /** The driver claimed that the goal is met. */
  COMPLETED,
  /** A harness has ended: its verdict, and the hashes of what that rests on. */
  AUDITED,
  /** An operator asked the run to stop. The only type that may be unsigned. */
  STOP_REQUESTED,
  /** The run is over. Recovery may add a later one. */
  ENDED,
  /** A type from a later release. */
  UNKNOWN;

  private static final Map<String, EventType> BY_SPELLING =
      Arrays.stream(values()).collect(Collectors.toMap(EventType::toString, Function.identity()));

  /** Returns an event's type. */
  public static EventType of(Event event) {
    return BY_SPELLING.getOrDefault(event.type(), UNKNOWN);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
