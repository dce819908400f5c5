package dev.successor.core.journal;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.signing.Envelope;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.StreamId;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** One entry of a stream: an envelope whose payload names its place and quotes the entry before. */
public final class SignedEvent {
  static final String DOMAIN = "journal-event";

  private static final DateTimeFormatter UTC_MILLISECONDS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private final Envelope envelope;
  private final byte[] entry;
  private final Head head;
  private final String type;
  private final Instant at;
  private final JsonObject data;

  private SignedEvent(StreamId stream, Envelope envelope, byte[] entry) {
    JsonObject payload = envelope.payload();
    this.envelope = envelope;
    this.entry = entry;
    this.head = new Head(stream, payload.integer("position") + 1, Sha256.of(entry));
    this.type = payload.string("type");
    this.at = Instant.parse(payload.string("at"));
    this.data = payload.object("data");
  }

  static JsonObject payload(Head after, Instant at, String type, JsonObject data) {
    return JsonObject.builder()
        .put("stream", after.stream().toString())
        .put("position", after.length())
        .put("previous", after.digest())
        .put("at", timestamp(at))
        .put("type", type)
        .put("data", data)
        .build();
  }

  static SignedEvent of(StreamId stream, Envelope envelope) {
    return new SignedEvent(stream, envelope, CanonicalJson.bytes(envelope.toJson()));
  }

  /** Reads the entry that should follow a head, checking its place but not its signature. */
  public static SignedEvent after(Head head, byte[] entry) {
    SignedEvent event = at(head.stream(), head.length(), entry);
    if (!head.digest().equals(event.envelope.payload().value("previous"))) {
      throw damaged(head.stream(), head.length(), "it does not quote the event before it");
    }
    return event;
  }

  /** Reads one entry alone, checking that it names this place. */
  static SignedEvent at(StreamId stream, long position, byte[] entry) {
    try {
      Envelope envelope = Envelope.fromJson(CanonicalJson.parseObject(entry));
      JsonObject payload = envelope.payload();
      Require.that(envelope.domain().equals(DOMAIN), "it is not a journal event");
      Require.that(
          payload.string("stream").equals(stream.toString())
              && payload.integer("position") == position,
          "it belongs elsewhere, so events were moved or removed");
      return new SignedEvent(stream, envelope, entry);
    } catch (SuccessorException | DateTimeParseException e) {
      throw damaged(stream, position, String.valueOf(e.getMessage()));
    }
  }

  /** Returns the failure for an event that cannot be believed. */
  public static SuccessorException damaged(StreamId stream, long position, String problem) {
    return new SuccessorException(
        ErrorCode.VERIFICATION_FAILED,
        "event " + position + " of " + stream + " is damaged: " + problem);
  }

  /** Returns the failure for this event, which cannot be believed. */
  public SuccessorException damaged(String problem) {
    return damaged(head.stream(), position(), problem);
  }

  /** Spells a time as every stored format does: UTC, to the millisecond. */
  public static String timestamp(Instant time) {
    return UTC_MILLISECONDS.format(time);
  }

  /** Returns what happened. A reader keeps, and skips, a type that it does not know. */
  public String type() {
    return type;
  }

  /** Returns the details. */
  public JsonObject data() {
    return data;
  }

  /** Returns when it was written, by the writer's clock. */
  public Instant time() {
    return at;
  }

  /** Returns the signed form. */
  public Envelope envelope() {
    return envelope;
  }

  /** Returns the stored bytes, which the caller must not change. */
  public byte[] entry() {
    return entry;
  }

  /** Returns the place of this event in its stream, from 0. */
  public long position() {
    return head.length() - 1;
  }

  /** Returns the head of the stream when this is its last event. */
  public Head head() {
    return head;
  }
}
