package dev.successor.core.record;

import dev.successor.api.JsonObject;
import dev.successor.api.RunRecord;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.core.journal.Event;
import dev.successor.core.journal.Head;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.Authority.Settlement;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds a run's events up into its record. The live run, {@code show}, recovery and verification all
 * use this one fold, so they cannot disagree. Not thread-safe.
 */
public final class RunFold {
  private static final int MAX_REFUSED_URLS = 100;

  private final Event started;
  private final JsonObject.Builder fields;
  private final MessageDigest eventsFile = Sha256.start();
  private final List<JsonObject> actions = new ArrayList<>();
  private final List<JsonObject> screenshots = new ArrayList<>();
  private final List<JsonObject> usage = new ArrayList<>();
  private final Set<String> refusedUrls = new LinkedHashSet<>();
  private final Map<String, Settlement> unsettled = new LinkedHashMap<>();
  private Head head;
  private Instant lastActivity;
  private int turns;
  private boolean stopRequested;
  private @Nullable JsonObject ending;

  /** Starts from a run's first event. */
  public RunFold(Event started) {
    if (EventType.of(started) != EventType.STARTED) {
      throw Event.damaged(started.head().stream(), started.position(), "it starts no run");
    }
    this.started = started;
    this.head = started.head();
    this.lastActivity = started.time();
    this.fields =
        started.data().object("record").toBuilder()
            .put("state", RunState.RUNNING)
            .put("started_at", Event.timestamp(started.time()))
            .put("authority", List.of())
            .put("billing", "UNKNOWN");
    hash(started);
  }

  /** Adds the next event. */
  public void accept(Event event) {
    try {
      apply(EventType.of(event), event.data(), event.time());
    } catch (SuccessorException e) {
      throw Event.damaged(head.stream(), event.position(), e.getMessage());
    }
    hash(event);
    head = event.head();
  }

  private void apply(EventType type, JsonObject data, Instant time) {
    switch (type) {
      case ASKED -> unsettled.put(data.string("effect"), Settlement.NOT_RUN);
      case DENIED, SETTLED -> unsettled.remove(data.string("effect"));
      case TURN_RESERVED -> reserveTurn(data);
      case TURN_ANSWERED -> answerTurn(data);
      case TURN_LOST -> fields.put("pending", null);
      case BATCH_REFUSED -> spendTurn(data);
      case ACTION_RESERVED -> reserveAction(data);
      case OBSERVED -> observe(data);
      case WRITE_RESERVED -> mark(data, Settlement.UNKNOWN);
      case WRITE_ENDED ->
          mark(data, data.has("status") ? Settlement.COMPLETED : Settlement.UNKNOWN);
      case WITHDRAWN -> mark(data, Settlement.NOT_RUN);
      case TRAFFIC -> data.objects("requests").forEach(this::noteRefusal);
      case COMPLETED -> fields.putAll(data).put("verified", false).put("state", RunState.CLOSING);
      case AUDITED -> fields.put("audit", data).put("verified", false);
      case STOP_REQUESTED -> stopRequested = true;
      case ENDED -> ending = data.toBuilder().put("ended_at", Event.timestamp(time)).build();
      case STARTED, VOIDED -> throw Require.invalid("only a first event can be " + type);
      case BATCH_CUT, SUBTASK_ENDED, UNKNOWN -> {}
    }
    // These two may be written long after the run's process has died.
    if (ending == null && type != EventType.STOP_REQUESTED && type != EventType.SETTLED) {
      lastActivity = time;
    }
  }

  private void reserveTurn(JsonObject data) {
    spendTurn(data);
    mark(data, Settlement.UNKNOWN);
    fields.put("pending", "provider");
    usage.add(
        JsonObject.builder()
            .put("attempt", usage.size() + 1)
            .put("status", "UNKNOWN")
            .put("cost", null)
            .build());
  }

  private void answerTurn(JsonObject data) {
    mark(data, Settlement.COMPLETED);
    fields.put("pending", null);
    if (data.has("usage")) {
      amendLast(
          usage,
          JsonObject.builder()
              .put("status", "PROVIDER_REPORTED")
              .put("tokens", tokens(data.object("usage"))));
    }
  }

  // A receipt uses the provider's own names for its counters, whose input includes cached tokens.
  private JsonObject tokens(JsonObject counts) {
    String mode = started.data().object("record").object("provider").string("mode");
    boolean chat = mode.equals("vision-json");
    return JsonObject.builder()
        .put(
            chat ? "prompt_tokens" : "input_tokens",
            counts.integer("input") + counts.integer("cache_read") + counts.integer("cache_write"))
        .put(chat ? "completion_tokens" : "output_tokens", counts.integer("output"))
        .put("total_tokens", counts.integer("total"))
        .build();
  }

  private void reserveAction(JsonObject data) {
    spendTurn(data);
    mark(data, Settlement.UNKNOWN);
    fields.put("pending", "action");
    actions.add(
        JsonObject.builder()
            .put("action", data.object("action"))
            .put("turn", data.integer("turn"))
            .put("status", "reserved")
            .build());
  }

  private void observe(JsonObject data) {
    screenshots.add(
        JsonObject.builder()
            .put("file", data.string("file"))
            .put("sha256", data.string("sha256"))
            .build());
    if (data.has("effect")) {
      mark(
          data,
          Boolean.FALSE.equals(data.value("sent")) ? Settlement.NOT_RUN : Settlement.COMPLETED);
      fields.put("pending", null);
      amendLast(actions, JsonObject.builder().put("status", "observed"));
    }
  }

  private void spendTurn(JsonObject data) {
    turns = data.integer("turn", turns - 1, turns) + 1;
  }

  private void mark(JsonObject data, Settlement settlement) {
    unsettled.replace(data.string("effect"), settlement);
  }

  private void noteRefusal(JsonObject request) {
    if (request.has("refusal") && refusedUrls.size() < MAX_REFUSED_URLS) {
      refusedUrls.add(request.string("url"));
    }
  }

  private static void amendLast(List<JsonObject> entries, JsonObject.Builder changes) {
    Require.that(!entries.isEmpty(), "it answers a reservation that was never made");
    int last = entries.size() - 1;
    entries.set(last, entries.get(last).toBuilder().putAll(changes.build()).build());
  }

  private void hash(Event event) {
    eventsFile.update(event.entry());
    eventsFile.update((byte) '\n');
  }

  /** Returns the first event, which also holds what a receipt does not show. */
  public Event started() {
    return started;
  }

  /** Returns how far the stream has been folded. */
  public Head head() {
    return head;
  }

  /** Returns the turns reserved. */
  public int turns() {
    return turns;
  }

  /** Returns the actions reserved. */
  public int actions() {
    return actions.size();
  }

  /** Tells whether an operator has asked the run to stop. */
  public boolean isStopRequested() {
    return stopRequested;
  }

  /** Tells whether the run has ended. */
  public boolean hasEnded() {
    return ending != null;
  }

  /** Returns how long the run is known to have been alive. */
  public Duration lifetime() {
    return ending != null
        ? Duration.ofMillis(ending.integer("elapsed_milliseconds"))
        : Duration.between(started.time(), lastActivity);
  }

  /** Returns each effect whose end the authority has yet to hear, and what to tell it. */
  public Map<String, Settlement> unsettled() {
    return new LinkedHashMap<>(unsettled);
  }

  /** Returns the first URLs that were refused. */
  public List<String> refusedUrls() {
    return List.copyOf(refusedUrls);
  }

  /** Returns what a receipt signs. */
  public JsonObject payload() {
    JsonObject.Builder payload =
        fields.build().toBuilder()
            .put("turns_reserved", turns)
            .put("actions_reserved", actions.size())
            .put("events", actions)
            .put("screenshots", screenshots);
    if (!usage.isEmpty()) {
      payload.put("provider_usage", usage);
    }
    if (ending != null) {
      payload.putAll(ending).put("events_sha256", eventsFileHash());
    } else if (stopRequested) {
      payload.put("state", RunState.STOPPED);
    }
    return payload.build();
  }

  /** Returns the payload with its place in the journal. */
  public RunRecord record() {
    return new Snapshot(
        started,
        payload().toBuilder()
            .put("id", "@successor-computer:" + head.stream().name())
            .put("revision", head.length())
            .put("digest", head.digest())
            .build());
  }

  private String eventsFileHash() {
    try {
      return HexFormat.of().formatHex(((MessageDigest) eventsFile.clone()).digest());
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("this platform's SHA-256 cannot be read midway", e);
    }
  }
}
