package dev.successor.core.record;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.SignedEvent;
import dev.successor.core.json.JsonRecords;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a run's events into their stored type and data, and back. */
public final class EventCodec {
  // A reservation is stored under its intent's name, and an effect's end under its result's.
  private static final Map<String, Class<?>> BY_TYPE =
      Map.ofEntries(
          Map.entry("started", RunEvent.Started.class),
          Map.entry("voided", RunEvent.Voided.class),
          Map.entry("asked", RunEvent.Asked.class),
          Map.entry("denied", RunEvent.Denied.class),
          Map.entry("settled", RunEvent.Settled.class),
          Map.entry("turn_reserved", Intent.Call.class),
          Map.entry("turn_answered", Result.Answered.class),
          Map.entry("turn_lost", Result.Lost.class),
          Map.entry("check_reserved", Intent.Check.class),
          Map.entry("check_allowed", Result.Allowed.class),
          Map.entry("action_reserved", Intent.Act.class),
          Map.entry("observed", Result.Observed.class),
          Map.entry("write_reserved", Intent.Write.class),
          Map.entry("write_ended", Result.Responded.class),
          Map.entry("socket_reserved", Intent.Socket.class),
          Map.entry("socket_used", RunEvent.SocketUsed.class),
          Map.entry("download_reserved", Intent.Download.class),
          Map.entry("download_kept", Result.Kept.class),
          Map.entry("state_saved", RunEvent.StateSaved.class),
          Map.entry("withdrawn", Result.Withdrawn.class),
          Map.entry("batch_refused", RunEvent.BatchRefused.class),
          Map.entry("batch_cut", RunEvent.BatchCut.class),
          Map.entry("subtask_ended", RunEvent.SubtaskEnded.class),
          Map.entry("traffic", RunEvent.Traffic.class),
          Map.entry("completed", RunEvent.Completed.class),
          Map.entry("audited", RunEvent.Audited.class),
          Map.entry("stop_requested", RunEvent.StopRequested.class),
          Map.entry("ended", RunEvent.Ended.class));
  private static final Map<Class<?>, String> BY_CLASS =
      BY_TYPE.keySet().stream().collect(Collectors.toUnmodifiableMap(BY_TYPE::get, type -> type));
  private static final Map<String, Class<? extends Intent>> INTENT_BY_KIND =
      Map.of(
          "provider_call", Intent.Call.class,
          "harness_launch", Intent.Call.class,
          "screen_takeover", Intent.Call.class,
          "safety_check", Intent.Check.class,
          "action", Intent.Act.class,
          "download", Intent.Download.class,
          "site_socket", Intent.Socket.class,
          "site_write", Intent.Write.class);

  private EventCodec() {}

  /** Returns the type under which an event is stored. */
  public static String typeOf(RunEvent event) {
    Object named = event instanceof RunEvent.Reserved reserved ? reserved.intent() : event;
    named = event instanceof RunEvent.Finished finished ? finished.result() : named;
    return requireNonNull(BY_CLASS.get(named.getClass()));
  }

  /** Returns an event's stored fields. Those of an intent or a result stand beside its own. */
  public static JsonObject dataOf(RunEvent event) {
    JsonObject own = JsonRecords.write(event);
    String inner = event instanceof RunEvent.Finished ? "result" : "intent";
    if (own.has(inner)) {
      return own.toBuilder().remove(inner).putAll(own.object(inner)).build();
    }
    return event instanceof RunEvent.Audited audited ? audited.audit() : own;
  }

  /** Reads a stored event, or says that it is damaged. */
  public static RunEvent decode(SignedEvent stored) {
    try {
      return decode(stored.type(), stored.data());
    } catch (SuccessorException e) {
      throw stored.damaged(e.getMessage());
    }
  }

  private static RunEvent decode(String type, JsonObject data) {
    Class<?> shape = BY_TYPE.get(type);
    if (shape == null) {
      return new RunEvent.Unknown(type);
    } else if (shape == RunEvent.Audited.class) {
      return new RunEvent.Audited(data);
    } else if (shape == RunEvent.Denied.class) {
      return denial(data);
    } else if (shape == RunEvent.Asked.class) {
      Optional<Intent> intent = data.names().size() > 2 ? intentOf(data) : Optional.empty();
      return new RunEvent.Asked(data.string("effect"), data.string("kind"), intent);
    }
    Object value = JsonRecords.read(shape, data);
    if (value instanceof Intent intent) {
      Optional<JsonObject> evidence =
          data.has("evidence") ? Optional.of(data.object("evidence")) : Optional.empty();
      return new RunEvent.Reserved(data.string("effect"), intent, evidence);
    }
    return value instanceof Result result && (data.has("effect") || !(value instanceof RunEvent))
        ? new RunEvent.Finished(data.string("effect"), result)
        : (RunEvent) value;
  }

  private static RunEvent denial(JsonObject data) {
    Optional<Intent> intent = intentOf(data);
    return intent.isEmpty()
        ? new RunEvent.Unknown("denied")
        : new RunEvent.Denied(
            data.string("effect"),
            data.string("kind"),
            intent.get(),
            data.string("reason"),
            data.object("evidence"));
  }

  private static Optional<Intent> intentOf(JsonObject data) {
    return Optional.ofNullable(INTENT_BY_KIND.get(data.string("kind")))
        .map(shape -> JsonRecords.read(shape, data));
  }
}
